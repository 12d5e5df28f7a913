import { outputNameOf } from "../addresses/references";
import { prose } from "../base/prose";
import { contains } from "../base/range";
import type { Fault } from "../eval";
import { firstArgument, withoutToset } from "../hcl/patterns";
import { isDownloaded } from "../project/packages";
import { repairsFor } from "../repair/search";
import { staticKeyFixes } from "../repair/unknown-keys";
import type { Pointer, Rule } from "./support/rule";
import { unknownHeader } from "./support/unknowns";

export const unknownKeys: Rule<"loop-argument"> = {
  id: "unknown-keys",
  usualSeverity: "error",
  summary: "`for_each` keys that are unknown until apply",
  claims: {
    kinds: ["loop-argument"],
    where: ({ refusal, loopArgument }) => refusal === "unknown" && loopArgument.name !== "count",
  },
  dependsOnState: true,
  *check(context) {
    for (const faults of context.faults(unknownKeys)) {
      const [fault] = faults;
      const { address } = fault.scope.cell.source;
      const byTry = fault.collection.origin?.kind === "call" && fault.collection.origin.name === "try";
      const isImport = fault.scope.cell.source.otherBlock?.type === "import";
      const diagnostic = unknownHeader(faults, context, {
        subject: isImport ? prose`The collection of ${address} is` : prose`The keys of ${address} are`,
        consequence: isImport ? prose`It depends on` : prose`They depend on`,
      });
      if (isImport) {
        yield { ...diagnostic, hint: prose`An import needs its keys and its values during the plan. Write them out.` };
        continue;
      }
      // The first place is where the unknown value is made, and nobody can add an output to a package.
      const isMadeInPackage = isDownloaded(diagnostic.related?.[0]?.at.path ?? "");
      const fromOutput = outputNameOf(withoutToset(fault.expr)) !== undefined && !isMadeInPackage;
      yield {
        ...diagnostic,
        related: [...(diagnostic.related ?? []), ...keysMade(fault)],
        hint: byTry
          ? prose`${"try()"} makes its whole result unknown when any part is. Read the map with ${"lookup()"}, or directly.`
          : fromOutput
            ? prose`Have the module output a map from names to ids, as in ${"{ for key, item in resource : key => item.id }"}, and loop over that.`
            : prose`Key the loop by names that are written in the code, and keep what is unknown in the values.`,
        fixes: () => [...staticKeyFixes(fault, context), ...repairsFor(faults, context)],
      };
    }
  },
};

/** Where the unknown becomes a key, which is where the repair belongs. */
function keysMade({ collection: { origin }, loopArgument }: Fault<"loop-argument">): Pointer[] {
  const members = firstArgument("toset", origin);
  const computed = origin?.kind === "object" ? origin.items.find(({ key }) => key.kind !== "literal")?.key : undefined;
  const made = computed ?? (origin?.kind === "for" ? origin.key : members);
  return made && !contains(loopArgument.range, made.range)
    ? [{ at: made.range, message: prose`it becomes a key here` }]
    : [];
}
