import { prose } from "../../base/prose";
import { moduleOf, type Fact } from "../../eval";
import { mentions } from "../../hcl/queries";
import { unwrap } from "../../hcl/walk";
import { keyConsumers, keysAreData } from "../../project/loop-queries";
import { before, freshName, interpolated, replace } from "../../repair/edits";
import { keyFor } from "../../repair/keys/key-attributes";
import type { Proposal } from "../../repair/proposal";
import type { RuleContext } from "../support/context";

/** In `merge([for parent ... : { for child ... }]...)`, puts the parent's name before each child's key. */
export function addOuterKey({ call, scope }: Fact<"call">, context: RuleContext): Proposal | undefined {
  const module = moduleOf(scope);
  const [outer] = call.args;
  const inner = outer?.kind === "for" && outer.value.kind === "for" ? outer.value : undefined;
  const rounds = context.facts("for").find((fact) => fact.loop === outer && fact.scope.cell === scope.cell);
  const rekeys = keyConsumers(call, module);
  if (!inner?.key || !rounds || !rekeys || keysAreData(rekeys, module)) return undefined;
  const { keyName, valueName } = rounds.loop;
  // Entries that do not record their parent may be layers of overrides, of which the last is meant to win.
  if (!mentions(inner.value, keyName?.name, valueName.name)) return undefined;

  const sources = rounds.items.map(({ source }) => source);
  const isOverMap = rounds.collection.kind === "mapping";
  const parent = isOverMap
    ? (keyName?.name ?? freshName(`${valueName.name}_key`, inner))
    : sources[0] && keyFor(valueName.name, sources, sources[0].type);
  if (!parent || parent.startsWith('"')) return undefined;
  return {
    kind: "guess",
    title: prose`Add the parent to each key`,
    edits: [
      ...(isOverMap && !keyName ? [before(valueName, `${parent}, `)] : []),
      replace(inner.key, `"\${${parent}}-${interpolated(unwrap(inner.key), context)}"`),
    ],
    effect: prose`The entries that were dropped get their instances.`,
    rekeys,
  };
}
