import type { Prose } from "../../base/prose";
import type { Range } from "../../base/range";
import { assignmentsIn, readableAssignmentsIn, type Environment } from "../../project/environment";
import type { Expression } from "../../hcl/ast";
import type { Module } from "../../project/module";
import type { Project } from "../../project/project";
import { opaqueMeeting } from "../../values/value";
import { Budget } from "../expr/budget";
import { evaluate } from "../expr/expression";
import { LimitExceeded, tooDeep } from "../expr/limits";
import type { Element } from "../expr/records";
import { Log } from "../expr/scope";
import { expandBlock } from "./blocks";
import type { Cell } from "./cell";
import { Installation } from "./installation";
import { childOf, evaluateArguments } from "./module-call";
import { ModuleInstance, type VariableValues } from "./module-instance";
import { checkOutputs } from "./outputs";
import type { ExpandedBlock, Fault } from "./records";
import { checkMetaBlocks } from "./resources";
import { checkValidations, dropFaultsOfRejectedValues } from "./validations";
import { asInput, variableType } from "./variables";

/** One evaluation of one module, with everything that it recorded. */
export class Run {
  readonly root: ModuleInstance;
  readonly installation: Installation;
  readonly modules: ModuleInstance[] = [];
  readonly log = new Log<Cell>();
  readonly budget = new Budget();
  /** Every block that was checked, callers before what they call. */
  readonly blocks: ExpandedBlock[] = [];
  /** The cells that the collection of some loop reads. */
  readonly loopInputs = new Set<Cell>();
  /** The entries of the objects that are unknown because one of their keys is. */
  readonly unkeyedElements = new Map<Expression, readonly Element[]>();
  /** Tells which looped block a value stands for. */
  readonly blocksByOrigin = new Map<Expression, ExpandedBlock>();
  readonly stack: Cell[] = [];
  /** It stands for a real plan: it has a root's values, and enters the modules that the root calls. */
  readonly plansRoot: boolean;
  /** It checks, with stand-ins, the code that some other input would reach. */
  readonly checksDeadCode: boolean;
  limit?: LimitExceeded;

  constructor(
    readonly project: Project,
    readonly pass: "values" | "types" | "probe",
    module: Module,
    inputs: VariableValues,
    readonly environment?: Environment,
    /** In a probe, the change to the inputs that it tries. */
    readonly supposition?: (fault: Fault) => Prose,
  ) {
    this.plansRoot = pass === "values";
    this.checksDeadCode = pass === "types";
    this.installation = new Installation(module);
    this.root = new ModuleInstance(this, module, inputs);
  }

  textOf({ path, start, end }: Range): string {
    return this.project.loader.tree.read(path)?.slice(start, end) ?? `${start}`;
  }

  /** Runs `work`, and records the limit if it meets one. */
  withinLimits(work: () => void): this {
    try {
      work();
    } catch (error) {
      const innermost = this.stack.at(-1);
      if (error instanceof LimitExceeded) this.limit = error;
      else if (error instanceof RangeError && /call stack/.test(error.message) && innermost)
        this.limit = tooDeep(innermost.source.range);
      else throw error;
    }
    return this;
  }
}

/** Evaluates a root as a plan from empty state. */
export function runWithValues(project: Project, environment: Environment): Run {
  const run = new Run(project, "values", environment.root, inputsFrom(project, environment), environment);
  return run.withinLimits(() => {
    walk(run.root);
    dropFaultsOfRejectedValues(run);
  });
}

/** Evaluates one module with every variable opaque. The modules that it calls are read only for their outputs. */
export function runWithTypes(project: Project, module: Module): Run {
  const run = new Run(project, "types", module, opaqueInputs);
  return run.withinLimits(() => walk(run.root));
}

const opaqueInputs: VariableValues = (name, variable, scope) =>
  opaqueMeeting(variableType(variable, scope), `var.${name}`);

function inputsFrom({ loader }: Project, { varFiles, setElsewhere }: Environment): VariableValues {
  // A file that we cannot read may override every file before it.
  const unreadable = varFiles.findLastIndex((path) => !readableAssignmentsIn(loader, path));
  const assignments = new Map(varFiles.slice(unreadable + 1).flatMap((path) => [...assignmentsIn(loader, path)]));
  return (name, variable, scope) => {
    if ((unreadable >= 0 && !assignments.has(name)) || setElsewhere.has(name))
      return opaqueInputs(name, variable, scope);
    const expr = assignments.get(name)?.value;
    return expr && asInput(evaluate(expr, scope), expr, variable, scope);
  };
}

export function walk(instance: ModuleInstance): void {
  const { module, run } = instance;
  if (run.plansRoot) checkValidations(instance);
  for (const name of module.locals.keys()) instance.local(name)?.check();
  for (const declaration of module.declarations.values()) {
    const block = expandBlock(instance, declaration);
    run.blocks.push(block);
    if (declaration.mode !== "module") {
      instance.resource(declaration).check();
      if (run.checksDeadCode) checkMetaBlocks(instance, declaration);
      continue;
    }
    evaluateArguments(block);
    if (!run.plansRoot) continue;
    for (const child of block.instances.flatMap((called) => childOf(block, called) ?? [])) walk(child);
  }
  checkOutputs(instance);
}
