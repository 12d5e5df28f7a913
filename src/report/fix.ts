import { groupBy } from "../base/collections";
import type { Prose } from "../base/prose";
import type { Range } from "../base/range";

/** Replaces the range with `text`, which already has the file's line endings. */
export interface Edit extends Range {
  readonly text: string;
}

/** A set of edits that was tried in memory and removed its finding. It is applied whole or not at all. */
export interface Fix {
  readonly title: Prose;
  /** `safe`: the mistake has one reading, and every input that planned keeps its addresses and arguments. */
  readonly safety: "safe" | "unsafe";
  /** What an unsafe fix changes or assumes. */
  readonly effect?: Prose;
  /** Sorted by path and offset, and never overlapping. */
  readonly edits: readonly Edit[];
  /** The same fix with its `moved` blocks before the block, for a diff that does not reach the block's end. */
  readonly alternativeEdits?: readonly Edit[];
  /** Instances, or whole blocks, that exist at the base and would lose their address. */
  readonly destroys: readonly string[];
  /** The fix needs a person's thought, so it is never offered as a one-click suggestion. */
  readonly diffOnly: boolean;
  /** Headlines of the findings that the fault was hiding. */
  readonly uncovers: readonly Prose[];
}

/** Applies edits that all belong to the file with this text. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  return edits
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .reverse()
    .reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}

export function editsByPath(edits: readonly Edit[]): Map<string, readonly Edit[]> {
  return groupBy(edits, ({ path }) => path);
}
