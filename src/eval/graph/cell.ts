import type { Range } from "../../base/range";
import { callFunction } from "../../functions";
import type { CallFailure } from "../../functions/contract";
import type { Attribute, Block, Call, Expression, GetAttribute, Index, Variable } from "../../hcl/ast";
import type { Declaration } from "../../project/module";
import { FAILED, opaque, type Value } from "../../values/value";
import type { Budget } from "../expr/budget";
import type { Host } from "../expr/host";
import { MAX_REFERENCE_DEPTH, tooDeep } from "../expr/limits";
import type { Element } from "../expr/records";
import { Log, failRegardless, lookUp, scopeOf, type Attempt } from "../expr/scope";
import { type Answer, type Question, type Trace } from "../expr/trace";
import { ModuleCallSite } from "./call-site";
import { callOnMarks } from "./ephemeral";
import { hasNoInstances } from "./expansion";
import type { ModuleInstance } from "./module-instance";
import type { ExpandedBlock, Fault, Scope } from "./records";
import { declarationAt, namesInstance, resolveName, resolveReference } from "./references";

export interface CellSource {
  readonly kind: "variable" | "local" | "output" | "loop-argument" | "resource" | "argument" | "validation";
  /** As its module names it: `local.x`, `aws_vpc.main`, or `module.net` for an argument of that call. */
  readonly address: string;
  /** The name of a variable, local or output. */
  readonly name?: string;
  /** The block that declares a variable. */
  readonly variable?: Block;
  /** The argument that it holds, if it is one. */
  readonly argument?: string;
  readonly range: Range;
  readonly expr?: Expression;
  readonly declaration?: Declaration;
  /** The `for_each` or `count` that it holds. */
  readonly loopArgument?: Attribute;
  /** The `import`, `check` or `provider` block that it lies in. */
  readonly otherBlock?: Block;
}

/** A value, or the way to build one that is costly and may never be read. A rule may read it after the run, so it spends nothing. */
export type Result = Value | (() => Value);

// A run has many cells, and lives as long as its findings. Half of them read nothing, and none is computed twice.
const NO_READS: ReadonlySet<Cell> = new Set();
const DONE = (): Result => FAILED;

/** A node of Terraform's graph in one module instance. It is evaluated once, when first read. */
export class Cell implements Host {
  reads: ReadonlySet<Cell> = NO_READS;
  /** Its run's, at hand because every step spends from it. */
  readonly budget: Budget;
  /** The files and directories that its functions asked for. */
  dataPaths?: string[];
  /** The first of them that it took to be missing, though a pipeline may yet make it. */
  presumedAbsent?: string;
  invariants?: Map<Expression, Attempt>;
  trace?: Trace;
  failed = false;
  /** During `askAgain`, faults go here in place of the log. */
  private withheld?: Fault[];
  private result?: Result;
  private running = false;

  constructor(
    readonly instance: ModuleInstance,
    readonly source: CellSource,
    private compute: (scope: Scope) => Result,
  ) {
    this.budget = instance.run.budget;
  }

  get checksDeadCode(): boolean {
    const { checksDeadCode } = this.instance.run;
    if (this.trace) this.trace.checksDeadCode = checksDeadCode;
    return checksDeadCode;
  }

  resolveName(expr: Variable, scope: Scope): Value {
    return resolveName(expr, scope);
  }

  resolveReference(expr: GetAttribute | Index, scope: Scope): Value | undefined {
    if (!this.trace?.lacks(expr)) return resolveReference(expr, scope);
    const before = this.budget.cost;
    const value = resolveReference(expr, scope);
    this.trace.add({ expr }, scope, value, before);
    return value;
  }

  hasSchema(expr: Expression, scope: Scope): boolean {
    return namesInstance(expr, scope);
  }

  isCountedCall(expr: Expression, scope: Scope): boolean {
    const call = declarationAt(expr, this.instance.module, (name) => lookUp(scope, name) !== undefined);
    return call?.mode === "module" && call.loop?.name === "count";
  }

  call(expr: Call, args: readonly Value[], scope: Scope): Value | CallFailure {
    const { name, range } = expr;
    const { trace } = this;
    // Rendering it again, to see whether it is the same, would save nothing.
    if (trace && name.endsWith("templatefile")) trace.isPortable = false;
    const result = callOnMarks(name, args, this) ?? callFunction(name, args, new ModuleCallSite(range, scope));
    if (trace?.isPortable && IMPURE.test(name)) trace.add({ expr, args }, scope, result, this.budget.cost);
    return result;
  }

