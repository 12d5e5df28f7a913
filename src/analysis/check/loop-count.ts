import { calledModule, type Run } from "../../eval";
import type { Attribute } from "../../hcl/ast";
import { dynamicLoopArgumentsIn } from "../../hcl/queries";
import { loopArgumentsIn } from "../../project/module";
import type { Report } from "../../report/report";

/** Counts the block-level loops, and those whose keys, or failure, some environment shows. */
export class LoopCount {
  private readonly all = new Set<Attribute>();
  private readonly decided = new Set<Attribute>();

  add(run: Run): void {
    const { project, root } = run;
    const headers = [...project.closure(root.module)].flatMap(loopArgumentsIn);
    headers.forEach((header) => this.all.add(header));
    if (run.limit) return;

    // A loop inside one that we know to be empty is decided: it has no keys.
    const undecided = new Set<Attribute | undefined>();
    for (const block of run.blocks.filter(({ expansion }) => expansion.outcome !== "expanded")) {
      const { loop, block: syntax, mode } = block.declaration;
      const called = mode === "module" ? calledModule(block) : undefined;
      const inside = called
        ? [...project.closure(called)].flatMap(loopArgumentsIn)
        : dynamicLoopArgumentsIn(syntax.body);
      [...inside, block.expansion.outcome === "undecided" ? loop : undefined].forEach((header) =>
        undecided.add(header),
      );
    }
    for (const fact of run.log.facts) {
      if (fact.kind !== "dynamic" || fact.expanded.outcome === "expanded") continue;
      const { dynamic, header, outcome } = fact.expanded;
      [...dynamicLoopArgumentsIn(dynamic.block.body), outcome === "undecided" ? header : undefined].forEach((each) =>
        undecided.add(each),
      );
    }
    headers.filter((header) => !undecided.has(header)).forEach((header) => this.decided.add(header));
  }

  get totals(): Report["loops"] {
    return { total: this.all.size, decided: this.decided.size };
  }
}
