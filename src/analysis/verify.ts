import { syntaxError } from "../hcl/authority";
import type { Fix } from "../model/fix";
import { listOf, prose, type Prose } from "../model/prose";
import type { Proposal } from "../rules/rule";
import { distinct, groupBy, type Group } from "../rules/support/collections";
import { plural } from "../rules/support/wording";
import type { Baseline } from "./baseline";
import { consequencesOf, type Consequences } from "./consequences";
import { doesHarm, removesFinding, uncoveredBy } from "./harm";
import { movedBlockEdits, type PlacedMove } from "./moved-blocks";
import type { Revision } from "./revision";
import type { Sighting } from "./sightings";
import { editedFiles, editsOf, tryOut, type Trial } from "./trial";

export interface Circumstances {
  readonly head: Revision;
  readonly baseline?: Baseline;
}

/** A fix, or in its place a hint that replaces the rule's own. */
export interface Remedy {
  readonly fix?: Fix;
  readonly hint?: Prose;
}

export async function remedyFor(cause: Group<Sighting>, circumstances: Circumstances): Promise<Remedy> {
  return { fix: await verifiedFix(cause, circumstances) };
}

/** The first proposal that holds up when tried. One that uncovers no further error goes before one that does. */
export async function verifiedFix(cause: Group<Sighting>, circumstances: Circumstances): Promise<Fix | undefined> {
  // Each environment proposes from its own values, and what suits one may not suit the others.
  const proposals = [...groupBy(cause, ({ of }) => of.key).values()]
    .flatMap(([sighting]) => sighting.fixes?.() ?? [])
    .filter((proposal) => proposal !== undefined);
  let fallback: Fix | undefined;
  for (const [proposal] of groupBy(proposals, ({ edits }) => JSON.stringify(edits)).values()) {
    const verdict = await verify(proposal, cause, circumstances);
    if (verdict && !verdict.uncoversError) return verdict.fix;
    fallback ??= verdict?.fix;
  }
  return fallback;
}

async function verify(
  proposal: Proposal,
  cause: Group<Sighting>,
  { head, baseline }: Circumstances,
): Promise<{ fix: Fix; uncoversError: boolean } | undefined> {
  const attempt = (files: ReadonlyMap<string, string> | undefined): Trial | undefined =>
    files && tryOut(head, files, { cause, rekeys: Boolean(proposal.rekeys?.length) }, baseline);
  const bare = attempt(editedFiles(head, proposal.edits));
  if (!bare || doesHarm(bare, proposal)) return undefined;

  const consequences = consequencesOf(proposal, cause[0], bare, baseline);
  const { moves, destroys, empties } = consequences;
  // The error would go only because the instances do.
  if (empties && baseline) return undefined;
  const trial = moves.length > 0 ? attempt(withMoves(bare, moves, "after")) : bare;
  if (!trial || trial.files.size === 0 || !removesFinding(trial, cause)) return undefined;
  if (trial !== bare && !keepsEverything(consequencesOf(proposal, cause[0], trial, baseline))) return undefined;
  // What the fix destroys is said with it, and is not a finding that was hidden.
  const uncovered = uncoveredBy(trial, head)?.filter(({ rule }) => rule !== "instance-churn" || destroys.length === 0);
  if (!uncovered) return undefined;
  for (const [path, text] of trial.files) if (await syntaxError(path, text)) return undefined;

  const effect = effectOf(proposal, consequences);
  const alternative = moves.length > 0 ? withMoves(bare, moves, "before") : undefined;
  const fix: Fix = {
    title: proposal.title,
    safety: effect ? "unsafe" : "safe",
    effect,
    edits: editsOf(trial.files, head),
    alternativeEdits: alternative && editsOf(alternative, head),
    destroys,
    diffOnly: proposal.diffOnly ?? false,
    uncovers: uncovered.map(({ headline }) => headline),
  };
  return { fix, uncoversError: uncovered.some(({ severity }) => severity === "error") };
}

function withMoves(
  { revision, files }: Trial,
  moves: readonly PlacedMove[],
  side: "before" | "after",
): Map<string, string> | undefined {
  const moved = editedFiles(revision, movedBlockEdits(moves, side, revision.workspace));
  return moved && new Map([...files, ...moved]);
}

function keepsEverything({ moves, destroys }: Consequences): boolean {
  return moves.length === 0 && destroys.length === 0;
}

function effectOf(
  { effect }: Proposal,
  { moves, destroys, removes, alters, isBlind, empties }: Consequences,
): Prose | undefined {
  const sentences = [
    effect,
    moves.length > 0 &&
      prose`Existing instances get new addresses, and the fix carries ${plural(moves.length, "moved block")} to keep them.`,
    (destroys.length > 0 || isBlind) &&
      prose`It changes instance keys, so any instance that exists is destroyed and recreated unless you move it.`,
    empties && prose`The loop is then empty, so any instance that exists is destroyed.`,
    removes.length > 0 && prose`The plan then destroys ${listOf(distinct(removes), 3)}.`,
    alters.length > 0 && prose`The plan can then change the arguments of ${listOf(distinct(alters), 3)}.`,
  ].filter((sentence) => sentence !== undefined && sentence !== false);
  return sentences.length > 0 ? sentences.reduce((all, sentence) => prose`${all} ${sentence}`) : undefined;
}