  askAgain({ expr, args }: Question, scope: Scope): Answer {
    const withheld: Fault[] = (this.withheld = []);
    const answer = args ? this.call(expr, args, scope) : resolveReference(expr, scope);
    this.withheld = undefined;
    return withheld.length > 0 ? FAILED : answer;
  }

  textOf(range: Range): string {
    return this.instance.run.textOf(range);
  }

  reject(fault: Fault): void {
    (this.withheld ?? this.instance.run.log.faults).push(fault);
    this.failed ||= !this.withheld;
  }

  noteUnkeyed(expr: Expression, elements: readonly Element[]): void {
    this.instance.run.unkeyedElements.set(expr, elements);
  }

  /** Undefined until it has been evaluated. Reading it evaluates no expression. */
  get value(): Value | undefined {
    if (typeof this.result === "function") this.result = this.result();
    return this.result;
  }

  addRead(cell: Cell): void {
    if (this.reads === NO_READS) this.reads = new Set();
    (this.reads as Set<Cell>).add(cell);
  }

  /** The value, as the expression `expr` reads it. */
  read(reader: Scope, expr: Expression): Value {
    reader.cell.addRead(this);
    if (reader.inLoopArgument) this.instance.run.loopInputs.add(this);
    if (typeof this.result === "object") return this.result;
    if (!this.running) return this.evaluate();
    // Terraform notices that a resource reads itself only when it plans an instance.
    const own = reader.cell === this ? this.resource : undefined;
    if (own && hasNoInstances(own)) return opaque();
    const latent = own?.expansion.outcome === "undecided" ? (reader.latent ?? {}) : undefined;
    const { stack } = this.instance.run;
    return failRegardless(reader, expr, { kind: "cycle", cells: stack.slice(stack.indexOf(this)) }, latent);
  }

  private get resource(): ExpandedBlock | undefined {
    const { kind, declaration } = this.source;
    return kind === "resource" && declaration ? this.instance.blocks.get(declaration) : undefined;
  }

  evaluate(): Value {
    this.check();
    return this.value ?? FAILED;
  }

  /** Records its faults and facts, for a caller that has no use for the value. */
  check(): void {
    if (this.result || this.running) return;
    const { stack } = this.instance.run;
    if (stack.length >= MAX_CELLS_ON_STACK) throw new Postponed(this);
    if (stack.length > 0) this.run();
    else this.runFromTheTop();
  }

  /** A long chain of references would overflow the stack, so its far end is evaluated first and the rest tried again. */
  private runFromTheTop(): void {
    const { stack } = this.instance.run;
    const waiting: Cell[] = [this];
    for (let next = waiting.at(-1); next; next = waiting.at(-1)) {
      try {
        if (!next.result) next.run();
        waiting.pop();
      } catch (error) {
        if (!(error instanceof Postponed)) throw error;
        if (waiting.push(error.cell) * MAX_CELLS_ON_STACK > MAX_REFERENCE_DEPTH + MAX_CELLS_ON_STACK)
          throw tooDeep(error.cell.source.range);
        for (const abandoned of stack.splice(0)) abandoned.running = false;
      }
    }
  }

  private run(): void {
    const { run } = this.instance;
    const log = new Log<Cell>();
    this.running = true;
    // An earlier attempt may have been postponed in the middle.
    this.trace = undefined;
    this.withheld = undefined;
    run.stack.push(this);
    this.budget.spend("cell", 1, this.source.range);
    this.result = this.compute(scopeOf<Cell>(this, log, this.source.argument));
    this.compute = DONE;
    this.budget.keep();
    run.stack.pop();
    this.running = false;
    this.invariants = undefined;
    this.failed ||= log.fails;
    run.log.absorb(log);
  }
}

/** The functions that read files, or marks, or give each call an unknown value of its own. */
const IMPURE = /file|sensitive|ephemeral|uuid$|timestamp|bcrypt/;

const MAX_CELLS_ON_STACK = 100;

class Postponed extends Error {
  constructor(readonly cell: Cell) {
    super();
  }
}
