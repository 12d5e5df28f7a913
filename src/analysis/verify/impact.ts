import type { Address } from "../../addresses/address";
import { distinct } from "../../base/collections";
import { calledModule, hasNoInstances, type ExpandedBlock, type Run } from "../../eval";
import { hasUnseenInstances, isComplete, isSettled, resourcesIn, type BlockChange } from "../../plan/change";
import { blocksOf, entriesIn } from "../../plan/entries";
import { compareInstances } from "../../plan/match/compare";
import { isFailing, kindOf } from "../../plan/match/signature";
import type { Declaration } from "../../project/module";
import type { Proposal } from "../../repair/proposal";
import type { Baseline } from "../change/baseline";
import { siteOf, type TargetDiagnostic } from "../check/diagnostics";
import { gathered, placeInRoot, placeMoves, writableMoves, type PlacedMove } from "./moved-blocks";
import { haveSameInstances } from "./same-values";
import type { FixTrial } from "./trial";

/** What a fix does to the instances that could already exist. */
export interface Impact {
  /** The `moved` blocks that keep them. */
  readonly moves: readonly PlacedMove[];
  /** Those that get a new address which no `moved` block can give them. */
  readonly destroys: readonly Address[];
  /** Those that have no successor. */
  readonly removes: readonly Address[];
  /** Those that live on with other arguments. */
  readonly alters: readonly Address[];
  /** It changes keys, and nothing shows which keys are deployed. */
  readonly isBlind: boolean;
  /** It leaves a block that failed with no instances, where the base has some, or with no base may have. */
  readonly empties: boolean;
}

/** What a fix does to one block. `moved` are the instances that `moves` keep, and that go if those cannot be written. */
type BlockImpact = Partial<
  Impact & { readonly moved: readonly Address[]; readonly movesInRoot: readonly PlacedMove[] }
>;

interface FixFacts {
  /** The blocks to which it means to give other keys. */
  readonly rekeyed: readonly Declaration[];
  readonly hasBase: boolean;
  /** Its finding stops the plan. */
  readonly mendsError: boolean;
  /** Its finding comes of comparing with the base, so the lost instances have been looked for already. */
  readonly mendsDestruction: boolean;
}

/** With no base, whatever plans in the head is taken to be deployed as it is. */
export function impactOf(
  { rekeys: rekeyed = [] }: Proposal,
  diagnostic: TargetDiagnostic,
  { targets, unchanged }: FixTrial,
  baseline: Baseline | undefined,
): Impact {
  const fix: FixFacts = {
    rekeyed,
    hasBase: baseline !== undefined,
    // The configuration may have changed the finding's own severity.
    mendsError: targets.some(({ unfixed }) =>
      unfixed.diagnostics.some((each) => each.severity === "error" && siteOf(each) === siteOf(diagnostic)),
    ),
    mendsDestruction: diagnostic.rule.reportsDestruction === true,
  };
  // No move has to suit an example, but where a module has nothing else, its examples stand for its callers.
  const hasStates = [...targets.map(({ target }) => target), ...unchanged].some(
    ({ deployment }) => deployment?.holdsState,
  );
  const deployments = targets
    .filter(({ target: { deployment, key } }) =>
      // Behind a call whose keys we lack, only the pass with types shows a renamed block.
      deployment ? deployment.holdsState || !hasStates : fix.mendsDestruction && key === diagnostic.of.key,
    )
    .map(({ base, unfixed, fixed: { run } }) => {
      // A deployment that the change adds has no base.
      const deployed = baseline ? base : unfixed.run;
      const isUnread = deployed !== undefined && !isComplete(deployed);
      return {
        run,
        head: unfixed.run,
        isUnread,
        changes: deployed && !isUnread ? compareInstances(deployed, run) : [],
      };
    });
  const blocks = deployments.flatMap(({ run, head, changes }): BlockImpact[] => {
    const heads = blocksOf(head);
    return [
      { destroys: possibleSuccessors(changes, run, fix).map(({ address }) => address) },
      ...changes.flatMap((change) => impactOn(change, heads, fix)),
    ];
  });

  const all = (list: "destroys" | "moved" | "removes" | "alters"): Address[] =>
    blocks.flatMap((each) => each[list] ?? []);
  const writable = (list: "moves" | "movesInRoot"): PlacedMove[] | undefined => {
    const placed = blocks.flatMap((each) => each[list] ?? []);
    return writableMoves(fix.mendsDestruction ? gathered(placed) : placed, deployments);
  };
  // A move in a shared module may suit one caller and not another. Each root can then have its own, but
  // moves in an example would help none of the callers that it stands for.
  const inRoots = (): PlacedMove[] | undefined => (hasStates ? writable("movesInRoot") : undefined);
  const moves = all("destroys").length === 0 ? (writable("moves") ?? inRoots()) : undefined;
  const lacksBase = !baseline || deployments.some(({ isUnread }) => isUnread);
  return {
    moves: moves ?? [],
    destroys: moves ? [] : distinct([...all("destroys"), ...all("moved")]),
    removes: all("removes"),
    alters: all("alters"),
    isBlind: !moves?.length && ((lacksBase && rekeyed.length > 0) || blocks.some(({ isBlind }) => isBlind)),
    empties: blocks.some(({ empties }) => empties),
  };
}

