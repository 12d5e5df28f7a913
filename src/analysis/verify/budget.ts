import type { Run } from "../../eval";

/** In the evaluator's steps, so that a search ends at the same point on every machine. */
const FOR_A_FINDING = 10_000_000;
const FOR_THE_RUN = 200_000_000;
/** What it costs to format and parse an edited file, for each character. */
const FOR_A_CHARACTER = 0.5;

/** The work that trying fixes may take. A trial that has begun is finished. */
export class SearchBudget {
  private spent = 0;
  private spentBefore = 0;

  constructor(
    private readonly forAFinding: number = FOR_A_FINDING,
    private readonly forTheRun: number = FOR_THE_RUN,
  ) {}

  beginFinding(): void {
    this.spentBefore = this.spent;
  }

  spendOnRuns(runs: readonly Run[]): void {
    for (const { budget } of runs) this.spent += budget.spent;
  }

  spendOnText(text: string): void {
    this.spent += text.length * FOR_A_CHARACTER;
  }

  /** Which of the two budgets is used up, if one is. */
  get exhausted(): "run" | "finding" | undefined {
    if (this.spent >= this.forTheRun) return "run";
    return this.spent - this.spentBefore >= this.forAFinding ? "finding" : undefined;
  }
}
