import { memoizedWeakly } from "../../base/memoized";
import type { Expression, For, TemplateFor } from "../../hcl/ast";
import { opaqueFrom, unknownFrom } from "../../values/pending";
import { BOOL, DYNAMIC, STRING, eitherType, isPrimitive, looseType } from "../../values/type";
import { FAILED, bool, markIf, object, tuple, unknown, type Value } from "../../values/value";
import { elementsOf, isIterable, standInFor } from "./elements";
import { evaluate, objectOf } from "./expression";
import type { Host } from "./host";
import type { Element, ForItem } from "./records";
import {
  attempt,
  bind,
  changed,
  expectType,
  fail,
  hypothetically,
  inDoubt,
  observe,
  withOwnLog,
  type Scope,
} from "./scope";

/** One element's way through the loop. It has no item when it is filtered out. */
interface Round {
  readonly passes: Value;
  readonly item?: ForItem;
}

export function evaluateFor(loop: For, scope: Scope): Value {
  const collection = evaluate(loop.collection, changed(scope, "inLoopArgument", true));
  const elements = elementsOf(collection);
  const inner = changed(scope, "secret", scope.secret || collection.sensitive === true);

  const neverRuns = !isIterable(collection) || collection.kind === "unknown" || elements?.length === 0;
  if (neverRuns && scope.cell.checksDeadCode) checkNames(loop, collection, inner);
  if (!isIterable(collection)) return fail(scope, loop.collection, { kind: "not-iterable", collection, by: "for" });
  if (neverRuns && collection.type.kind !== "dynamic" && failsFilter(loop, inner)) return FAILED;
  if (collection.kind === "unknown")
    return markIf({ ...unknownFrom([collection], DYNAMIC), vague: false }, collection.sensitive);

  if (elements === undefined) {
    const { item } = hypothetically(inner, collection, (body) => runRound(loop, standInFor(collection), body, true));
    observe(inner, loop, { kind: "for", loop, collection, items: item ? [item] : [] });
    const none = loop.key ? object([]) : tuple([]);
    // A filter that keeps out the stand-in keeps out every element.
    return markIf(item ? uncounted(loop, [collection], [item]) : none, collection.sensitive);
  }

  const each = changed(inner, "varies", scope.varies || elements.length > 1);
  const rounds = runRounds(loop, elements, each);
  const sensitive = collection.sensitive || rounds.some(({ passes }) => passes.sensitive);
  return markIf(collect(loop, collection, rounds, inner), sensitive);
}

/** A join filters out millions of rounds, and what the filter notes in each says the same again. */
const MAX_REJECTIONS_NOTED = 100_000;
const rejectionsIn = memoizedWeakly<Host, Map<For, number>>(() => new Map());

/** A round that is filtered out and leaves no record costs time, but no memory. */
function runRounds(loop: For, elements: readonly Element[], scope: Scope): Round[] {
  const { cell, log } = scope;
  const { budget } = cell;
  const rejections = loop.condition && rejectionsIn(cell);
  let rejected = rejections?.get(loop) ?? 0;
  const rounds = elements.map((element) => {
    const { held } = budget;
    const factCount = log.facts.length;
    const faultCount = log.faults.length;
    budget.spend("round", 1, loop.range);
    const round = runRound(loop, element, scope, false);
    if (round.item || log.faults.length > faultCount) return round;
    if (++rejected > MAX_REJECTIONS_NOTED && log.facts.length > factCount) {
      // One comparison that comes out differently is what shows that a filter is not constant.
      log.facts.push(...log.facts.splice(factCount).filter(({ kind }) => kind === "empty-comparison"));
    }
    if (log.facts.length === factCount) budget.release(held);
    return round;
  });
  rejections?.set(loop, rejected);
  return rounds;
}

/** Terraform checks the references of a body that never runs. */
function checkNames(loop: For, collection: Value, scope: Scope): void {
  attempt(scope, (inner) => runRound(loop, standInFor(collection), inner, true));
}

/** Terraform tries the filter once with unknown names, so it can fail with no element to try it on. */
function failsFilter(loop: For, scope: Scope): boolean {
  const { condition } = loop;
  if (condition === undefined) return false;
  const anything = unknown(DYNAMIC, []);
  const { log } = attempt(bindElement(loop, { key: anything, value: anything }, scope), (inner) =>
    expectType(inner, condition, evaluate(condition, inner), BOOL, "condition"),
  );
  if (log.fails) scope.log.absorb(log);
  scope.log.mayFail ||= log.mayFail;
  return log.fails;
}

