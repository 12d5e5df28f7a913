import { distinctBy } from "../../base/collections";
import { isDownloaded } from "../../project/packages";
import type { Rule } from "../support/rule";
import { faultyArguments } from "./calls";
import { failingExpressions } from "./expressions";
import { undeclaredImportTargets } from "./imports";
import { faultyMoves } from "./moves";
import { repeatedNames, undeclaredNames } from "./names";
import { unmarkedOutputs } from "./outputs";
import { unknownArguments } from "./provider-arguments";
import { missingSource } from "./sources";

/** It is given the rules about loops, whose messages and repairs suit the same faults outside one. */
export const planFailure = (loopRules: readonly Rule[]): Rule => ({
  id: "plan-failure",
  usualSeverity: "error",
  summary: "A plan that fails outside any loop",
  claims: { kinds: ["condition"] },
  *check(context) {
    const { run } = context;
    const instances = run.plansRoot ? run.modules : [run.root];
    for (const instance of distinctBy(instances, ({ module }) => module)) {
      // A published module may come with a file that we leave out, such as a link.
      if (isDownloaded(instance.module.directory)) continue;
      yield* undeclaredNames(instance, context);
      yield* repeatedNames(instance, context);
    }
    for (const block of context.declaredBlocks()) {
      if (block.declaration.mode === "module") {
        yield* missingSource(block, context);
        yield* faultyArguments(block, context);
      } else yield* unknownArguments(block, context);
    }
    yield* failingExpressions(loopRules, context);
    yield* unmarkedOutputs(context);
    yield* faultyMoves(context);
    yield* undeclaredImportTargets(context);
  },
});
