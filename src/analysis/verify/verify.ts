import { distinct, distinctBy, groupBy, type Group } from "../../base/collections";
import { memoized } from "../../base/memoized";
import { listOf, plainText, prose, type Prose } from "../../base/prose";
import type { Cause, Proposal } from "../../repair/proposal";
import type { Fix } from "../../report/fix";
import { plural } from "../../rules/support/wording";
import { byCause, type TargetDiagnostic } from "../check/diagnostics";
import { giveSameInstances, impactOf, type Impact } from "./impact";
import { movedBlockEdits, type PlacedMove } from "./moved-blocks";
import { curedBy, hasRegressions, identityInTarget, removesFinding, uncoveredBy } from "./regressions";
import { areWellFormed } from "./syntax";
import { editedFiles, editsOf, tryOut, type FixTrial, type Question, type VerifyContext } from "./trial";
import { rekeysUnseen, restsOnShapeInSight } from "./unseen-callers";

/** A fix, or in its place a hint that replaces the rule's own. */
export interface Remedy {
  readonly fix?: Fix;
  readonly hint?: Prose;
  /** Where the fix shows the mistake to be. */
  readonly cause?: Cause;
  readonly cures?: (diagnostic: TargetDiagnostic) => boolean;
}

/** A proposal that held up. */
interface Verified {
  readonly fix: Fix;
  readonly proposal: Proposal;
  readonly trial: FixTrial;
  readonly cured: readonly TargetDiagnostic[];
  /** Higher for one that cures more failures, and then for one that uncovers no further error. */
  readonly merit: number;
}

/** The proposal that holds up best when tried. Among equals, the first is nearest to where the value was built. */
export async function remedyFor(cause: Group<TargetDiagnostic>, context: VerifyContext): Promise<Remedy> {
  const { budget } = context;
  const { rule, hint } = cause[0];
  budget.beginFinding();
  const verified: Verified[] = [];
  let untried = 0;
  for (const proposal of await proposalsFor(cause, context)) {
    const isSettled = verified.some(
      (each) =>
        each.fix.uncovers.length === 0 && (proposal.isFallback ?? (proposal.id && proposal.id === each.proposal.id)),
    );
    if (isSettled) continue;
    if (budget.exhausted) {
      untried += 1;
      continue;
    }
    const next = await contained(rule.id, () => verify(proposal, cause, context));
    if (next) verified.push(next);
  }
  const [best, ...others] = verified.toSorted((a, b) => b.merit - a.merit);
  const rival = best && (await contained(rule.id, () => others.find((other) => isRival(other, best))));
  if (best && rival) return { hint: choiceBetween(best.proposal, rival.proposal) };
  const note =
    untried > 0 &&
    prose`tfloop left ${plural(untried, "possible fix", "possible fixes")} untried, having reached its limit of work for one ${[budget.exhausted ?? ""]}.`;
  if (!best) return note ? { hint: hint ? prose`${hint} ${note}` : note } : {};
  const { fix, proposal } = best;
  return {
    // One of those might have been another reading.
    fix: note ? { ...fix, safety: "unsafe", effect: fix.effect ? prose`${fix.effect} ${note}` : note } : fix,
    cause: proposal.cause,
    cures: isAmong(best.cured),
  };
}

/** A function of its own, since a closure in `remedyFor` would keep every trial in memory until the report is written. */
function isAmong(diagnostics: readonly TargetDiagnostic[]): (diagnostic: TargetDiagnostic) => boolean {
  const identities = new Set(diagnostics.map(identityInTarget));
  return (diagnostic) => identities.has(identityInTarget(diagnostic));
}

async function proposalsFor(cause: Group<TargetDiagnostic>, { head, baseline }: VerifyContext): Promise<Proposal[]> {
  const all: Proposal[] = [];
  // Each deployment proposes from its own values, and what suits one may not suit the others.
  for (const [{ fixes, rule }] of groupBy(cause, ({ of }) => of.key).values())
    all.push(...((await contained(rule.id, () => fixes?.())) ?? []).filter((each) => each !== undefined));
  const proposals = distinctBy(all, ({ edits }) => JSON.stringify(edits));
  // The base had its reasons for a value's shape, so the same edit is better made in a line that the change wrote.
  const isOld = ({ cause: found }: Proposal): boolean => {
    if (!baseline || !found) return false;
    const { path, start, end } = found.at;
    const text = head.loader.tree.read(path) ?? "";
    const lines = text.slice(text.lastIndexOf("\n", start) + 1, end);
    return baseline.change.base.read(baseline.oldPath(path))?.includes(lines) ?? false;
  };
  return [...groupBy(proposals, (each) => each.id ?? each).values()].flatMap((same) =>
    same.toSorted((a, b) => Number(isOld(a)) - Number(isOld(b))),
  );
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

function isRival({ proposal, merit, trial }: Verified, best: Verified): boolean {
  const isOtherReading = !proposal.isFallback && (proposal.id === undefined || proposal.id !== best.proposal.id);
  return isOtherReading && merit === best.merit && !giveSameInstances(best.trial, trial);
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
  context: VerifyContext,
): Promise<Verified | undefined> {
  const { head, baseline } = context;
  const rekeys = Boolean(proposal.rekeys?.length);
  const question: Omit<Question, "mayMove"> = {
    cause,
    rekeys,
    edits: cause[0].rule.reportsDestruction ? undefined : proposal.edits,
    isWorse: (tried) => hasRegressions(tried, proposal),
  };
  const attempt = (texts: ReadonlyMap<string, string> | undefined, mayMove = true): FixTrial | undefined =>
    texts && tryOut(texts, { ...question, mayMove }, context);
  const files = editedFiles(head, proposal.edits);
  if (!files) return undefined;
  // HashiCorp's parser works on its own thread while the fix is tried.
  const parses = contained(cause[0].rule.id, () => areWellFormed(files, head.loader));
  const first = attempt(files, rekeys);
  const impactIn = memoized((trial: FixTrial): Impact => impactOf(proposal, cause[0], trial, baseline));
  const bare = first?.unchanged.length && !keepsEverything(impactIn(first)) ? attempt(first.files) : first;
  if (!bare) return undefined;

  const impact = impactIn(bare);
  const { moves, destroys, empties } = impact;
  // The error would go only because the instances do.
  if (empties && baseline) return undefined;
  const trial = moves.length > 0 ? attempt(withMoves(bare, moves, "after")) : bare;
  if (!trial || trial.files.size === 0 || !removesFinding(trial, cause)) return undefined;
  if (trial !== bare && !keepsEverything(impactIn(trial))) return undefined;
  // What the fix destroys is said with it, and is not a finding that was hidden.
  const uncovered = uncoveredBy(trial, head)?.filter(({ rule }) => !rule.reportsDestruction || destroys.length === 0);
  if (!uncovered) return undefined;
  if (!(await (trial.files === files ? parses : areWellFormed(trial.files, head.loader)))) return undefined;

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
  const cured = curedBy(trial);
  const uncoversError = uncovered.some(({ severity }) => severity === "error");
  const failures = byCause(cured.filter(({ severity }) => severity === "error")).length;
  return { fix, proposal, trial: bare, cured, merit: Math.max(1, failures) * 2 - Number(uncoversError) };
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
