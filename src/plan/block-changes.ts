import type { Address } from "../addresses/address";
import { groupBy } from "../base/collections";
import type { Run } from "../eval";
import type { Action, InstanceChange } from "../report/report";
import { isComplete } from "./change";
import { differenceOf } from "./difference";
import { insideOf, isForOtherCallers, shownAddress, type Entry } from "./entries";

/** The difference as a plan lists it, by block. A module that we see into is listed by its resources. */
export function changesByBlock(base: Run | undefined, head: Run): Map<Address, InstanceChange[]> {
  if (!isComplete(head) || (base && !isComplete(base))) return new Map();
  const { lost, removed, forgotten, kept, imported, created } = differenceOf(base, head);
  const all = (action: Action, entries: readonly Entry[]): Listed[] => entries.map((entry) => ({ action, entry }));
  const listed: Listed[] = [
    ...all("destroy", [...lost, ...removed]),
    ...all("forget", forgotten),
    ...[...kept]
      .filter(([old, now]) => old.address !== now.address)
      .map(([old, entry]): Listed => ({ action: "move", entry, old })),
    ...all("import", imported),
    ...all("add", created),
  ];
  const groups = groupBy(
    listed.filter(({ entry, old = entry }) => !(insideOf(entry) && insideOf(old)) && !isForOtherCallers(entry)),
    ({ entry }) => entry.address.block,
  );
  return new Map([...groups].map(([block, group]) => [block, group.map(described)]));
}

interface Listed {
  readonly action: Action;
  readonly entry: Entry;
  readonly old?: Entry;
}

function described({ action, entry, old }: Listed): InstanceChange {
  const isCertain = entry.presence === "certain" && (old ?? entry).presence === "certain";
  return {
    action,
    address: shownAddress(entry),
    ...(old && { from: shownAddress(old) }),
    ...(entry.address.mode === "module" ? { lacks: "contents" } : !isCertain && { lacks: "keys" }),
  };
}
