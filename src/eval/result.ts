import { distinctBy, groupBy, reachable, type Group } from "../base/collections";
import { lazy, memoized } from "../base/memoized";
import type { Range } from "../base/range";
import type { Expression } from "../hcl/ast";
import { descendants, freeVariables } from "../hcl/walk";
import type { Module } from "../project/module";
import { ancestorsOf } from "../project/queries";
import { NULL, type Value } from "../values/value";
import type { Observation } from "./expr/records";
import { Log, lookUp, scopeOf } from "./expr/scope";
import { Cell, type CellSource } from "./graph/cell";
import type { ModuleInstance } from "./graph/module-instance";
import type { ExpandedBlock, Fact, Fault, Scope } from "./graph/records";
import { declarationAt } from "./graph/references";
import type { Run } from "./graph/run";

/** What one evaluation recorded, arranged for reading. */
export class Evaluation {
  readonly memos = new Map<unknown, unknown>();
  private readonly feeders: ReadonlySet<Cell>;
  private readonly factsByKind: Map<string, Group<Fact>>;

  constructor(readonly run: Run) {
    // A resource feeds a loop with one attribute, not with all that its arguments read.
    this.feeders = reachable(run.loopInputs, ({ source, reads }) => (source.kind === "resource" ? [] : reads));
    this.factsByKind = groupBy(
      run.log.facts.filter((fact) => this.isOwn(fact.scope)),
      ({ kind }) => kind,
    );
  }

  /** One block for each declaration, for a check that its instances and callers have no part in. */
  readonly declaredBlocks = lazy((): ExpandedBlock[] => distinctBy(this.run.blocks, ({ declaration }) => declaration));

  /** The `import`, `check` and `provider` blocks of each module that was checked, as cells for a finding to lie in. */
  otherBlocks(): Cell[] {
    const modules = this.run.plansRoot ? this.run.modules : [this.run.root];
    return distinctBy(modules, ({ module }) => module).flatMap((instance) =>
      instance.module.otherBlocks
        .filter(({ type }) => ["import", "check", "provider"].includes(type))
        .map((block) => instance.otherBlock(block, "", () => NULL)),
    );
  }

  facts<Kind extends Observation["kind"]>(kind: Kind): readonly Fact<Kind>[] {
    return (this.factsByKind.get(kind) ?? []) as readonly Fact<Kind>[];
  }

  /** The first fact that this expression gave in one module instance. */
  factAt<Kind extends Observation["kind"]>(
    kind: Kind,
    expr: Expression | undefined,
    module: ModuleInstance,
  ): Fact<Kind> | undefined {
    const facts = expr && this.factsByExpression(kind).get(expr);
    return facts && (this.firstByModule(facts).get(module) as Fact<Kind> | undefined);
  }

  private readonly factsByExpression = memoized((kind: Observation["kind"]) =>
    groupBy(this.facts(kind), ({ expr }) => expr),
  );

  private readonly firstByModule = memoized(
    (facts: Group<Fact>) => new Map(facts.toReversed().map((fact) => [fact.scope.cell.instance, fact])),
  );

  text(node: Range | { readonly range: Range }): string {
    return this.run.textOf("range" in node ? node.range : node);
  }

  /** True in a loop's collection, or in a local, variable or output that one reads. */
  decidesLoop({ inLoopArgument, cell }: Scope): boolean {
    return inLoopArgument || (this.feeders.has(cell) && cell.source.kind !== "resource");
  }

  cellOf({ declaration, module, loopCell }: ExpandedBlock): Cell | undefined {
    return loopCell ?? module.cells.get(declaration.address) ?? module.cells.get(`${declaration.address} stand-in`);
  }

  /** The looped block whose instances this value is. */
  blockOf(value: Value): ExpandedBlock | undefined {
    return value.origin && this.run.blocksByOrigin.get(value.origin);
  }

  /** The pass with types reads other modules only for their outputs. Each has a pass of its own. */
  protected isOwn({ cell }: Scope): boolean {
    return this.run.plansRoot || cell.instance === this.run.root;
  }

