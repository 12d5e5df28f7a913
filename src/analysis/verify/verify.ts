import { distinct, groupBy, type Group } from "../../base/collections";
import { listOf, plainText, prose, type Prose } from "../../base/prose";
import { syntaxError } from "../../hcl/parser/authority";
import type { Proposal } from "../../repair/proposal";
import type { Fix } from "../../report/fix";
import { plural } from "../../rules/support/wording";
import type { Baseline } from "../change/baseline";
import type { TargetDiagnostic } from "../check/diagnostics";
import type { Revision } from "../check/revision";
import { giveSameInstances, impactOf, type Impact } from "./impact";
import { movedBlockEdits, type PlacedMove } from "./moved-blocks";
import { hasRegressions, removesFinding, uncoveredBy } from "./regressions";
import { editedFiles, editsOf, tryOut, type FixTrial } from "./trial";
import { rekeysUnseen, restsOnShapeInSight } from "./unseen-callers";

export interface VerifyContext {
  readonly head: Revision;
  readonly baseline?: Baseline;
}

/** A fix, or in its place a hint that replaces the rule's own. */
export interface Remedy {
  readonly fix?: Fix;
  readonly hint?: Prose;
}

/** A proposal that held up. */
interface Verified {
  readonly fix: Fix;
  readonly proposal: Proposal;
  readonly trial: FixTrial;
  readonly uncoversError: boolean;
}

/** The first proposal that holds up when tried. One that uncovers no further error goes before one that does. */
export async function remedyFor(cause: Group<TargetDiagnostic>, context: VerifyContext): Promise<Remedy> {
  const rule = cause[0].rule.id;
  const proposals: Proposal[] = [];
  // Each deployment proposes from its own values, and what suits one may not suit the others.
  for (const [{ fixes }] of groupBy(cause, ({ of }) => of.key).values())
    proposals.push(...((await contained(rule, () => fixes?.())) ?? []).filter((each) => each !== undefined));

  let best: Verified | undefined;
  let alternative: Verified | undefined;
  for (const [proposal] of groupBy(proposals, ({ edits }) => JSON.stringify(edits)).values()) {
    if (best?.uncoversError === false && (alternative || proposal.isFallback)) continue;
    await contained(rule, async () => {
      const next = await verify(proposal, cause, context);
      if (!next) return;
      if (!best || (best.uncoversError && !next.uncoversError)) [best, alternative] = [next, undefined];
      else if (isAlternative(next, best)) alternative ??= next;
    });
  }
  return best && alternative ? { hint: choiceBetween(best.proposal, alternative.proposal) } : { fix: best?.fix };
}

/** A fault of ours in a fix must not cost the finding. Its message is not shown, since it could hold a secret. */
async function contained<T>(rule: string, work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (cause) {
    const warning = new Error(`A fault in tfloop cost a fix for ${rule}. The finding stands.`, { cause });
    process.emitWarning(Object.assign(warning, { name: "FixWarning" }));
    return undefined;
  }
}

function isAlternative(next: Verified, best: Verified): boolean {
  return (
    !next.proposal.isFallback && next.uncoversError === best.uncoversError && !giveSameInstances(best.trial, next.trial)
  );
}

function choiceBetween(one: Proposal, other: Proposal): Prose {
  const areAlike = plainText(one.title) === plainText(other.title);
  const described = ({ title, edits }: Proposal): Prose =>
    areAlike ? prose`${title}, with ${listOf(edits.map(({ text }) => text.trim()).filter(Boolean), 3)}` : title;
  return prose`Two repairs work, and they give different instances. Choose one: (1) ${described(one)}. (2) ${described(other)}.`;
}

async function verify(
  proposal: Proposal,
  cause: Group<TargetDiagnostic>,
  { head, baseline }: VerifyContext,
): Promise<Verified | undefined> {
  const attempt = (files: ReadonlyMap<string, string> | undefined): FixTrial | undefined =>
    files && tryOut(head, files, { cause, rekeys: Boolean(proposal.rekeys?.length) }, baseline);
  const bare = attempt(editedFiles(head, proposal.edits));
  if (!bare || hasRegressions(bare, proposal)) return undefined;

  const impact = impactOf(proposal, cause[0], bare, baseline);
  const { moves, destroys, empties } = impact;
  // The error would go only because the instances do.
  if (empties && baseline) return undefined;
  const trial = moves.length > 0 ? attempt(withMoves(bare, moves, "after")) : bare;
  if (!trial || trial.files.size === 0 || !removesFinding(trial, cause)) return undefined;
  if (trial !== bare && !keepsEverything(impactOf(proposal, cause[0], trial, baseline))) return undefined;
  // What the fix destroys is said with it, and is not a finding that was hidden.
  const uncovered = uncoveredBy(trial, head)?.filter(({ rule }) => !rule.reportsDestruction || destroys.length === 0);
  if (!uncovered) return undefined;
  for (const [path, text] of trial.files) if (await syntaxError(path, text)) return undefined;

  const effect = effectOf(proposal, impact, {
    keys: rekeysUnseen(proposal, bare, baseline !== undefined),
    shape: restsOnShapeInSight(cause),
  });
  const movedBefore = moves.length > 0 ? withMoves(bare, moves, "before") : undefined;
  const fix: Fix = {
    title: proposal.title,
    safety: effect ? "unsafe" : "safe",
    effect,
    edits: editsOf(trial.files, head),
    alternativeEdits: movedBefore && editsOf(movedBefore, head),
    destroys: destroys.map(String),
    diffOnly: proposal.diffOnly ?? false,
    uncovers: uncovered.map(({ headline }) => headline),
  };
  return { fix, proposal, trial: bare, uncoversError: uncovered.some(({ severity }) => severity === "error") };
}

function withMoves(
  { revision, files }: FixTrial,
  moves: readonly PlacedMove[],
  side: "before" | "after",
): Map<string, string> | undefined {
  const moved = editedFiles(revision, movedBlockEdits(moves, side, revision.loader));
  return moved && new Map([...files, ...moved]);
}

function keepsEverything({ moves, destroys }: Impact): boolean {
  return moves.length === 0 && destroys.length === 0;
}

function effectOf(
  { kind, effect }: Proposal,
  { moves, destroys, removes, alters, isBlind, empties }: Impact,
  unseen: { readonly keys: boolean; readonly shape: boolean },
): Prose | undefined {
  const sentences = [
    effect ?? (kind === "guess" && prose`This is a guess at what was meant.`),
    moves.length > 0 &&
      prose`Existing instances get new addresses, and the fix carries ${plural(moves.length, "moved block")} to keep them.`,
    (destroys.length > 0 || isBlind) &&
      prose`It changes instance keys, so any instance that exists is destroyed and recreated unless you move it.`,
    unseen.keys &&
      prose`The block may be deployed with other keys than these files show. Other callers and states need their own ${"moved"} blocks.`,
    empties && prose`The loop is then empty, so any instance that exists is destroyed.`,
    removes.length > 0 && prose`The plan then destroys ${listOf(distinct(removes).map(String), 3)}.`,
    alters.length > 0 && prose`The plan can then change the arguments of ${listOf(distinct(alters).map(String), 3)}.`,
  ].filter((sentence) => sentence !== false);
  if (sentences.length > 0) return sentences.reduce((all, sentence) => prose`${all} ${sentence}`);
  return unseen.shape
    ? prose`It suits the values in these files. No type fixes their shape, so check it against those of other callers.`
    : undefined;
}
