import { calledModule, type Run } from "../../eval";
import type { Attribute } from "../../hcl/ast";
import { dynamicLoopArgumentsIn } from "../../hcl/queries";
import { loopArgumentsIn, type Module } from "../../project/module";
import type { Report } from "../../report/report";

/** Counts the block-level loops, and those whose keys, or failure, some deployment shows. */
export class LoopCount {
  private readonly all = new Set<Attribute>();
  private readonly decided = new Set<Attribute>();
  /** What the earlier deployments of a root have left undecided. */
  private readonly openUnder = new Map<Module, readonly Attribute[]>();

  add(run: Run): void {
    const { project, root } = run;
    const loops = this.openUnder.get(root.module) ?? project.closure(root.module).flatMap(loopArgumentsIn);
    loops.forEach((loopArgument) => this.all.add(loopArgument));
    if (run.limit || loops.length === 0) return;

    // A loop inside one that we know to be empty is decided: it has no keys.
    const undecided = new Set<Attribute | undefined>();
    for (const block of run.blocks.filter(({ expansion }) => expansion.outcome !== "expanded")) {
      const { loop, block: syntax, mode } = block.declaration;
      const called = mode === "module" ? calledModule(block) : undefined;
      const inside = called
        ? [...project.closure(called)].flatMap(loopArgumentsIn)
        : dynamicLoopArgumentsIn(syntax.body);
      [...inside, block.expansion.outcome === "undecided" ? loop : undefined].forEach((loopArgument) =>
        undecided.add(loopArgument),
      );
    }
    for (const fact of run.log.facts) {
      if (fact.kind !== "dynamic" || fact.expanded.outcome === "expanded") continue;
      const { dynamic, loopArgument, outcome } = fact.expanded;
      [...dynamicLoopArgumentsIn(dynamic.block.body), outcome === "undecided" ? loopArgument : undefined].forEach(
        (each) => undecided.add(each),
      );
    }
    loops
      .filter((loopArgument) => !undecided.has(loopArgument))
      .forEach((loopArgument) => this.decided.add(loopArgument));
    this.openUnder.set(
      root.module,
      loops.filter((loopArgument) => undecided.has(loopArgument)),
    );
  }

  get totals(): Report["loops"] {
    return { total: this.all.size, decided: this.decided.size };
  }
}
