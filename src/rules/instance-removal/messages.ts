import { distinct, groupBy, type Group } from "../../base/collections";
import { listOf, prose, type Prose } from "../../base/prose";
import type { Instance } from "../../eval";
import { shownAddress } from "../../plan/entries";
import type { Removal } from "../../plan/match/compare";
import { isDownloaded } from "../../project/packages";
import type { Diagnostic } from "../support/rule";
import { plural, type Message } from "../support/wording";
import { dataHeldBy } from "./data-types";
import { droppedByCode } from "./dropped-elements";

/** The gravest reason to speak of what some loops lose. Undefined if there is none. */
export function messageFor(removals: Group<Removal>): Message | undefined {
  return protectedIn(removals) ?? droppedIn(removals) ?? dataIn(removals);
}

export const holdsData = ({ entry }: Removal): boolean => dataHeldBy(entry.address.type) !== undefined;

function protectedIn(all: Group<Removal>): Message | undefined {
  const removals = all.filter(({ protector, entry }) => protector && entry.presence === "certain");
  const protector = removals[0]?.protector;
  if (!protector) return undefined;
  const { labelsRange } = protector.block;
  return {
    ...destroying(removals),
    severity: "error",
    headline: prose`This change destroys ${plural(removals.length, "instance")} that ${"prevent_destroy"} protects`,
    detail: prose`The code no longer yields ${listed(removals)}, so the plan fails with "Instance cannot be destroyed".`,
    hint: prose`Put back what is gone. To destroy it, take ${"prevent_destroy"} off for one apply. To keep the object outside Terraform, run ${"terraform state rm"} first.`,
    ...(!isDownloaded(labelsRange.path) &&
      protector !== all[0].after?.declaration && {
        related: [{ at: labelsRange, message: prose`this block has ${"prevent_destroy"}` }],
      }),
  };
}

function droppedIn(all: Group<Removal>): Message | undefined {
  const dropped = new Set<Instance>();
  for (const [before, group] of groupBy(all, ({ outermost }) => outermost.block)) {
    const [{ after }] = group;
    const lost = distinct(group.map(({ outermost }) => outermost.instance));
    for (const instance of after ? droppedByCode(lost, before, after) : []) dropped.add(instance);
  }
  if (dropped.size === 0) return undefined;
  const removals = all.filter((each) => dropped.has(each.outermost.instance) || holdsData(each));
  const keys = [...dropped].map(({ address }) => address.text);
  const loops = listOf(distinct(removals.flatMap(({ after }) => after?.declaration.address ?? [])), 3);
  const isSame = removals.length === keys.length && removals.every(({ entry }) => dropped.has(entry.instance));
  const [elements, them] = dropped.size === 1 ? [["element is"], ["it"]] : [["elements are"], ["them"]];
  return {
    ...destroying(removals),
    headline: prose`This change destroys ${plural(dropped.size, "instance")} of ${loops} that the data still lists`,
    detail: prose`The ${elements} still there, but the changed code no longer yields ${them}. Terraform destroys ${listed(removals)}${isSame ? [] : prose`, with ${listOf(keys, 3)}`}.${lossIn(removals)}`,
    hint: prose`Check the filter, and what the loop reads. If the removal is meant, take ${them} out of the data too.`,
  };
}

export function dataIn(all: Group<Removal>): Message | undefined {
  const removals = all.filter(holdsData);
  const [first] = removals;
  if (!first) return undefined;
  const isCertain = removals.every(({ entry }) => entry.presence === "certain");
  const what =
    removals.length === 1
      ? prose`${shownAddress(first.entry)}, which holds`
      : prose`${plural(removals.length, "resource")} that hold`;
  return {
    ...destroying(removals),
    headline: prose`This change destroys ${what} data`,
    detail: prose`${removals.length > 1 ? prose`Terraform destroys ${listed(removals)}` : ["Terraform destroys it, with no error"]}${isCertain ? [] : [", wherever it is deployed"]}.${lossIn(removals)}`,
  };
}

function lossIn(removals: readonly Removal[]): Prose {
  const [noun, another] = distinct(removals.flatMap(({ entry }) => dataHeldBy(entry.address.type) ?? []));
  if (!noun) return [];
  return [
    another
      ? " Their data does not come back with the code."
      : ` A new ${noun} does not bring back what the old one held.`,
  ];
}

function listed(removals: readonly Removal[], most?: number): Prose {
  return listOf(
    removals.map(({ entry }) => shownAddress(entry)),
    most,
  );
}

function destroying(removals: readonly Removal[]): Pick<Diagnostic, "brief" | "occurrences"> {
  return {
    brief: prose`it destroys ${listed(removals, 4)}`,
    occurrences: removals.map(({ entry }) => entry.address.text),
  };
}
