import { diffLines } from "diff";
import { memoized } from "../../base/memoized";
import { prose } from "../../base/prose";
import type { Range } from "../../base/range";
import type { Cell } from "../../eval";
import type { Change, FileTree } from "../../files/file-tree";
import { isWithin } from "../../files/paths";
import { expressionsGiven } from "../../project/deployment";
import type { Pointer } from "../../rules/support/rule";
import type { TargetDiagnostic } from "../check/diagnostics";

/** Finds the changed lines behind a finding in unchanged code, so that a review has somewhere to say it. */
export class ChangedCauses {
  constructor(
    private readonly tree: FileTree,
    private readonly change: Change,
  ) {}

  /** The nearest changed line that the finding's code reads, unless the finding already points at one. */
  of({ at, related = [], cell }: TargetDiagnostic): Pointer[] {
    if ([at, ...related.map((pointer) => pointer.at)].some((range) => this.firstChangeIn(range))) return [];
    const reached = new Set([cell, ...cell.instance.callers.flatMap(({ block }) => block.loopCell ?? [])]);
    for (const each of reached) {
      const changed = this.textsOf(each).flatMap((range) => this.firstChangeIn(range) ?? []);
      if (changed[0]) return [{ at: changed[0], message: prose`this change reaches it` }];
      each.reads.forEach((read) => reached.add(read));
    }
    return [];
  }

  /** Where the value of a cell is written. */
  textsOf({ source, instance: { module, run, caller }, dataPaths = [] }: Cell): Range[] {
    const { name = "" } = source;
    const given =
      source.kind === "variable" && !caller ? expressionsGiven(run.project.loader, run.deployment, name) : [];
    const dataFiles = this.change.paths.filter((path) => dataPaths.some((read) => isWithin(read, path)));
    return [
      ...dataFiles.map((path) => ({ path, start: 0, end: Infinity })),
      ...given.map(({ range }) => range),
      (source.kind === "variable" ? module.variables.get(name) : (source.expr ?? source.declaration?.block))?.range ??
        source.range,
    ];
  }

  firstChangeIn({ path, start, end }: Range): Range | undefined {
    return this.changedLines(path).find((line) => line.start <= end && start <= line.end);
  }

  /** The lines that were added, and the line after each removal. */
  private readonly changedLines = memoized((path: string): Range[] => {
    if (!this.change.paths.includes(path)) return [];
    const text = this.tree.read(path) ?? "";
    const parts =
      diffLines(this.change.base.read(this.change.renames.get(path) ?? path) ?? "", text, {
        maxEditLength: MAX_CHANGED_LINES,
      }) ?? [];
    const lines: Range[] = [];
    let offset = 0;
    for (const { value, added, removed } of parts) {
      const span = added ? value : removed ? (/^.*/.exec(text.slice(offset))?.[0] ?? "") : "";
      for (const line of span.matchAll(/\S.*/g))
        lines.push({ path, start: offset + line.index, end: offset + line.index + line[0].length });
      if (!removed) offset += value.length;
    }
    return lines;
  });
}

// The time that a diff takes grows with the square of this.
const MAX_CHANGED_LINES = 5000;
