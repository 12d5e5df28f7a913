import { posix } from "node:path";
import { groupBy, reachable } from "../../base/collections";
import { lazy } from "../../base/memoized";
import type { Cell, Run } from "../../eval";
import type { Change } from "../../files/file-tree";
import { isConfigFile } from "../../hcl/parser/syntax";
import { SEVERITY_RANK } from "../../report/finding";
import { diagnosticsInRuns, directoryOf, failuresOf, siteOf, type TargetDiagnostic } from "../check/diagnostics";
import type { Revision, Target } from "../check/revision";
import { Policy } from "../check/policy";

interface Evaluated {
  readonly run: Run;
  /** Wanted only where the head has a finding. */
  readonly diagnostics: () => readonly TargetDiagnostic[];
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
      const isGone = this.revision.loader.configFiles(directory).length + head.loader.configFiles(old).length === 0;
      // Git also pairs the boilerplate of a deleted root with that of an unrelated new one.
      const moved = this.sizeOf(renames.map(([, path]) => path).filter(isConfigFile));
      if (isGone && moved * 2 > this.sizeOf(this.revision.loader.configFiles(old)))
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

  subjectFor(target: Target): Target | undefined {
    const { module, environment } = target;
    const sameKey = this.revision.counterpartOf(target);
    if (sameKey) return sameKey;
    const directory = this.oldDirectory(module.directory);
    const varFiles = environment?.varFiles.map((path) => this.change.renames.get(path) ?? path).join();
    return this.revision.targetsIn([directory]).find((old) => old.environment?.varFiles.join() === varFiles);
  }

  runFor(target: Target): Run | undefined {
    // A var file with another name and other values may as well be another environment, with a state of its own.
    const isReplaced = (path: string): boolean => {
      const old = this.change.renames.get(path);
      return (
        old !== undefined &&
        posix.basename(old) !== posix.basename(path) &&
        this.change.base.read(old) !== this.head.loader.tree.read(path)
      );
    };
    const isNamedAnew = target.environment?.varFiles.some(isReplaced) && !this.revision.counterpartOf(target);
    return isNamedAnew ? undefined : this.evaluate(target)?.run;
  }

  /** New if the base lacks it, had it milder or asleep, or planned with it in fewer places. */
  isNew(diagnostic: TargetDiagnostic): boolean {
    const earlier = this.sameAtBase(diagnostic).filter(
      ({ severity }) => SEVERITY_RANK[severity] >= SEVERITY_RANK[diagnostic.severity],
    );
    if (earlier.length === 0 || !diagnostic.of.environment) return earlier.length === 0;
    // The base is deployed, so values on which it fails are not the deployed ones.
    if (earlier.some((old) => failuresOf(old).length > 0)) return false;
    if (diagnostic.severity === "error" && failuresOf(diagnostic).length > 0) return true;
    const known = new Set(earlier.flatMap(({ occurrences = [] }) => occurrences));
    return diagnostic.occurrences?.some((occurrence) => !known.has(occurrence)) ?? false;
  }

  /** True when its code is unchanged, and we could not see it at the base for another error. */
  wasHidden(diagnostic: TargetDiagnostic): boolean {
    const { cell, at, of } = diagnostic;
    const run = this.runFor(of);
    const oldText = this.change.base.read(this.change.renames.get(at.path) ?? at.path);
    const code = cell.instance.run.textOf(cell.source.declaration?.block.range ?? cell.source.expr?.range ?? at);
    if (!run || !oldText?.includes(code) || this.sameAtBase(diagnostic).length > 0) return false;

    const { address } = cell.instance;
    const onTheWay = run.modules.filter((module) => address.path.includes(module.address));
    if (run.limit || onTheWay.some(({ module }) => module.failures.length > 0)) return true;
    const old = onTheWay.find((module) => module.address === address);
    if (!old)
      return run.blocks.some(
        ({ address: call, header }) =>
          address.path.some(({ block, key }) => block === call && key !== undefined) &&
          header &&
          restsOnFailure([header]),
      );
    const cells = [...old.cells.values()].filter(
      ({ source }) =>
        source.address === cell.source.address &&
        (source.kind !== "loop-argument" || cell.source.kind === "loop-argument"),
    );
    return restsOnFailure(cells.flatMap(({ reads }) => [...reads]));
  }

  /** What one of the base's own subjects shows. */
  diagnosticsOf(old: Target): readonly TargetDiagnostic[] {
    return this.evaluateOld(old).diagnostics();
  }

  sameAtBase(diagnostic: TargetDiagnostic): TargetDiagnostic[] {
    const [site, directory] = [siteOf(diagnostic), this.oldDirectory(directoryOf(diagnostic))];
    return (this.evaluate(diagnostic.of)?.diagnostics() ?? []).filter(
      (old) => siteOf(old) === site && directoryOf(old) === directory,
    );
  }

  private evaluate(target: Target): Evaluated | undefined {
    if (!this.evaluated.has(target.key)) {
      const old = this.subjectFor(target);
      this.evaluated.set(target.key, old && this.evaluateOld(old));
    }
    return this.evaluated.get(target.key);
  }

  private evaluateOld(old: Target): Evaluated {
    const runs = this.revision.runs(old);
    const [run] = runs;
    // The base is its own base: everything in it is taken to exist.
    return { run, diagnostics: lazy(() => this.policy.apply(diagnosticsInRuns(runs, old, () => run).diagnostics)) };
  }
}

function restsOnFailure(cells: readonly Cell[]): boolean {
  const reached = reachable(cells, ({ reads }) => reads);
  return [...reached].some(({ failed, source }) => failed && source.kind !== "resource");
}
