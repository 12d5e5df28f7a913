import type { Prose } from "../../base/prose";
import type { Range } from "../../base/range";
import { readableAssignmentsIn, type Deployment } from "../../project/deployment";
import type { Expression } from "../../hcl/ast";
import type { Module } from "../../project/module";
import type { Project } from "../../project/project";
import { opaque, opaqueMeeting, type Value } from "../../values/value";
import { Budget } from "../expr/budget";
import { evaluate } from "../expr/expression";
import { LimitExceeded, tooDeep } from "../expr/limits";
import type { Element } from "../expr/records";
import { Log } from "../expr/scope";
import { expandBlock } from "./blocks";
import { checkCallCycles } from "./call-cycles";
import type { Cell } from "./cell";
import { checkOutputPreconditions, checkPreconditions, checkValidations } from "./conditions";
import { checkEphemeralLoops } from "./ephemeral";
import { hasNoInstances } from "./expansion";
import { Installation } from "./installation";
import { childOf, evaluateArguments } from "./module-call";
import { ModuleInstance, type VariableValues } from "./module-instance";
import { checkOtherBlocks } from "./other-blocks";
import { checkOutputs } from "./outputs";
import type { ExpandedBlock, Fault } from "./records";
import { checkMetaBlocks } from "./resources";
import { dropFaultsOfRejectedValues } from "./validations";
import { asInput, variableType } from "./variables";

/** Limits a run to some locals, blocks and outputs. The others are evaluated only where those read them. */
export type Focus = (instance: ModuleInstance, address: string) => boolean;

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
  readonly memos = new Map<unknown, unknown>();
  /** It stands for a real plan: it has a root's values, and enters the modules that the root calls. */
  readonly plansRoot: boolean;
  /** It checks, with stand-ins, the code that some other input would reach. */
  readonly checksDeadCode: boolean;
  /** What the mark on a value stands for. */
  marks: "sensitive" | "ephemeral" = "sensitive";
  limit?: LimitExceeded;
  focus?: Focus;

  constructor(
    readonly project: Project,
    readonly pass: "values" | "types" | "probe",
    module: Module,
    inputs: VariableValues,
    readonly deployment?: Deployment,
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

  covers(instance: ModuleInstance, address: string): boolean {
    return this.focus?.(instance, address) ?? true;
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
export function runWithValues(project: Project, deployment: Deployment, focus?: Focus): Run {
  const run = new Run(project, "values", deployment.root, inputsFrom(project, deployment), deployment);
  run.focus = focus;
  return run.withinLimits(() => {
    walkRoot(run);
    dropFaultsOfRejectedValues(run);
  });
}

/** The values of a root's variables, with nothing else evaluated. */
export function evaluateVariables(project: Project, deployment: Deployment): Map<string, Value> {
  const run = new Run(project, "values", deployment.root, inputsFrom(project, deployment), deployment);
  const values = new Map<string, Value>();
  run.withinLimits(() => {
    for (const name of deployment.root.variables.keys())
      values.set(name, run.root.variable(name)?.evaluate() ?? opaque());
  });
  return values;
}

/** Evaluates one module with every variable opaque. The modules that it calls are read only for their outputs. */
export function runWithTypes(project: Project, module: Module, focus?: Focus): Run {
  const run = new Run(project, "types", module, opaqueInputs);
  run.focus = focus;
  return run.withinLimits(() => walkRoot(run));
}

function walkRoot(run: Run): void {
  const { project, pass, root, deployment } = run;
  walk(root);
  checkEphemeralLoops(run, () => {
    const marked = new Run(project, pass, root.module, root.input, deployment);
    marked.marks = "ephemeral";
    marked.focus = run.focus;
    return marked.withinLimits(() => walk(marked.root));
  });
}

const opaqueInputs: VariableValues = (name, variable, scope) =>
  opaqueMeeting(variableType(variable, scope), `var.${name}`);

export function inputsFrom({ loader }: Project, { sources }: Deployment): VariableValues {
  const strongestFirst = sources.toReversed();
  return (name, variable, scope) => {
    for (const source of strongestFirst) {
      if (source.kind === "unseen") {
        if (source.names.has(name)) return opaqueInputs(name, variable, scope);
      } else if (source.kind === "values") {
        const given = source.values.get(name);
        const value = given?.valueFor(variableType(variable, scope), variable);
        if (given && value) return asInput(value, given.expr, variable, scope);
      } else {
        const attributes = source.kind === "file" ? readableAssignmentsIn(loader, source.path) : source.attributes;
        // A file that we cannot read may override every source before it.
        if (!attributes) return opaqueInputs(name, variable, scope);
        const expr = attributes.get(name)?.value;
        if (expr) return asInput(evaluate(expr, scope), expr, variable, scope);
      }
    }
    return undefined;
  };
}

export function walk(instance: ModuleInstance): void {
  const { module, run } = instance;
  if (run.plansRoot) checkValidations(instance);
  // A root's values must suit their types, whether or not anything reads them.
  if (run.plansRoot && !instance.caller) for (const name of module.variables.keys()) instance.variable(name)?.check();
  for (const name of module.locals.keys())
    if (!run.focus || run.covers(instance, `local.${name}`)) instance.local(name)?.check();
  for (const declaration of module.declarations.values()) {
    if (!run.covers(instance, declaration.address)) continue;
    const block = expandBlock(instance, declaration);
    run.blocks.push(block);
    if (declaration.mode !== "module") {
      if (run.plansRoot && hasNoInstances(block)) continue;
      instance.resource(declaration).check();
      if (run.checksDeadCode) checkMetaBlocks(instance, declaration);
      if (run.plansRoot) checkPreconditions(block);
      continue;
    }
    evaluateArguments(block);
    if (!run.plansRoot) continue;
    for (const child of block.instances.flatMap((called) => childOf(block, called) ?? [])) walk(child);
  }
  checkOutputs(instance);
  if (run.plansRoot) checkOutputPreconditions(instance);
  checkOtherBlocks(instance);
  checkCallCycles(instance);
}
