import { only } from "../../base/collections";
import { prose } from "../../base/prose";
import { moduleOf, type Evaluation, type Fault } from "../../eval";
import type { Expression, ObjectLiteral } from "../../hcl/ast";
import { firstArgument } from "../../hcl/patterns";
import { branchesOf, callTo } from "../../hcl/queries";
import { keyText } from "../../hcl/quote";
import { isEmptyLiteral, unwrap } from "../../hcl/walk";
import { keysAreRead, localAt, soleConsumers, writtenCollection } from "../../project/loop-queries";
import type { Declaration, Module } from "../../project/module";
import { referencesTo } from "../../project/queries";
import { isSequenceType } from "../../values/type";
import { replace } from "../edits";
import { ElementUses } from "../keys/element-uses";
import type { Proposal } from "../proposal";
import { rekeyFor } from "./for-expressions";
import { idMap, type Rekeying } from "./id-lists";
import { staticNames } from "./id-names";
import { loopInput, retypedInput } from "./module-inputs";

/** Ways to give a loop over ids keys that Terraform knows at plan. */
export function staticKeyFixes(fault: Fault<"loop-argument">, evaluation: Evaluation): Proposal[] {
  if (callTo("try", fault.collection.origin)) return [];
  // Each way keeps an instance for each id. They differ only in how steady their keys are.
  const ways = [...atTheCaller(fault, evaluation), ...inTheModule(fault, evaluation)];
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

function inTheModule(
  { collection, loopArgument, scope, refusal }: Fault<"loop-argument">,
  evaluation: Evaluation,
): Proposal[] {
  const module = moduleOf(scope);
  const written = writtenCollection(loopArgument.value, module);
  if (refusal === "type" || branchesOf(written).some((branch) => callTo("toset", branch))) {
    return rekeyed(soleConsumers(written, module), module, (uses) =>
      [atTheList(written, module, evaluation), idMap(written, module, evaluation)].map((way) =>
        readingMembers(way, uses),
      ),
    );
  }
  const switched =
    written.kind === "conditional" ? only(branchesOf(written).filter((branch) => !isEmptyLiteral(branch))) : undefined;
  const map = switched ?? collection.origin;
  const consumers = map && soleConsumers(switched ? written : map, module);
  return rekeyed(consumers, module, (uses) => [rekeyMap(map, uses, module, evaluation)]);
}

/** In `toset(local.ids)`, the local may still know the names. It can become the map if nothing else reads it. */
function atTheList(set: Expression, module: Module, evaluation: Evaluation): Rekeying | undefined {
  const reference = firstArgument("toset", set);
  const list = reference && localAt(reference, module);
  if (!reference || !list || referencesTo(evaluation.text(reference), module).length > 1) return undefined;
  const way = idMap(list, module, evaluation);
  return way && !way.effect ? { edits: [...way.edits, replace(set, evaluation.text(reference))] } : undefined;
}

function atTheCaller({ loopArgument, scope }: Fault<"loop-argument">, evaluation: Evaluation): Proposal[] {
  const input = loopInput(loopArgument.value, scope);
  if (!input) return [];
  const { source, instance: caller } = input.argument;
  const variable = scope.cell.instance.cells.get(input.address)?.value;
  const isMap = variable !== undefined && !isSequenceType(variable.type);
  return rekeyed(input.consumers, moduleOf(scope), (uses) => {
    if (!isMap) return retypedInput(input, scope, evaluation).map((way) => readingMembers(way, uses));
    // To carry the old key, the variable's type would need an attribute that only its author can name.
    return uses.keys.length === 0 ? [rekeyMap(source.expr, uses, caller.module, evaluation)] : [];
  });
}

function rekeyMap(
  map: Expression | undefined,
  uses: ElementUses,
  module: Module,
  evaluation: Evaluation,
): Rekeying | undefined {
  if (map?.kind === "object") return rekeyLiteral(map, uses, module, evaluation);
  const merged = firstArgument("merge", map);
  const loop = merged?.kind === "for" ? merged.value : map;
  return loop?.kind === "for" ? rekeyFor(loop, uses, evaluation) : undefined;
}

function rekeyLiteral(
  { items }: ObjectLiteral,
  uses: ElementUses,
  module: Module,
  evaluation: Evaluation,
): Rekeying | undefined {
  const written = items.map(({ key }) => key);
  const names = staticNames(written, module, evaluation);
  if (!names) return undefined;
  const carriers = items.map(({ key, value }) => ({ value, fields: [evaluation.text(unwrap(key))] }));
  const keys = items.flatMap(({ key }, i) => (key.kind === "literal" ? [] : [replace(key, keyText(names[i] ?? ""))]));
  return { edits: [...keys, ...uses.carryKey(carriers, evaluation)] };
}
