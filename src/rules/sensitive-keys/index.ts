import { prose } from "../../base/prose";
import { hasSensitive } from "../../values/value";
import { carriers, through } from "../support/chain";
import { errorFor, unless } from "../support/errors";
import type { Rule } from "../support/rule";
import { loopOverKeys, unmarkKeys } from "./fixes";

export const sensitiveKeys: Rule<"loop-argument"> = {
  id: "sensitive-keys",
  usualSeverity: "error",
  summary: "A sensitive collection in `for_each`",
  claims: { kinds: ["loop-argument"], where: ({ refusal }) => refusal === "sensitive" },
  *check(context) {
    for (const faults of context.faults(sensitiveKeys)) {
      const [fault] = faults;
      const [source, ...way] = carriers(fault.scope.cell, hasSensitive);
      const from = source ? prose` It gets that mark from ${source.source.address}.` : [];
      const diagnostic = errorFor(faults, context, {
        at: fault.loopArgument.range,
        headline: prose`The collection in ${"for_each"} is sensitive`,
        detail: prose`Keys show in every plan, so Terraform refuses a collection that is sensitive as a whole.${from}`,
        hint: prose`Loop over names that are not secret, and read the secrets inside the block.`,
        related: source
          ? [
              { at: source.source.range, message: prose`${source.source.address} holds a sensitive value` },
              ...through(way),
            ]
          : [],
        fixes: () => [loopOverKeys(fault, context), unmarkKeys(fault, context)],
      });
      const cells = [fault.scope.cell, source, ...way];
      const isThroughBranch = context.facts("marked-branch").some(({ scope }) => cells.includes(scope.cell));
      yield isThroughBranch
        ? unless(prose`the sensitive branch is never taken and fails by itself, as it may on null`, diagnostic)
        : diagnostic;
    }
  },
};
