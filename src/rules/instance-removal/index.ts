import { distinct, groupBy, type Group } from "../../base/collections";
import { listOf, prose } from "../../base/prose";
import type { Range } from "../../base/range";
import type { ExpandedBlock, ModuleInstance, Run } from "../../eval";
import type { Block } from "../../hcl/ast";
import { removedInstances, type Removal } from "../../plan/match/compare";
import { isFailing } from "../../plan/match/signature";
import { opaque } from "../../values/value";
import type { RuleContext } from "../support/context";
import type { Diagnostic, Part, Rule } from "../support/rule";
import { keySource } from "../support/wording";
import { dataIn, holdsData, messageFor } from "./messages";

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
  const message = isFailing(after) ? undefined : messageFor(removals);
  if (!cell || !message) return undefined;
  const { loop, block } = after.declaration;
  return {
    severity: "warning",
    at: loop?.range ?? block.labelsRange,
    cell,
    argument: "",
    part: new LostKeys(removals, after),
    related: keySource(after),
    hint: prose`If that is meant, save what it holds first. If only its key was meant to change, add a ${"moved"} block.`,
    ...message,
  };
}

/** The loops of one module that lose the same key lose it for one reason. */
class LostKeys implements Part {
  readonly links: readonly string[];

  constructor(
    private readonly removals: Group<Removal>,
    { module: { module } }: ExpandedBlock,
  ) {
    const keys = distinct(removals.map(({ outermost }) => outermost.instance.key));
    this.links = keys.flatMap((key) => (typeof key === "string" ? `lost ${module.directory} ${key}` : []));
  }

  together(others: readonly LostKeys[]): Partial<Diagnostic> {
    return messageFor([...this.removals, ...others.flatMap(({ removals }) => removals)]) ?? {};
  }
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
  const left = module.files.includes(path) ? blocksIn(path, run) : [];
  const earlier = blocksIn(path, before.run).filter(({ range }) => range.start < start);
  const headers = new Set(earlier.map(({ labelsRange }) => before.run.textOf(labelsRange)));
  const next = left.find(({ labelsRange }) => !headers.has(run.textOf(labelsRange)));
  const end = left.at(-1)?.range.end;
  if (next || end === undefined) return (next ?? module.files.flatMap((file) => blocksIn(file, run))[0])?.labelsRange;
  return { path, start: end - 1, end };
}

function blocksIn(path: string, { project }: Run): readonly Block[] {
  const parsed = project.loader.parse(path);
  return parsed?.kind === "body" ? parsed.blocks : [];
}
