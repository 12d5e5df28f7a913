import { prose } from "../base/prose";
import { repairsFor } from "../repair/search";
import type { Rule } from "./support/rule";
import { unknownHeader } from "./support/unknowns";

export const unknownCount: Rule<"loop-argument"> = {
  id: "unknown-count",
  usualSeverity: "error",
  summary: "A `count` that is unknown until apply",
  claims: {
    kinds: ["loop-argument"],
    where: ({ refusal, loopArgument }) => refusal === "unknown" && loopArgument.name === "count",
  },
  dependsOnState: true,
  *check(context) {
    for (const faults of context.faults(unknownCount)) {
      const [fault] = faults;
      yield {
        ...unknownHeader(faults, context, {
          subject: prose`The ${"count"} of ${fault.scope.cell.source.address} is`,
          consequence: prose`It depends on`,
        }),
        hint: prose`Count something that is written in the code: a list's length, or a separate on/off input in place of a test on an id.`,
        fixes: () => repairsFor(faults, context),
      };
    }
  },
};
