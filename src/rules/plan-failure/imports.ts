import { parseAddress } from "../../addresses/parse";
import { prose } from "../../base/prose";
import { argumentOf } from "../../hcl/queries";
import type { RuleContext } from "../support/context";
import type { Diagnostic } from "../support/rule";
import { unseenDeclarer } from "./unseen-files";

/** An import with no loop may be there for `-generate-config-out`, which writes its target. One with a loop cannot. */
export function* undeclaredImportTargets(context: RuleContext): Iterable<Diagnostic> {
  const { root, project, deployment } = context.run;
  if (!deployment || project.isPartial(root.module)) return;
  for (const cell of context.otherBlocks()) {
    const block = cell.source.otherBlock;
    if (cell.instance !== root || block?.type !== "import" || !argumentOf(block, "for_each")) continue;
    const to = argumentOf(block, "to");
    const path = (to && parseAddress(to)?.path) ?? [];
    // Only a resource of the root itself.
    const target = path.length === 2 ? path[0]?.block : undefined;
    if (!to || !target || root.module.declarations.has(target.text)) continue;
    if (unseenDeclarer(target.name, root.module, project, deployment.files)) continue;
    yield {
      severity: "error",
      at: to.range,
      cell,
      argument: "to",
      headline: prose`${target.text} is imported, but not declared`,
      detail: prose`An import with ${"for_each"} needs its target in the configuration. ${"terraform plan"} fails, even if the loop is empty.`,
      hint: prose`Declare it, correct the address, or remove the import.`,
    };
  }
}
