import type { Address } from "../../addresses/address";
import { distinct } from "../../base/collections";
import { calledModule, hasNoInstances, type ExpandedBlock, type Instance, type Run } from "../../eval";
import { hasUnseenInstances, resourcesIn, type BlockChange } from "../../plan/change";
import { compareInstances } from "../../plan/match/compare";
import { haveSameArguments, isFailing, signatureOf } from "../../plan/match/signature";
import { kindOf } from "../../plan/match/successors";
import type { Declaration } from "../../project/module";
import type { Proposal } from "../../repair/proposal";
import type { Baseline } from "../change/baseline";
import { siteOf, type TargetDiagnostic } from "../check/diagnostics";
import { placeMoves, writableMoves, type Deployment, type PlacedMove } from "./moved-blocks";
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

/** With no base, whatever plans in the head is taken to be deployed as it is. */
export function impactOf(
  proposal: Proposal,
  diagnostic: TargetDiagnostic,
  trial: FixTrial,
  baseline: Baseline | undefined,
): Impact {
  // The configuration may have changed the finding's own severity.
  const isFault = trial.targets.some(({ unfixed }) =>
    unfixed.diagnostics.some((each) => each.severity === "error" && siteOf(each) === siteOf(diagnostic)),
  );
  const tally = new Tally(proposal.rekeys ?? [], {
    hasBase: baseline !== undefined,
    isFault,
    isChurn: diagnostic.rule.reportsDestruction === true,
  });
  for (const { target, base, unfixed, fixed } of trial.targets) {
    if (target.environment) tally.add(baseline ? base : unfixed.run, unfixed.run, fixed.run);
  }
  return tally.result();
}

interface Occasion {
  readonly hasBase: boolean;
  /** The finding stops the plan. */
  readonly isFault: boolean;
  readonly isChurn: boolean;
}

class Tally {
  private readonly deployments: Deployment[] = [];
  private readonly moves: PlacedMove[] = [];
  private readonly moved: Address[] = [];
  private readonly destroys: Address[] = [];
  private readonly removes: Address[] = [];
  private readonly alters: Address[] = [];
  private isBlind: boolean;
  private empties = false;

  constructor(
    private readonly rekeyed: readonly Declaration[],
    private readonly occasion: Occasion,
  ) {
    this.isBlind = !occasion.hasBase && rekeyed.length > 0;
  }

  /** `deployed` is absent for an environment that the change adds. */
  add(deployed: Run | undefined, unfixed: Run, fixed: Run): void {
    const isUnread = deployed?.limit ?? deployed?.modules.some(({ module }) => module.failures.length > 0);
    if (isUnread) this.isBlind ||= this.rekeyed.length > 0;
    const changes = deployed && !isUnread ? compareInstances(deployed, fixed) : [];
    this.deployments.push({ run: fixed, changes });
    const heads = new Map(unfixed.blocks.map((block) => [block.address, block]));
    this.destroys.push(...this.possibleSuccessors(changes, fixed).map(({ address }) => address));
    for (const change of changes) {
      const { before, after } = change;
      if (!after) continue;
      if (this.hidesRekeyedBlock(before)) this.destroys.push(after.address);
      const head = heads.get(after.address);
      const isRekeyed = isAmong(this.rekeyed, after);
      const mayExist = !this.occasion.hasBase || before.instances.length > 0;
      this.empties ||= mayExist && head !== undefined && isFailing(head) && hasNoInstances(after);
      // Keys that the fix leaves as the head has them are the change's doing, and `instance-churn` speaks of them.
      const decidesKeys =
        isRekeyed || !head || keysOf(head) !== keysOf(after) || (isFailing(head) && !isFailing(after));
      if (decidesKeys) this.addRekeying(change, after, isRekeyed);
      const isTouched = decidesKeys || !haveSameInstances(head, after);
      if (isTouched && (this.occasion.hasBase || !isFailing(before)))
        this.alters.push(...change.altered.map(({ address }) => address));
    }
  }

  result(): Impact {
    const moves = this.destroys.length === 0 ? writableMoves(this.moves, this.deployments) : undefined;
    return {
      moves: moves ?? [],
      destroys: moves ? [] : distinct([...this.destroys, ...this.moved]),
      removes: this.removes,
      alters: this.alters,
      isBlind: this.isBlind && !moves?.length,
      empties: this.empties,
    };
  }

