import { posix } from "node:path";
import { groupBy } from "../../base/collections";
import { lazy } from "../../base/memoized";
import type { Run } from "../../eval";
import type { Change } from "../../files/file-tree";
import { isConfigFile } from "../../hcl/parser/syntax";
import { varFilesOf } from "../../project/deployment";
import { diagnosticsInRuns, directoryOf, siteOf, type TargetDiagnostic } from "../check/diagnostics";
import { Policy } from "../check/policy";
import type { Revision, Target } from "../check/revision";

interface Evaluated {
  readonly run: Run;
  /** Wanted only where the head has a finding. */
  readonly diagnostics: () => readonly TargetDiagnostic[];
}

/** The base of a change: what was there already, and so is not the change's doing. */
export class Baseline {
  readonly revision: Revision;
  readonly policy: Policy;
  private readonly oldDirectories: ReadonlyMap<string, string>;
  private readonly evaluated = new Map<string, Evaluated | undefined>();

  constructor(
    readonly head: Revision,
    readonly change: Change,
  ) {
    this.revision = head.before(change);
    this.policy = new Policy(this.revision);
    this.oldDirectories = movedDirectories(change, this.revision, head);
  }

  /** The base of `head.whole()`. */
  readonly whole = lazy((): Baseline => new Baseline(this.head.whole() ?? this.head, this.change));

  oldPath(path: string): string {
    return this.change.renames.get(path) ?? path;
  }

  oldDirectory(directory: string): string {
    // What is installed under a root moves with it.
    const [, own = directory, installed = ""] = /^(.+?)(\/\.terraform\/.*)$/.exec(directory) ?? [];
    return (this.oldDirectories.get(own) ?? own) + installed;
  }

  /** The same target at the base, through any renamed directory or var file. */
  oldTarget(target: Target): Target | undefined {
    const { module, deployment } = target;
    const sameKey = this.revision.counterpartOf(target);
    if (sameKey) return sameKey;
    const directory = this.oldDirectory((deployment ?? module).directory);
    const varFiles = varFilesOf(deployment).map((path) => this.oldPath(path));
    const candidates = this.revision.targetsIn([directory]).filter((old) => !old.deployment === !deployment);
    const same = candidates.filter((old) => varFilesOf(old.deployment).join() === varFiles.join());
    // The last file sets a deployment apart, whatever layers come and go under it.
    const last = varFiles.at(-1);
    const isRenamed = last !== varFilesOf(deployment).at(-1);
    const olds =
      same.length > 0 || !isRenamed ? same : candidates.filter((old) => varFilesOf(old.deployment).at(-1) === last);
    const inWorkspace = (name?: string): Target | undefined => olds.find((old) => old.deployment?.workspace === name);
    const workspace = deployment?.workspace;
    const old = inWorkspace(workspace) ?? inWorkspace(undefined);
    // A base that names no workspace was deployed in those that the change is the first to name.
    return old?.deployment && old.deployment.workspace !== workspace
      ? { ...old, key: target.key, deployment: { ...old.deployment, workspace } }
      : old;
  }

  /** What is taken to be deployed for a target of the head. */
  runFor(target: Target): Run | undefined {
    // A var file with another name and other values may as well be another deployment, with a state of its own.
    const isReplaced = (path: string): boolean => {
      const old = this.change.renames.get(path);
      return (
        old !== undefined &&
        posix.basename(old) !== posix.basename(path) &&
        this.change.base.read(old) !== this.head.loader.tree.read(path)
      );
    };
    const isNamedAnew = varFilesOf(target.deployment).some(isReplaced) && !this.revision.counterpartOf(target);
    return isNamedAnew ? undefined : this.evaluate(target)?.run;
  }

  /** Frees the base's run of a target. It is evaluated again if it is asked for. */
  release(target: Target): void {
    this.evaluated.delete(target.key);
  }

  /** What one of the base's own targets shows. */
  diagnosticsOf(old: Target): readonly TargetDiagnostic[] {
    return this.evaluateOld(old).diagnostics();
  }

  /** What the base shows for a target of the head. */
  diagnosticsFor(target: Target): readonly TargetDiagnostic[] {
    return this.evaluate(target)?.diagnostics() ?? [];
  }

  sameAtBase(diagnostic: TargetDiagnostic): TargetDiagnostic[] {
    const [site, directory] = [siteOf(diagnostic), this.oldDirectory(directoryOf(diagnostic))];
    return this.diagnosticsFor(diagnostic.of).filter((old) => siteOf(old) === site && directoryOf(old) === directory);
  }

  private evaluate(target: Target): Evaluated | undefined {
    if (!this.evaluated.has(target.key)) {
      const old = this.oldTarget(target);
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

/** The old name of each directory whose module the change moved whole. */
function movedDirectories({ base, renames }: Change, before: Revision, after: Revision): Map<string, string> {
  const sizeOf = (paths: readonly string[]): number =>
    paths.reduce((sum, path) => sum + (base.read(path)?.length ?? 0), 0);
  const moved = new Map<string, string>();
  for (const files of groupBy(renames, (paths) => paths.map((path) => posix.dirname(path)).join("\0")).values()) {
    const [directory, old] = [posix.dirname(files[0][0]), posix.dirname(files[0][1])];
    if (before.loader.configFiles(directory).length + after.loader.configFiles(old).length > 0) continue;
    // Git also pairs the boilerplate of a deleted root with that of an unrelated new one, so most of the code must move.
    const movedSize = sizeOf(files.map(([, path]) => path).filter(isConfigFile));
    // A Terragrunt unit has no such code, and is much like any other, so it must keep its text and its parent.
    const isSameUnit =
      posix.dirname(directory) === posix.dirname(old) &&
      files.some(
        ([path, oldPath]) =>
          posix.basename(path) === "terragrunt.hcl" && base.read(oldPath) === after.loader.tree.read(path),
      );
    if (isSameUnit || movedSize * 2 > sizeOf(before.loader.configFiles(old))) moved.set(directory, old);
  }
  return moved;
}
