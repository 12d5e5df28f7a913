import { groupBy, type Group } from "../../base/collections";
import { Evaluation, type Fault, type Run } from "../../eval";
import type { BlockChange } from "../../plan/change";
import { compareInstances } from "../../plan/match/compare";
import { ruleFor } from "./triage";

/** What a rule reads: an evaluation, and how it differs from the same one at the base of a change. */
export class RuleContext extends Evaluation {
  readonly changes: readonly BlockChange[];
  private readonly faultsByRule: Map<string, Group<Fault>>;

  constructor(
    run: Run,
    private readonly evaluateBase?: () => Run | undefined,
    /** Its instances stand for deployed ones. */
    isDeployed: boolean = run.pass === "values",
  ) {
    super(run);
    const base = isDeployed ? this.base : undefined;
    this.changes = base && [base, run].every(isComplete) ? compareInstances(base, run) : [];
    const faults = run.log.faults.filter((fault) => this.isOwn(fault.scope) && this.involvesLoop(fault));
    this.faultsByRule = groupBy(faults, (fault) => ruleFor(fault, this));
  }

  /** The same evaluation at the base of a change. Most passes with types never need theirs. */
  get base(): Run | undefined {
    return this.evaluateBase?.();
  }

  /** The faults that belong to a rule, grouped by the expression that fails. */
  faults(rule: string): Group<Fault>[] {
    return [...groupBy(this.faultsByRule.get(rule) ?? [], ({ expr }) => expr).values()];
  }
}

/** What a run could not read would look like something that the change removed. */
function isComplete({ limit, modules }: Run): boolean {
  return !limit && modules.every(({ module }) => module.failures.length === 0);
}
