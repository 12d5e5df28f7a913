import type { Expression, For, TemplateFor } from "../../hcl/ast";
import type { Dynamic } from "../../hcl/queries";
import { convert } from "../../values/convert";
import type { Type } from "../../values/type";
import { FAILED, type Value } from "../../values/value";
import type { Host } from "./host";
import type { Fact, Fault, Latency, Observation, Problem, Use } from "./records";

/** Where an expression is being evaluated, and where what it meets is written down. */
export interface Scope<H extends Host = Host> {
  readonly cell: H;
  /** The argument's path in its block, such as `ingress.from_port`. Empty in a local or an output. */
  readonly argument: string;
  readonly binding?: Binding;
  readonly log: Log<H>;
  /** Inside the collection of a loop of any kind. */
  readonly inLoopArgument: boolean;
  /** Inside one of several known elements, each of which may decide differently whether an inner loop runs. */
  readonly varies: boolean;
  /** Inside a loop over a sensitive collection, whose members carry no mark of their own. */
  readonly secret: boolean;
  /** Inside the body of a loop that may never run. */
  readonly latent?: Latency;
  /** Inside a branch of a condition that we cannot decide. */
  readonly assumption?: { readonly condition: Expression; readonly holds: boolean; readonly scope: Scope<H> };
  /** What `[*]` stands for. */
  readonly splatItem?: Value;
}

/** A name that a loop defines, linked to those defined further out. */
export interface Binding {
  readonly name: string;
  readonly value: Value;
  /** Absent for `each` and `count`. */
  readonly dynamic?: Dynamic;
  readonly loop?: For | TemplateFor;
  readonly outer?: Binding;
}

export class Log<H extends Host = Host> {
  readonly faults: Fault<Problem["kind"], H>[] = [];
  readonly facts: Fact<Observation["kind"], H>[] = [];
  /** An opaque value took part, so Terraform may fail where we did not. */
  mayFail = false;

  get fails(): boolean {
    return this.faults.length > 0 && this.faults.some((fault) => !fault.latent);
  }

  keepFaults(isKept: (fault: Fault<Problem["kind"], H>) => boolean): void {
    const kept = this.faults.filter(isKept);
    this.faults.length = 0;
    for (const fault of kept) this.faults.push(fault);
  }

  absorb(inner: Log<H>): void {
    if (inner.faults.length > 0) for (const fault of inner.faults) this.faults.push(fault);
    this.absorbFacts(inner);
    this.mayFail ||= inner.mayFail;
  }

  /** For code that Terraform may or may not reach. */
  absorbUncertain(inner: Log<H>): void {
    this.absorbFacts(inner);
    this.mayFail = true;
  }

  /** For an operand or a result. An opaque one may be, for Terraform, a value that the operation rejects. */
  noteOpaque({ kind }: Value): void {
    if (kind === "opaque") this.mayFail = true;
  }

  absorbFacts(inner: Log<H>): void {
    if (inner.facts.length > 0) for (const fact of inner.facts) this.facts.push(fact);
  }
}

export interface Attempt<Result = Value, H extends Host = Host> {
  readonly result: Result;
  readonly log: Log<H>;
}

/** The scope of a cell's whole expression. */
export function scopeOf<H extends Host>(cell: H, log: Log<H>, argument = ""): Scope<H> {
  return {
    cell,
    argument,
    binding: undefined,
    log,
    inLoopArgument: false,
    varies: false,
    secret: false,
    latent: undefined,
    assumption: undefined,
    splatItem: undefined,
  };
}

/** A copy to change. Unlike a spread it gives every scope one shape, which the engine reads faster. */
function fork<H extends Host>(scope: Scope<H>): { -readonly [Field in keyof Scope]: Scope<H>[Field] } {
  const { cell, argument, binding, log, inLoopArgument, varies, secret, latent, assumption, splatItem } = scope;
  return { cell, argument, binding, log, inLoopArgument, varies, secret, latent, assumption, splatItem };
}