/** A block that is gone, and whose keys we lack, may live on as a re-keyed one that has no other predecessor. */
function possibleSuccessors(changes: readonly BlockChange[], fixed: Run, fix: FixFacts): ExpandedBlock[] {
  const gone = changes.filter(({ before, after }) => !after && hasUnseenInstances(before));
  if (gone.length === 0 || fix.mendsDestruction) return [];
  const kinds = new Set(gone.map(({ before }) => kindOf(before)));
  const paired = new Set(changes.map(({ after }) => after));
  return fixed.blocks.filter((block) => isAmong(fix.rekeyed, block) && !paired.has(block) && kinds.has(kindOf(block)));
}

/** Sets three states of a block side by side: `before` is deployed, `head` lacks the fix, and `after` has it. */
function impactOn(change: BlockChange, heads: ReadonlyMap<Address, ExpandedBlock>, fix: FixFacts): BlockImpact[] {
  const { before, after, site } = change;
  if (!after || !site) return [];
  const altered = change.altered();
  const head = heads.get(after.address);
  const mayExist = !fix.hasBase || before.instances.length > 0;
  // Keys that the fix leaves as the head has them are the change's doing, and have a finding of their own.
  const decidesKeys =
    isRekeyedBy(fix, change) || !head || keysOf(head) !== keysOf(after) || (isFailing(head) && !isFailing(after));
  const isAltered = altered.length > 0 && (decidesKeys || !haveSameInstances(head, after));
  // With no base, a block that cannot plan says nothing about what is deployed.
  const showsDeployed = fix.hasBase || !isFailing(before);
  const showsKeys = showsDeployed && (fix.hasBase || !fix.mendsError || before.instances.length > 0);
  return [
    {
      destroys: hidesRekeyedBlock(before, fix) ? [after.address] : [],
      alters: isAltered && showsDeployed ? altered.map(({ address }) => address) : [],
      empties: mayExist && head !== undefined && isFailing(head) && hasNoInstances(after),
    },
    decidesKeys && showsKeys ? impactOfNewKeys(change, after, site, fix) : {},
  ];
}

/** A fix for churn names the call that instances move into, and leaves what is in doubt there to another finding. */
function isRekeyedBy({ rekeyed, mendsDestruction }: FixFacts, change: BlockChange): boolean {
  const { after, site } = change;
  if (!after || !site) return false;
  return mendsDestruction && site !== after ? isAmong(rekeyed, site) && isSettled(change) : isAmong(rekeyed, after);
}