export function bindElement(loop: For | TemplateFor, { key, value }: Element, scope: Scope): Scope {
  const keyed = loop.keyName ? bind(scope, { name: loop.keyName.name, value: key, loop }) : scope;
  return bind(keyed, { name: loop.valueName.name, value, loop });
}

function runRound(loop: For, element: Element, outer: Scope, isStandIn: boolean): Round {
  const scope = bindElement(loop, element, outer);
  const { condition } = loop;
  const passes = condition ? expectType(scope, condition, evaluate(condition, scope), BOOL, "condition") : bool(true);
  if (passes.kind === "bool" && !passes.value) return { passes };

  if (passes.kind === "unknown") return { passes, item: itemOf(loop, element, withOwnLog(scope)) };
  if (passes.kind === "bool" || isStandIn) return { passes, item: itemOf(loop, element, scope) };
  // A filter that we cannot decide may be there to keep out just this element. A stand-in is any element.
  return { passes, item: inDoubt(scope, (inner) => itemOf(loop, element, inner)) };
}

function itemOf(loop: For, element: Element, scope: Scope): ForItem {
  const key = loop.key && keyOf(loop.key, scope);
  // Terraform skips the value under a key that it does not have.
  const value = evaluate(loop.value, key?.kind === "unknown" ? withOwnLog(scope) : scope);
  return { sourceKey: element.key, source: element.value, key, value };
}

function keyOf(expr: Expression, scope: Scope): Value {
  const key = evaluate(expr, scope);
  // Terraform looks at the type only once it has the value.
  return key.kind === "unknown" && !isPrimitive(key.type) ? key : expectType(scope, expr, key, STRING, "key");
}

function collect(loop: For, collection: Value, rounds: readonly Round[], scope: Scope): Value {
  const items: ForItem[] = [];
  const certain: ForItem[] = [];
  rounds.forEach(({ passes, item }) => {
    if (item) items.push(item);
    if (item && passes.kind === "bool") certain.push(item);
  });
  observe(scope, loop, { kind: "for", loop, collection, items });

  const groups = loop.key ? groupByKey(certain) : [];
  const repeated = loop.groups ? [] : groups.filter((group) => group.items.length > 1);
  for (const { key, items: sharing } of repeated)
    fail(scope, loop.key ?? loop, { kind: "duplicate-key", loop, key, items: sharing });
  if (repeated.length > 0) return FAILED;

  const filters = rounds.map(({ passes }) => passes);
  if (filters.some(({ kind }) => kind === "unknown")) {
    return {
      ...unknownFrom(
        filters.filter(({ kind }) => kind === "unknown"),
        DYNAMIC,
      ),
      vague: false,
    };
  }
  const hasUnknownKey = certain.some(({ key }) => key?.kind === "unknown");
  if (!hasUnknownKey && certain.length < items.length) return uncounted(loop, filters, items);
  if (!loop.key) return tuple(items.map(({ value }) => value));

  const valueOf = (sharing: readonly ForItem[]): Value => {
    const values = sharing.map(({ value }) => value);
    return loop.groups ? tuple(values) : (values[0] ?? FAILED);
  };
  const elements = groups.map((group) => ({ key: group.key, value: valueOf(group.items) }));
  return loop.groups && elements.some(({ key }) => key.kind === "opaque") && !hasUnknownKey
    ? uncounted(
        loop,
        elements.map(({ key }) => key),
        items,
      )
    : objectOf(elements, loop, scope);
}

/** A key that is not known gets a group of its own. */
function groupByKey(items: readonly ForItem[]): { key: Value; items: ForItem[] }[] {
  const groups = new Map<string | ForItem, { key: Value; items: ForItem[] }>();
  for (const item of items) {
    if (item.key === undefined) continue;
    const identity = item.key.kind === "string" ? item.key.value : item;
    const group = groups.get(identity) ?? { key: item.key, items: [] };
    group.items.push(item);
    group.key = markIf(group.key, item.key.sensitive);
    groups.set(identity, group);
  }
  return [...groups.values()];
}

/** The result when we know what its members look like, but not how many there are. */
function uncounted(loop: For, reasons: readonly Value[], items: readonly ForItem[]): Value {
  const member = eitherType(items.map(({ value }) => value.type));
  return opaqueFrom(reasons, looseType(loop.key ? "map" : "list", loop.groups ? looseType("list", member) : member));
}
