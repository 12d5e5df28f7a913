import { posix } from "node:path";
import type { Cell } from "../../eval/graph/cell";
import type { Run } from "../../eval/graph/run";
import { SEVERITY_RANK } from "../../report/finding";
import { lazy } from "../../base/memoized";
import { reachable } from "../../base/reachable";
import { groupBy } from "../../base/collections";
import { isConfigFile } from "../../project/assemble";
import type { Change } from "../../files/file-tree";
import { Policy } from "../findings/policy";
import type { Revision, Subject } from "../check/revision";
import { directoryOf, failuresOf, sightingsInRuns, siteOf, type Sighting } from "../check/diagnostics";

interface Evaluated {
  readonly run: Run;
  /** Wanted only where the head has a finding. */
  readonly sightings: () => readonly Sighting[];
}

/** The base of a change: what was there already, and so is not the change's doing. */
export class Baseline {
  readonly revision: Revision;
  readonly policy: Policy;
  private readonly oldDirectories = new Map<string, string>();
  private readonly evaluated = new Map<string, Evaluated | undefined>();

  constructor(
    private readonly head: Revision,
    readonly change: Change,
  ) {
    this.revision = head.before(change);
    this.policy = new Policy(this.revision);
    const moves = groupBy(change.renames, (paths) => paths.map((path) => posix.dirname(path)).join("\0"));
    for (const renames of moves.values()) {
      const [directory, old] = [posix.dirname(renames[0][0]), posix.dirname(renames[0][1])];
      const isGone =
        this.revision.workspace.configFiles(directory).length + head.workspace.configFiles(old).length === 0;
      // Git also pairs the boilerplate of a deleted root with that of an unrelated new one.
      const moved = this.sizeOf(renames.map(([, path]) => path).filter(isConfigFile));
      if (isGone && moved * 2 > this.sizeOf(this.revision.workspace.configFiles(old)))
        this.oldDirectories.set(directory, old);
    }
  }

  private sizeOf(paths: readonly string[]): number {
    return paths.reduce((sum, path) => sum + (this.change.base.read(path)?.length ?? 0), 0);
  }

  /** The base of `head.whole()`. */
  readonly whole = lazy((): Baseline => new Baseline(this.head.whole() ?? this.head, this.change));

  oldDirectory(directory: string): string {
    return this.oldDirectories.get(directory) ?? directory;
  }

  subjectFor(subject: Subject): Subject | undefined {
    const { module, environment } = subject;
    const sameKey = this.revision.counterpartOf(subject);
    if (sameKey) return sameKey;
    const directory = this.oldDirectory(module.directory);
    const varFiles = environment?.varFiles.map((path) => this.change.renames.get(path) ?? path).join();
    return this.revision.subjectsIn([directory]).find((old) => old.environment?.varFiles.join() === varFiles);
  }

  runFor(subject: Subject): Run | undefined {
    // A var file with another name and other values may as well be another environment, with a state of its own.
    const isReplaced = (path: string): boolean => {
      const old = this.change.renames.get(path);
      return (
        old !== undefined &&
        posix.basename(old) !== posix.basename(path) &&
        this.change.base.read(old) !== this.head.workspace.tree.read(path)
      );
    };
    const isNamedAnew = subject.environment?.varFiles.some(isReplaced) && !this.revision.counterpartOf(subject);
    return isNamedAnew ? undefined : this.evaluate(subject)?.run;
  }

  /** New if the base lacks it, had it milder or asleep, or planned with it in fewer places. */
  isNew(sighting: Sighting): boolean {
    const earlier = this.sameAtBase(sighting).filter(
      ({ severity }) => SEVERITY_RANK[severity] >= SEVERITY_RANK[sighting.severity],
    );
    if (earlier.length === 0 || !sighting.of.environment) return earlier.length === 0;
    // The base is deployed, so values on which it fails are not the deployed ones.
    if (earlier.some((old) => failuresOf(old).length > 0)) return false;
    if (sighting.severity === "error" && failuresOf(sighting).length > 0) return true;
    const known = new Set(earlier.flatMap(({ occurrences = [] }) => occurrences));
    return sighting.occurrences?.some((occurrence) => !known.has(occurrence)) ?? false;
  }

  /** True when its code is unchanged, and we could not see it at the base for another error. */
  wasHidden(sighting: Sighting): boolean {
    const { cell, at, of } = sighting;
    const run = this.runFor(of);
    const oldText = this.change.base.read(this.change.renames.get(at.path) ?? at.path);
    const code = cell.module.run.textOf(cell.source.declaration?.block.range ?? cell.source.expr?.range ?? at);
    if (!run || !oldText?.includes(code) || this.sameAtBase(sighting).length > 0) return false;

    const { prefix } = cell.module;
    const onTheWay = run.modules.filter((module) => prefix.startsWith(module.prefix));
    if (run.limit || onTheWay.some(({ module }) => module.failures.length > 0)) return true;
    const old = onTheWay.find((module) => module.prefix === prefix);
    if (!old)
      return run.blocks.some(
        ({ module, declaration, header }) =>
          prefix.startsWith(`${module.prefix}${declaration.address}[`) && header && restsOnFailure([header]),
      );
    const cells = [...old.cells.values()].filter(
      ({ source }) =>
        source.address === cell.source.address && (source.kind !== "header" || cell.source.kind === "header"),
    );
    return restsOnFailure(cells.flatMap(({ reads }) => [...reads]));
  }

  /** What one of the base's own subjects shows. */
  sightingsOf(old: Subject): readonly Sighting[] {
    return this.evaluateOld(old).sightings();
  }

  sameAtBase(sighting: Sighting): Sighting[] {
    const [site, directory] = [siteOf(sighting), this.oldDirectory(directoryOf(sighting))];
    return (this.evaluate(sighting.of)?.sightings() ?? []).filter(
      (old) => siteOf(old) === site && directoryOf(old) === directory,
    );
  }

  private evaluate(subject: Subject): Evaluated | undefined {
    if (!this.evaluated.has(subject.key)) {
      const old = this.subjectFor(subject);
      this.evaluated.set(subject.key, old && this.evaluateOld(old));
    }
    return this.evaluated.get(subject.key);
  }

  private evaluateOld(old: Subject): Evaluated {
    const runs = this.revision.runs(old);
    const [run] = runs;
    // The base is its own base: everything in it is taken to exist.
    return { run, sightings: lazy(() => this.policy.apply(sightingsInRuns(runs, old, () => run).sightings)) };
  }
}

function restsOnFailure(cells: readonly Cell[]): boolean {
  const reached = reachable(cells, ({ reads }) => reads);
  return [...reached].some(({ failed, source }) => failed && source.kind !== "resource");
}