function impactOfNewKeys(change: BlockChange, after: ExpandedBlock, site: ExpandedBlock, fix: FixFacts): BlockImpact {
  const { before, lost, gained, needed, blocked, ambiguous } = change;
  const isRekeyed = isRekeyedBy(fix, change);
  const keepsItsLoop = fix.mendsDestruction && needsNoKeysToMove(before, after);
  // `count = length(var.names)` becomes `for_each`, and no file gives `var.names`: there is no key to move.
  const losesUnseen = isRekeyed && !keepsItsLoop && hasUnseenInstances(before);
  const paired = new Set([...needed, ...blocked].map(({ instance }) => instance));
  const unpaired = lost.filter((instance) => !paired.has(instance));
  // Under new keys, an instance that we cannot find may be there still.
  const mayLiveOn = isRekeyed && gained.length > needed.length && !fix.mendsDestruction;
  const recreated = [...(mayLiveOn ? unpaired : ambiguous), ...blocked.map(({ instance }) => instance)];
  return {
    destroys: [...(losesUnseen ? [after.address] : []), ...recreated.flatMap(resourcesIn)],
    removes: mayLiveOn ? [] : unpaired.filter((each) => !ambiguous.includes(each)).flatMap(resourcesIn),
    moves: placeMoves(change, site),
    movesInRoot: placeInRoot(change, site),
    moved: needed.flatMap(({ instance }) => resourcesIn(instance)),
    isBlind: isRekeyed && !losesUnseen && before.instances.length === 0 && isFailing(before),
  };
}

/** A module call whose keys we lack has instances of the re-keyed block that we cannot name. */
function hidesRekeyedBlock(call: ExpandedBlock, { rekeyed, hasBase, mendsError }: FixFacts): boolean {
  const isUnseen =
    call.declaration.mode === "module" && call.expansion.outcome !== "expanded" && hasUnseenInstances(call);
  const called = isUnseen && (hasBase || !mendsError) ? calledModule(call) : undefined;
  return [...(called ? call.module.run.project.closure(called) : [])].some(({ files, declarations }) =>
    rekeyed.some(({ address, block }) => declarations.has(address) && files.includes(block.range.path)),
  );
}

/** The declarations may come from another revision than the block. */
export function isAmong(declarations: readonly Declaration[], { declaration }: ExpandedBlock): boolean {
  return declarations.some(
    ({ address, block }) => address === declaration.address && block.range.path === declaration.block.range.path,
  );
}

/** A switch has one key, and a block that moves whole or keeps its loop has the keys that it had. */
function needsNoKeysToMove(before: ExpandedBlock, after: ExpandedBlock): boolean {
  return (
    entriesIn(before).every(({ presence }) => presence !== "unkeyed") ||
    before.address.withoutKeys !== after.address.withoutKeys ||
    loopText(before) === loopText(after)
  );
}

function loopText({ declaration: { loop }, module }: ExpandedBlock): string | undefined {
  return loop && `${loop.name} ${module.run.textOf(loop.value.range)}`;
}

/** Whether two fixes for one finding come to the same instances, with the same arguments. */
export function giveSameInstances(one: FixTrial, other: FixTrial): boolean {
  return agreesWith(one, other) && agreesWith(other, one);
}

function agreesWith(one: FixTrial, other: FixTrial): boolean {
  const runs = new Map(other.targets.map(({ target, fixed }) => [target.key, fixed.run]));
  return one.targets.every(({ target, unfixed, fixed }) => {
    const run = runs.get(target.key);
    if (!run || !target.deployment) return true;
    // What the other fix does not reach stays as it is.
    const blocks = new Map([...unfixed.run.blocks, ...run.blocks].map((block) => [block.address, block]));
    return fixed.run.blocks.every((block) => {
      const twin = blocks.get(block.address);
      // The inputs of a module that we see into count only for what they make of its resources.
      const isSeenInto = block.instances.some(({ child }) => child);
      return twin !== undefined && keysOf(block) === keysOf(twin) && (isSeenInto || haveSameInstances(block, twin));
    });
  });
}

function keysOf({ expansion, instances }: ExpandedBlock): string {
  return JSON.stringify([expansion.outcome, instances.map(({ key }) => key)]);
}
