import { groupBy, type Group } from "../../base/collections";
import { Evaluation, type Fault, type Run } from "../../eval";
import { isComplete, type BlockChange } from "../../plan/change";
import { compareInstances } from "../../plan/match/compare";
import { readsForVariable, readsWholeCollection } from "./loop-argument-reads";
import { isClaimedBy, type Rule, type RuleId } from "./rule";

/** What a rule reads: an evaluation, and how it differs from the same one at the base of a change. */
export class RuleContext extends Evaluation {
  readonly changes: readonly BlockChange[];
  readonly loopFaults: readonly Fault[];
  readonly otherFaults: readonly Fault[];
  private readonly faultsByRule = new Map<RuleId, readonly Fault[]>();

  constructor(
    run: Run,
    private readonly evaluateBase?: () => Run | undefined,
    /** Its instances stand for deployed ones. */
    isDeployed: boolean = run.pass === "values",
  ) {
    super(run);
    const base = isDeployed ? this.base : undefined;
    this.changes = base && [base, run].every(isComplete) ? compareInstances(base, run) : [];
    const own = run.log.faults.filter((fault) => this.isOwn(fault.scope));
    const byLoop = groupBy(
      own,
      (fault) =>
        fault.kind !== "condition" &&
        (this.involvesLoop(fault) || readsForVariable(fault) || readsWholeCollection(fault)),
    );
    this.loopFaults = byLoop.get(true) ?? [];
    this.otherFaults = byLoop.get(false) ?? [];
  }

  /** The same evaluation at the base of a change. Most passes with types never need theirs. */
  get base(): Run | undefined {
    return this.evaluateBase?.();
  }

  /** The faults of loops that a rule claims, grouped by the expression that fails. */
  faults<Kind extends Fault["kind"]>(rule: Rule<Kind>): Group<Fault<Kind>>[] {
    const claimed = this.faultsByRule.get(rule.id) ?? this.loopFaults.filter((fault) => isClaimedBy(rule, fault, this));
    this.faultsByRule.set(rule.id, claimed);
    return [...groupBy(claimed as readonly Fault<Kind>[], ({ expr }) => expr).values()];
  }
}
