import { calledModule } from "../../eval/graph/module-call";
import type { Run } from "../../eval/graph/run";
import type { Attribute } from "../../hcl/ast";
import type { Report } from "../../report/report";
import { dynamicHeadersIn, loopHeadersIn } from "../../project/module";

/** Counts the block-level loops, and those whose keys, or failure, some environment shows. */
export class LoopCount {
  private readonly all = new Set<Attribute>();
  private readonly decided = new Set<Attribute>();

  add(run: Run): void {
    const { layout, root } = run;
    const headers = [...layout.closure(root.module)].flatMap(loopHeadersIn);
    headers.forEach((header) => this.all.add(header));
    if (run.limit) return;

    // A loop inside one that we know to be empty is decided: it has no keys.
    const undecided = new Set<Attribute | undefined>();
    for (const block of run.blocks.filter(({ expansion }) => expansion.outcome !== "expanded")) {
      const { loop, block: syntax, mode } = block.declaration;
      const called = mode === "module" ? calledModule(block) : undefined;
      const inside = called ? [...layout.closure(called)].flatMap(loopHeadersIn) : dynamicHeadersIn(syntax.body);
      [...inside, block.expansion.outcome === "undecided" ? loop : undefined].forEach((header) =>
        undecided.add(header),
      );
    }
    for (const fact of run.log.facts) {
      if (fact.kind !== "dynamic" || fact.expanded.outcome === "expanded") continue;
      const { dynamic, header, outcome } = fact.expanded;
      [...dynamicHeadersIn(dynamic.block.body), outcome === "undecided" ? header : undefined].forEach((each) =>
        undecided.add(each),
      );
    }
    headers.filter((header) => !undecided.has(header)).forEach((header) => this.decided.add(header));
  }

  get totals(): Report["loops"] {
    return { total: this.all.size, decided: this.decided.size };
  }
}