  /** A block that is gone, and whose keys we lack, may live on as a re-keyed one that has no other predecessor. */
  private possibleSuccessors(changes: readonly BlockChange[], fixed: Run): ExpandedBlock[] {
    const gone = changes.filter(({ before, after }) => !after && hasUnseenInstances(before));
    if (gone.length === 0 || this.occasion.isChurn) return [];
    const kinds = new Set(gone.map(({ before }) => kindOf(before)));
    const paired = new Set(changes.map(({ after }) => after));
    return fixed.blocks.filter(
      (block) => isAmong(this.rekeyed, block) && !paired.has(block) && kinds.has(kindOf(block)),
    );
  }

  private addRekeying(change: BlockChange, after: ExpandedBlock, isRekeyed: boolean): void {
    const { before, lost, gained, needed, blocked, ambiguous, renaming } = change;
    // With no base, a block that cannot plan says nothing about what is deployed.
    if (!this.occasion.hasBase && (isFailing(before) || (this.occasion.isFault && before.instances.length === 0)))
      return;
    const keepsItsLoop = this.occasion.isChurn && (renaming !== undefined || loopText(before) === loopText(after));
    if (isRekeyed && !keepsItsLoop && hasUnseenInstances(before)) this.destroys.push(after.address);
    else if (isRekeyed && before.instances.length === 0 && isFailing(before)) this.isBlind = true;

    const paired = new Set([...needed, ...blocked].map(({ instance }) => instance));
    const unpaired = lost.filter((instance) => !paired.has(instance));
    // Under new keys, an instance that we cannot find may be there still. `instance-churn` has looked already.
    const mayLiveOn = isRekeyed && gained.length > needed.length && !this.occasion.isChurn;
    const [doomed, removed]: [readonly Instance[], Instance[]] = mayLiveOn
      ? [unpaired, []]
      : [ambiguous, unpaired.filter((each) => !ambiguous.includes(each))];
    this.destroys.push(...[...doomed, ...blocked.map(({ instance }) => instance)].flatMap(resourcesIn));
    this.removes.push(...removed.flatMap(resourcesIn));
    this.moves.push(...placeMoves(change, after));
    this.moved.push(...needed.flatMap(({ instance }) => resourcesIn(instance)));
  }

  /** A module call whose keys we lack has instances of the re-keyed block that we cannot name. */
  private hidesRekeyedBlock(call: ExpandedBlock): boolean {
    const isUnseen =
      call.declaration.mode === "module" && call.expansion.outcome !== "expanded" && hasUnseenInstances(call);
    const called = isUnseen && (this.occasion.hasBase || !this.occasion.isFault) ? calledModule(call) : undefined;
    return [...(called ? call.module.run.project.closure(called) : [])].some(({ files, declarations }) =>
      this.rekeyed.some(({ address, block }) => declarations.has(address) && files.includes(block.range.path)),
    );
  }
}

/** The declarations may come from another revision than the block. */
export function isAmong(declarations: readonly Declaration[], { declaration }: ExpandedBlock): boolean {
  return declarations.some(
    ({ address, block }) => address === declaration.address && block.range.path === declaration.block.range.path,
  );
}

function loopText({ declaration: { loop }, module }: ExpandedBlock): string | undefined {
  return loop && `${loop.name} ${module.run.textOf(loop.value.range)}`;
}

/** Whether two fixes for one finding come to the same instances, with the same arguments. */
export function giveSameInstances(one: FixTrial, other: FixTrial): boolean {
  const runs = new Map(other.targets.map(({ target, fixed }) => [target.key, fixed.run]));
  return one.targets.every(({ target, fixed }) => {
    const run = runs.get(target.key);
    if (!run || !target.environment) return true;
    const blocks = new Map(run.blocks.map((block) => [block.address, block]));
    return fixed.run.blocks.every((block) => {
      const twin = blocks.get(block.address);
      return twin !== undefined && keysOf(block) === keysOf(twin) && haveSameInstances(block, twin);
    });
  });
}

function keysOf({ expansion, instances }: ExpandedBlock): string {
  return JSON.stringify([expansion.outcome, instances.map(({ key }) => key)]);
}

/** For two blocks with the same keys. */
function haveSameInstances(a: ExpandedBlock, b: ExpandedBlock): boolean {
  return a.instances.every((instance, position) => {
    const other = b.instances[position];
    return other !== undefined && haveSameArguments(signatureOf(a, instance), signatureOf(b, other));
  });
}
