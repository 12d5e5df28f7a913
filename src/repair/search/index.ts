import { distinctBy, type Group } from "../../base/collections";
import { prose, type Prose } from "../../base/prose";
import { isInAddress, type Evaluation, type Fault } from "../../eval";
import { dottedName } from "../../hcl/queries";
import { parentOf } from "../../project/queries";
import type { Edit } from "../../report/fix";
import { AT_THE_INPUTS, AT_THE_ORIGINS, AT_THE_USE, IN_AN_ADDRESS } from "../catalogue";
import { printer } from "../printer";
import type { Proposal } from "../proposal";
import { rewriteIn, type Failure, type Repair, type Rewrite, type Site, type Suspect } from "../suspect";
import { failureOf } from "./failure";
import { inputsOf, originsOf } from "./origins";

/**
 * Every edit in the catalogue that may cure a failure, those nearest to where the value was built first.
 * `alike` are other expressions that fail in the same way, which an edit at the use must mend too.
 */
export function repairsFor(
  faults: Group<Fault>,
  evaluation: Evaluation,
  alike: readonly Group<Fault>[] = [],
): Proposal[] {
  const { failure, operands } = failureOf(faults, evaluation);
  const { fault, scope } = failure;
  const tried = (sites: readonly Site[], repairs: readonly Repair[]): Proposal[] =>
    sites.flatMap((site) => {
      const suspect = suspectAt(site, failure);
      return repairs.flatMap((repair) => proposalOf(repair, suspect, rewriteIn(repair.find(suspect))) ?? []);
    });
  if (fault.kind === "cycle") return tried(inputsOf(fault.cells), AT_THE_INPUTS);
  if (fault.kind === "loop-argument" && ["unknown", "sensitive", "ephemeral", "not-static"].includes(fault.refusal))
    return tried(inputsOf([scope.cell]), AT_THE_INPUTS);

  const use = suspectAt(operands[0], failure);
  const others = alike
    .map((each) => failureOf(each, evaluation))
    .map((each) => suspectAt(each.operands[0], each.failure));
  const atTheUse = (isInAddress(scope) ? IN_AN_ADDRESS : AT_THE_USE).flatMap((repair) => {
    const own = rewriteIn(repair.find(use));
    const more = own ? others.flatMap((other) => rewriteIn(repair.find(other))?.edits ?? []) : [];
    return proposalOf(repair, use, own && { ...own, edits: withoutRepeats([...own.edits, ...more]) }) ?? [];
  });
  return [...tried(originsOf(operands, failure).reverse(), AT_THE_ORIGINS), ...atTheUse];
}

function suspectAt(site: Site, failure: Failure): Suspect {
  const { module } = site.instance;
  const { evaluation } = failure;
  const parent = parentOf(site.expr, module);
  return { ...failure, ...site, module, parent, put: printer(evaluation), text: (expr) => evaluation.text(expr) };
}

function withoutRepeats(edits: readonly Edit[]): Edit[] {
  return distinctBy(edits, (edit) => JSON.stringify(edit));
}

function proposalOf({ id, kind, title }: Repair, suspect: Suspect, rewrite: Rewrite | undefined): Proposal | undefined {
  if (!rewrite) return undefined;
  const { flaw, ...rest } = rewrite;
  const { expr } = suspect;
  const effect = rest.effect ?? reachOf(suspect);
  const cause = flaw && { at: expr.range, headline: prose`${nameOf(suspect)} ${flaw}` };
  return { id, kind, title, ...rest, effect, cause };
}

/** What an edit at an origin changes besides the value that fails. */
function reachOf({ shared, isReadConditionally }: Site): Prose | undefined {
  if (shared) return prose`All that reads ${shared} gets the new shape.`;
  return isReadConditionally
    ? prose`The read that fails is under a condition. Inputs that skip it plan today, and their loop gets other elements.`
    : undefined;
}

function nameOf({ expr, module, declaration, text }: Suspect): Prose {
  const local = [...module.locals.values()].find(({ value }) => value === expr);
  const name = local ? `local.${local.name}` : dottedName(expr);
  if (name) return prose`${name}`;
  const argument = [...(declaration?.block.body.attributes.values() ?? [])].find(({ value }) => value === expr);
  if (argument && declaration) return prose`The ${argument.name} of ${declaration.address}`;
  if (expr.kind === "for") return prose`The result of this ${"for"}`;
  // Longer code may have a secret written in it.
  return /^[\w.[\]*-]{1,60}$/.test(text(expr)) ? prose`${text(expr)}` : prose`This value`;
}
