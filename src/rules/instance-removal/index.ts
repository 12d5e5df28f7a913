import { distinct, groupBy, type Group } from "../../base/collections";
import { listOf, prose, type Prose } from "../../base/prose";
import type { Range } from "../../base/range";
import type { ExpandedBlock, Instance, ModuleInstance } from "../../eval";
import { shownAddress } from "../../plan/entries";
import { removedInstances, type Removal } from "../../plan/match/compare";
import { isFailing } from "../../plan/match/signature";
import { isDownloaded } from "../../project/packages";
import { opaque } from "../../values/value";
import type { RuleContext } from "../support/context";
import type { Diagnostic, Rule } from "../support/rule";
import { keySource, plural, type Message } from "../support/wording";
import { dataHeldBy } from "./data-types";
import { droppedByCode } from "./dropped-elements";

export const instanceRemoval: Rule = {
  id: "instance-removal",
  usualSeverity: "warning",
  summary: "A change that destroys data, a protected instance, or instances that the data still lists",
  reportsDestruction: true,
  *check(context) {
    const { run, changes } = context;
    const base = changes.length > 0 && run.deployment?.holdsState ? context.base : undefined;
    const removals = base ? removedInstances(base, run) : [];
    // The blocks that are deleted from one file have one place, and so one finding.
    const placeOf = ({ after, outermost }: Removal): unknown =>
      after?.declaration ?? outermost.block.declaration.block.range.path;
    for (const group of groupBy(removals, placeOf).values()) {
      const [{ after }] = group;
      const diagnostic = after ? fromLoop(group, after, context) : fromDeletion(group);
      if (diagnostic) yield diagnostic;
    }
  },
};

function fromLoop(removals: Group<Removal>, after: ExpandedBlock, context: RuleContext): Diagnostic | undefined {
  const cell = context.cellOf(after);
  const message = isFailing(after) ? undefined : (protectedIn(removals) ?? droppedIn(removals) ?? dataIn(removals));
  if (!cell || !message) return undefined;
  const { loop, block } = after.declaration;
  return {
    severity: "warning",
    at: loop?.range ?? block.labelsRange,
    cell,
    argument: "",
    related: keySource(after),
    hint: prose`If that is meant, save what it holds first. If only its key was meant to change, add a ${"moved"} block.`,
    ...message,
  };
}

function fromDeletion(removals: Group<Removal>): Diagnostic | undefined {
  const first = removals.find(holdsData);
  const message = dataIn(removals);
  const at = first && placeOfDeletion(first.outermost.block, first.module);
  if (!message || !at) return undefined;
  const { address } = first.outermost.block.declaration;
  const blocks = distinct(removals.filter(holdsData).map(({ outermost }) => outermost.block.declaration.address));
  return {
    severity: "warning",
    at,
    cell: first.module.cell(
      `${address} deleted`,
      () => ({ kind: "resource", address, range: at }),
      () => opaque(),
    ),
    argument: "",
    subject: "deleted",
    ...message,
    detail: prose`The code no longer has ${listOf(blocks, 3)}. ${message.detail}`,
    hint: prose`If that is meant, say so with a ${"removed"} block, in which ${"destroy = false"} keeps the object. If it lives on elsewhere in the code, add a ${"moved"} block.`,
  };
}

/** The block that follows the gap, or else the nearest code that is left in the module. */
function placeOfDeletion(
  { declaration, module: before }: ExpandedBlock,
  { module, run }: ModuleInstance,
): Range | undefined {
  const { path, start } = declaration.block.range;
  const blocksIn = (file: string, { loader }: typeof run.project) => {
    const parsed = loader.parse(file);
    return parsed?.kind === "body" ? parsed.blocks : [];
  };
  const left = module.files.includes(path) ? blocksIn(path, run.project) : [];
  const earlier = blocksIn(path, before.run.project).filter(({ range }) => range.start < start);
  const headers = new Set(earlier.map(({ labelsRange }) => before.run.textOf(labelsRange)));
  const next = left.find(({ labelsRange }) => !headers.has(run.textOf(labelsRange)));
  const end = left.at(-1)?.range.end;
  if (next || end === undefined)
    return (next ?? module.files.flatMap((file) => blocksIn(file, run.project))[0])?.labelsRange;
  return { path, start: end - 1, end };
}

const holdsData = ({ entry }: Removal): boolean => dataHeldBy(entry.address.type) !== undefined;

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
  const loop = all[0].after?.declaration.address ?? "";
  const isSame = removals.length === keys.length && removals.every(({ entry }) => dropped.has(entry.instance));
  const [elements, them] = dropped.size === 1 ? [["element is"], ["it"]] : [["elements are"], ["them"]];
  return {
    ...destroying(removals),
    headline: prose`This change destroys ${plural(dropped.size, "instance")} of ${loop} that the data still lists`,
    detail: prose`The ${elements} still there, but the changed code no longer yields ${them}. Terraform destroys ${listed(removals)}${isSame ? [] : prose`, with ${listOf(keys, 3)}`}.${lossIn(removals)}`,
    hint: prose`Check the filter, and what the loop reads. If the removal is meant, take ${them} out of the data too.`,
  };
}

function dataIn(all: Group<Removal>): Message | undefined {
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
    detail: prose`Terraform destroys ${listed(removals)}${isCertain ? [] : [", wherever that is deployed"]}.${lossIn(removals)}`,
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
