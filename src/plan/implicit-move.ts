import type { ExpandedBlock } from "../eval";
import { addressOf } from "./change";
import { withoutKeys, withoutLastKey, type Move, type Moves } from "./moves";

/** Terraform itself moves a resource, but not a module, when `count` is added or removed and nothing is renamed. */
export function implicitMove(before: ExpandedBlock, after: ExpandedBlock, written: Moves): Move | undefined {
  const block = addressOf(after);
  const kinds = [before, after].map(({ declaration }) => declaration.loop?.name ?? "none").join(" to ");
  const isToggled = after.declaration.mode === "managed" && ["none to count", "count to none"].includes(kinds);
  if (!isToggled || withoutKeys(addressOf(before)) !== withoutKeys(block)) return undefined;
  if (written.moves.some(({ from, to }) => [from, to].map(withoutLastKey).includes(block))) return undefined;
  return after.declaration.loop ? { from: block, to: `${block}[0]` } : { from: `${block}[0]`, to: block };
}