/** The same scope but for one field. */
export function changed<H extends Host, Field extends keyof Scope>(
  scope: Scope<H>,
  field: Field,
  value: Scope<H>[Field],
): Scope<H> {
  if (scope[field] === value) return scope;
  const inner = fork(scope);
  inner[field] = value;
  return inner;
}

export function bind<H extends Host>(
  scope: Scope<H>,
  { name, value, dynamic, loop }: Omit<Binding, "outer">,
): Scope<H> {
  const inner = fork(scope);
  inner.binding = { name, value, dynamic, loop, outer: scope.binding };
  return inner;
}

export function lookUp(scope: Scope, name: string): Binding | undefined {
  let binding = scope.binding;
  while (binding && binding.name !== name) binding = binding.outer;
  return binding;
}

/** Innermost first. */
export function bindingsOf({ binding }: { readonly binding?: Binding }): Binding[] {
  return binding ? [binding, ...bindingsOf({ binding: binding.outer })] : [];
}

export function fail(scope: Scope, expr: Expression, problem: Problem): Value {
  scope.cell.budget.spend("fault", 1, expr.range);
  scope.log.faults.push({ expr, scope, ...problem });
  return FAILED;
}

/** For what Terraform checks before it evaluates, which neither `try` nor an untaken branch hides. */
export function failRegardless(scope: Scope, expr: Expression, problem: Problem, unlessEmpty?: Latency): Value {
  // The content of a `dynamic` block is checked only when there is a block to make.
  const latent =
    bindingsOf(scope).some(({ dynamic }) => dynamic) && problem.kind !== "cycle" ? scope.latent : unlessEmpty;
  scope.cell.budget.spend("fault", 1, expr.range);
  scope.cell.reject({ ...problem, expr, scope, latent });
  scope.cell.budget.keep();
  scope.log.mayFail = true;
  return FAILED;
}

export function observe(scope: Scope, expr: Expression, observation: Observation): void {
  scope.cell.budget.spend("fact", 1, expr.range);
  scope.log.facts.push({ expr, scope, ...observation });
}

/** Evaluates with a log of its own, as `try` does. The caller keeps or drops what it holds. */
export function attempt<Result, H extends Host>(
  scope: Scope<H>,
  evaluate: (scope: Scope<H>) => Result,
): Attempt<Result, H> {
  const inner = withOwnLog(scope);
  return { result: evaluate(inner), log: inner.log };
}

export function withOwnLog<H extends Host>(scope: Scope<H>): Scope<H> {
  const inner = fork(scope);
  inner.log = new Log<H>();
  return inner;
}

/** Evaluates code that Terraform may not reach, for reasons that we cannot see. Its faults prove nothing. */
export function inDoubt<Result, H extends Host>(scope: Scope<H>, evaluate: (scope: Scope<H>) => Result): Result {
  const { result, log } = attempt(scope, evaluate);
  scope.log.absorbUncertain(log);
  return result;
}

/**
 * Evaluates a loop's body for a stand-in element. Its faults count only in the pass with types,
 * where no value that they rest on can also be the reason that the loop stays empty.
 */
export function hypothetically<Result, H extends Host>(
  scope: Scope<H>,
  collection: Value,
  evaluate: (scope: Scope<H>) => Result,
): Result {
  const latent = { trigger: (collection.kind === "opaque" && collection.because) || scope.latent?.trigger };
  const { result, log } = attempt(changed(scope, "latent", latent), evaluate);
  scope.log.absorbUncertain(log);
  if (log.faults.length > 0 && !scope.varies && scope.cell.checksDeadCode) {
    for (const fault of log.faults)
      scope.log.faults.push({ ...fault, latent: fault.latent?.trigger ? fault.latent : latent });
  }
  return result;
}

/** Converts a value for a use that takes no null. */
export function expectType(scope: Scope, expr: Expression, value: Value, expected: Type, use: Use): Value {
  const converted =
    value.kind === "null" ? { kind: "mismatch" as const, path: [], actual: value, expected } : convert(value, expected);
  return converted.kind === "mismatch"
    ? fail(scope, expr, { kind: "wrong-type", use, value, mismatch: converted })
    : converted;
}
