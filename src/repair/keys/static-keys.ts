import type { Fault } from "../../eval/expr/records";
import type { Expression, ObjectLiteral } from "../../hcl/ast";
import { keyText } from "../../hcl/quote";
import { isEmptyLiteral, stepBase, unwrap } from "../../hcl/walk";
import { prose } from "../../base/prose";
import { isSequenceType } from "../../values/type";
import type { Declaration, Module } from "../../project/module";
import type { Proposal } from "../../rules/support/rule";
import { only } from "../../base/collections";
import { replace } from "../support/edits";
import type { Evidence } from "../../eval/result";
import { localAt, writtenCollection } from "../support/loops";
import { branchesOf, callTo, keysAreRead, moduleOf, referencesTo, soleConsumers } from "../../project/queries";
import { ElementUses } from "./element-uses";
import { idMap, type Rekeying } from "./id-map";
import { rekeyFor, rekeyMerged } from "./static-for";
import { loopInput, retypedInput } from "./static-input";
import { staticNames } from "./static-names";

/** Ways to give a loop over ids keys that Terraform knows at plan. */
export function staticKeyFixes(fault: Fault<"header">, evidence: Evidence): (Proposal | undefined)[] {
  const { origin } = fault.collection;
  if (origin && callTo("try", origin)) return [lookUpInstead(origin, evidence)];
  // Each way keeps an instance for each id. They differ only in how steady their keys are.
  const ways = [...atTheCaller(fault, evidence), ...inTheModule(fault, evidence)];
  return ways.map((way, rank) => ({ ...way, isFallback: rank > 0 }));
}

/** Offers each way, unless other code depends on what the blocks' keys are. */
function rekeyed(
  consumers: readonly Declaration[] | undefined,
  module: Module,
  ways: (uses: ElementUses) => readonly (Rekeying | undefined)[],
): Proposal[] {
  const uses = consumers && ElementUses.of(consumers, module);
  if (!uses || consumers.some((consumer) => keysAreRead(consumer, module))) return [];
  const title = prose`Key by what is static, and keep the unknown in the value`;
  return ways(uses).flatMap((way) => (way ? [{ kind: "guess", title, ...way, rekeys: consumers }] : []));
}

/** In a set, the key was the member. */
function readingMembers(way: Rekeying | undefined, { keys }: ElementUses): Rekeying | undefined {
  return way && { ...way, edits: [...way.edits, ...keys.map((use) => replace(use, "each.value"))] };
}

function inTheModule({ collection, header, scope, refusal }: Fault<"header">, evidence: Evidence): Proposal[] {
  const module = moduleOf(scope);
  const written = writtenCollection(header.value, module);
  if (refusal === "type" || branchesOf(written).some((branch) => callTo("toset", branch))) {
    return rekeyed(soleConsumers(written, module), module, (uses) =>
      [atTheList(written, module, evidence), idMap(written, module, evidence)].map((way) => readingMembers(way, uses)),
    );
  }
  const switched =
    written.kind === "conditional" ? only(branchesOf(written).filter((branch) => !isEmptyLiteral(branch))) : undefined;
  const map = switched ?? collection.origin;
  const consumers = map && soleConsumers(switched ? written : map, module);
  return rekeyed(consumers, module, (uses) => [rekeyMap(map, uses, module, evidence)]);
}

/** In `toset(local.ids)`, the local may still know the names. It can become the map if nothing else reads it. */
function atTheList(set: Expression, module: Module, evidence: Evidence): Rekeying | undefined {
  const [reference] = callTo("toset", set)?.args ?? [];
  const list = reference && localAt(reference, module);
  if (!reference || !list || referencesTo(evidence.text(reference), module).length > 1) return undefined;
  const way = idMap(list, module, evidence);
  return way && !way.effect ? { edits: [...way.edits, replace(set, evidence.text(reference))] } : undefined;
}

function atTheCaller({ header, scope }: Fault<"header">, evidence: Evidence): Proposal[] {
  const input = loopInput(header.value, scope);
  if (!input) return [];
  const { source, module: caller } = input.argument;
  const variable = scope.cell.module.cells.get(input.address)?.value;
  const isMap = variable !== undefined && !isSequenceType(variable.type);
  return rekeyed(input.consumers, moduleOf(scope), (uses) => {
    if (!isMap) return retypedInput(input, scope, evidence).map((way) => readingMembers(way, uses));
    // To carry the old key, the variable's type would need an attribute that only its author can name.
    return uses.keys.length === 0 ? [rekeyMap(source.expr, uses, caller.module, evidence)] : [];
  });
}

function rekeyMap(
  map: Expression | undefined,
  uses: ElementUses,
  module: Module,
  evidence: Evidence,
): Rekeying | undefined {
  if (map?.kind === "object") return rekeyLiteral(map, uses, module, evidence);
  const [merged] = callTo("merge", map)?.args ?? [];
  if (merged?.kind === "for" && merged.value.kind === "for") return rekeyMerged(merged, merged.value, uses, evidence);
  return map?.kind === "for" ? rekeyFor(map, uses, evidence) : undefined;
}

function rekeyLiteral(
  { items }: ObjectLiteral,
  uses: ElementUses,
  module: Module,
  evidence: Evidence,
): Rekeying | undefined {
  const names = staticNames(
    items.map(({ key }) => key),
    module,
    evidence,
  );
  if (!names) return undefined;
  const carriers = items.map(({ key, value }) => ({ value, fields: [evidence.text(unwrap(key))] }));
  const keys = items.flatMap(({ key }, i) => (key.kind === "literal" ? [] : [replace(key, keyText(names[i] ?? ""))]));
  return { edits: [...keys, ...uses.carryKey(carriers, evidence)] };
}

/** `try(a.b, {})` loses the keys of a map that holds an unknown, and `lookup(a, "b", {})` does not. */
function lookUpInstead(expr: Expression, evidence: Evidence): Proposal | undefined {
  const [path, fallback, more] = callTo("try", expr)?.args ?? [];
  if (path?.kind !== "attribute" || !fallback || more || !stepBase(path.object)) return undefined;
  const text = `lookup(${evidence.text(path.object)}, "${path.name}", ${evidence.text(fallback)})`;
  return {
    kind: "mechanical",
    title: prose`Use ${"lookup()"}, which keeps the keys`,
    edits: [replace(expr, text)],
    effect: prose`Only a missing ${path.name} falls back to the default now.`,
  };
}
