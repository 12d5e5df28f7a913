// A module's locals are evaluated in every instance, deployment, pass, revision and trial of a fix, mostly from the same
// values. So a costly result is kept with its trace, and taken again wherever the host gives the same answers.
import { memoizedWeakly } from "../../base/memoized";
import type { Expression } from "../../hcl/ast";
import { descendants } from "../../hcl/walk";
import { areInterchangeable } from "../../values/identical";
import { hasUnknown, type Value } from "../../values/value";
import type { Cost } from "./budget";
import { evaluate, tryToEvaluate } from "./expression";
import type { Host } from "./host";
import type { Fact } from "./records";
import { changed, Log, type Scope } from "./scope";
import { Trace, type Exchange } from "./trace";

interface Kept {
  readonly exchanges: readonly Exchange[];
  readonly documents: ReadonlySet<Value>;
  readonly checksDeadCode: boolean | undefined;
  readonly secret: boolean;
  readonly result: Value;
  readonly facts: readonly Fact[];
  readonly mayFail: boolean;
  readonly cost: Cost;
}

/** A cheaper expression is evaluated as fast as its answers are compared. */
const MIN_STEPS_KEPT = 150;
/** In characters. */
const LONG_EXPRESSION = 1_000;
const MAX_KEPT_FOR_ONE = 3;
/** In the budget's elements, for all expressions together. */
const MAX_ELEMENTS_KEPT = 100_000;
/** How many parts of values may be compared for each step that it could save. */
const PARTS_FOR_A_STEP = 10;

/** The latest first. */
const kept = new Map<Expression, readonly Kept[]>();
let elementsKept = 0;

/** Evaluates the whole expression of a cell, which lies in no loop or branch. */
export function evaluateOrReuse(expr: Expression, scope: Scope): Value {
  if (!mayBeCostly(expr)) return evaluate(expr, scope);
  const { cell, log } = scope;
  const known = kept.get(expr)?.find((each) => holdsIn(scope, each));
  // The limits hold for what the code asks, whatever was evaluated before it. Only evaluating shows where one is met.
  if (!known || !cell.budget.affords(known.cost)) return evaluateAndKeep(expr, scope);
  for (const document of known.documents) cell.budget.spendOnDocument(document, expr.range);
  cell.budget.spendAgain(known.cost, expr.range);
  for (const fact of movedTo(cell, log, known.facts)) log.facts.push(fact);
  log.mayFail ||= known.mayFail;
  return known.result;
}

/** Anything else costs little more than its text is long, and a trace would double that. */
const mayBeCostly = memoizedWeakly(
  (expr: Expression): boolean =>
    expr.range.end - expr.range.start > LONG_EXPRESSION || descendants(expr).some(({ kind }) => kind === "for"),
);

/** It asks in the order of the trace and stops at the first difference, so it reads only what evaluating would read. */
function holdsIn(scope: Scope, { exchanges, checksDeadCode, secret, cost }: Kept): boolean {
  const { cell } = scope;
  if (secret !== scope.secret || (checksDeadCode !== undefined && checksDeadCode !== cell.checksDeadCode)) return false;
  const limit = { parts: cost.steps * PARTS_FOR_A_STEP };
  return exchanges.every(({ question, binding, inLoopArgument, answer }) => {
    const now = cell.askAgain?.(
      question,
      changed(changed(scope, "binding", binding), "inLoopArgument", inLoopArgument),
    );
    return now && answer ? now.kind !== "failure" && areInterchangeable(now, answer, limit) : now === answer;
  });
}

function evaluateAndKeep(expr: Expression, scope: Scope): Value {
  const { cell, secret } = scope;
  const trace = (cell.trace = new Trace(cell.budget));
  const { result, log } = tryToEvaluate(expr, scope);
  cell.trace = undefined;
  scope.log.absorb(log);

  const { exchanges, documents, checksDeadCode, ownCost: cost } = trace;
  const isPortable = trace.isPortable && !cell.failed && log.faults.length === 0 && !hasUnknown(result);
  if (isPortable && cost.steps >= MIN_STEPS_KEPT && cost.elements <= MAX_ELEMENTS_KEPT) {
    const facts = movedTo(NO_HOST, NO_LOG, log.facts);
    keep(expr, { exchanges, documents, checksDeadCode, secret, result, facts, mayFail: log.mayFail, cost });
  }
  return result;
}

function keep(expr: Expression, entry: Kept): void {
  if ((elementsKept += entry.cost.elements + entry.exchanges.length) > MAX_ELEMENTS_KEPT) {
    kept.clear();
    elementsKept = entry.cost.elements;
  }
  kept.set(expr, [entry, ...(kept.get(expr) ?? [])].slice(0, MAX_KEPT_FOR_ONE));
}

/** A kept fact belongs to no cell, which would keep its whole run in memory. */
const NO_HOST = {} as Host;
const NO_LOG = new Log();

function movedTo(cell: Host, log: Log, facts: readonly Fact[]): Fact[] {
  const moved = (scope: Scope): Scope => {
    const { assumption } = scope;
    return { ...scope, cell, log, assumption: assumption && { ...assumption, scope: moved(assumption.scope) } };
  };
  return facts.map((fact) =>
    fact.kind === "caught"
      ? { ...fact, scope: moved(fact.scope), fault: { ...fact.fault, scope: moved(fact.fault.scope) } }
      : { ...fact, scope: moved(fact.scope) },
  );
}