  involvesLoop(fault: Fault): boolean {
    const { expr, scope } = fault;
    if (fault.kind === "cycle")
      return (
        fault.cells.some(({ source }) => source.declaration?.loop) ||
        this.decidesLoop(scope) ||
        scope.binding !== undefined
      );
    if (
      fault.kind === "undeclared" &&
      (fault.root === "each" || fault.root === "count" || scope.binding?.loop || scope.binding?.dynamic)
    )
      return true;
    if (["loop-argument", "instance-key", "duplicate-key"].includes(fault.kind) || this.decidesLoop(scope)) return true;
    if (fault.kind === "call" && fault.failure.inLoop) return true;
    if (fault.kind === "call" && fault.failure.fileRemoved && !fault.latent) return true;
    if (isInAddress(scope) && fault.kind === "no-element") return true;
    if (fault.kind === "wrong-type" && this.isOperandBesideElement(fault)) return true;
    if (fault.kind === "not-iterable" && fault.by !== "splat") return true;
    return this.dependsOnElement(expr, scope) || this.mentionsLoop(expr, scope);
  }

  dependsOnElement(expr: Expression, scope: Scope): boolean {
    return freeVariables(expr).some(
      ({ name }) => lookUp(scope, name) ?? (name === "var" && this.readsElementOfCall(expr, scope)),
    );
  }

  /** `var.priority + count.index` fails on its left side, which has nothing of the loop in it. */
  private isOperandBesideElement({ expr, scope }: Fault): boolean {
    const around = scope.binding ? ancestorsOf(expr, moduleOf(scope)) : [];
    const end = around.findIndex(({ kind }) => !OPERATIONS.has(kind));
    const whole = (end < 0 ? around : around.slice(0, end)).at(-1);
    return whole !== undefined && this.dependsOnElement(whole, scope);
  }

  /** True when the expression reads a variable that a looped call fills from its element. */
  private readsElementOfCall(expr: Expression, { cell }: Scope): boolean {
    const args = cell.instance.caller?.block.declaration.block.body.attributes;
    return descendants(expr).some((node) => {
      const isVariable = node.kind === "attribute" && node.object.kind === "variable" && node.object.name === "var";
      const given = isVariable ? args?.get(node.name)?.value : undefined;
      return given !== undefined && freeVariables(given).some(({ name }) => name === "each" || name === "count");
    });
  }

  private mentionsLoop(expr: Expression, scope: Scope): boolean {
    const { module } = scope.cell.instance;
    const isBound = (name: string): boolean => lookUp(scope, name) !== undefined;
    // A step after `[*]` does not hold the splat's source, which is what may be a looped block.
    const isInSplat = scope.splatItem !== undefined && descendants(expr).some(({ kind }) => kind === "splat-item");
    if (isInSplat && this.blockOf(scope.splatItem)) return true;
    return descendants(expr).some((node) => node.kind === "for" || declarationAt(node, module, isBound)?.loop);
  }
}

const OPERATIONS: ReadonlySet<Expression["kind"]> = new Set([
  "binary",
  "unary",
  "template",
  "conditional",
  "parentheses",
]);

/** The target of an import and a block's provider look like values, but only their keys are evaluated. */
export function isInAddress({ cell: { source }, argument }: Scope): boolean {
  if (source.otherBlock) return source.otherBlock.type === "import" && argument === "to";
  return (
    source.declaration !== undefined && argument === (source.declaration.mode === "module" ? "providers" : "provider")
  );
}

export const moduleOf = (scope: Scope): Module => scope.cell.instance.module;

/** A place for a finding in code that Terraform checks without evaluating it. */
export function scopeIn(instance: ModuleInstance, source: CellSource): Scope {
  return scopeOf(new Cell(instance, source, () => NULL), new Log<Cell>());
}

/** The resource or module call that the scope lies in. */
export function ownBlock({ cell }: Scope): ExpandedBlock | undefined {
  return cell.source.declaration && cell.instance.blocks.get(cell.source.declaration);
}
