import { posix } from "node:path";
import { reachable } from "../../base/collections";
import { isWithin } from "../../files/paths";
import { REMOTE_ROOT, type RemoteRoot } from "../../project/deployment";
import { callsIn, sourceOf } from "../../project/module";
import { RemoteModules, type RemoteCall } from "../../remote";
import type { Baseline } from "../change/baseline";
import { modulesInReach, reachOf } from "../change/reach";
import type { Revision, Target } from "../check/revision";
import { CallSurvey, startsOf, type VisitPair } from "./survey";

/** Fills the loader's packages, from the network or else from the cache alone. Evaluation only reads them. */
export class PackageResolver {
  private readonly remote: RemoteModules;

  constructor(
    private readonly head: Revision,
    private readonly baseline?: Baseline,
  ) {
    const { remote, config, onProgress } = head.settings;
    this.remote = new RemoteModules({
      trust: { sources: sourcesIn(baseline?.revision ?? head), allow: config?.allowedDownloads, job: remote?.job },
      cacheDirectory: remote?.cacheDirectory,
      onProgress: ({ done, total, name }) =>
        onProgress?.({ stage: "downloading", done: Math.min(done, total - 1), total, path: name }),
    });
  }

  /** For every target, or with a baseline those that the change may reach. */
  async resolveReached(): Promise<void> {
    const { head, baseline } = this;
    if (!head.settings.remote) return;
    await this.resolveRoots();
    const targets = head.targetsIn(baseline && modulesInReach(head, baseline));
    const calling = targets.filter((target) =>
      [target, baseline?.oldTarget(target)].some((each) => each && callsIn(each.module).length > 0),
    );
    await this.resolveCalls(calling.filter((target) => !baseline || reachOf(target, head, baseline) !== "none"));
  }

  /** The roots that Terragrunt would download. A unit has no target without its root, so this comes before any is asked for. */
  async resolveRoots(): Promise<void> {
    const { head, baseline } = this;
    if (!head.settings.remote) return;
    await this.resolveStacks();
    const roots = head.terragrunt.remoteRoots;
    if (roots.length === 0) return;
    const { packages } = head.loader;
    const olds = new Map(baseline?.revision.terragrunt.remoteRoots.map((root) => [root.directory, root]));
    const pairs = roots
      .map((root) => ({ root, old: baseline && olds.get(baseline.oldDirectory(root.directory)) }))
      .filter(baseline ? reachedBy(baseline.change.paths) : () => true);
    await this.add(pairs.flatMap(({ root, old }) => (old ? [old.call, root.call] : [root.call])));
    for (const { root, old } of pairs)
      if (old && typeof packages.resultOf(old.call) === "object" && typeof packages.resultOf(root.call) === "string")
        packages.withhold(root.directory, REMOTE_ROOT, "one-sided");
  }

  /** The units and stacks that stack files name. Only they tell what they read, so all are taken, whatever has changed. */
  private async resolveStacks(): Promise<void> {
    const { head, baseline } = this;
    if (head.terragrunt.remoteMembers.length === 0) return;
    const { packages } = head.loader;
    const revisions = baseline ? [baseline.revision, head] : [head];
    while (await this.add(revisions.flatMap(({ terragrunt }) => terragrunt.remoteMembers.map(({ call }) => call)))) {
      for (const revision of revisions) revision.surveyStacksAgain();
      this.remote.trustAlso(terragruntSourcesIn(baseline?.revision ?? head));
    }
    for (const { directory, call } of baseline?.revision.terragrunt.remoteMembers ?? []) {
      if (typeof packages.resultOf(call) === "string") continue;
      for (const unit of head.terragrunt.directories)
        if (isWithin(directory, unit)) packages.withhold(unit, REMOTE_ROOT, "one-sided");
    }
  }

  /** All that these targets call, in both revisions. The base goes first, since what its packages call is trusted. */
  async resolveCalls(targets: readonly Target[]): Promise<void> {
    if (!this.head.settings.remote) return;
    const starts = startsOf(targets, this.head, this.baseline);
    if (this.baseline) await this.follow(starts.map(([, old]) => [undefined, old]));
    const { oneSided } = await this.follow(starts);
    for (const { caller, call } of oneSided)
      this.head.loader.packages.withhold(caller.directory, call.name, "one-sided");
  }

  /** Each round takes the calls in the packages of the round before. */
  private async follow(starts: readonly VisitPair[]): Promise<CallSurvey> {
    for (;;) {
      const survey = new CallSurvey(starts);
      if (!(await this.add(survey.unresolved.flatMap(({ request }) => request ?? [])))) return survey;
    }
  }

  /** False if all had been asked for already. */
  private async add(calls: readonly RemoteCall[]): Promise<boolean> {
    const { packages } = this.head.loader;
    const wanted = calls.filter((call) => packages.resultOf(call) === undefined);
    if (this.head.settings.remote?.download) await this.remote.download(wanted);
    for (const call of wanted) packages.add(call, this.remote.lookup(call));
    return wanted.length > 0;
  }
}

/** Whether a change touches a unit: a file that it reads, or one in its folder, which Terragrunt copies into the root. */
function reachedBy(paths: readonly string[]): (pair: { root: RemoteRoot; old?: RemoteRoot }) => boolean {
  const changed = reachable(paths, (path) => [posix.dirname(path)]);
  return ({ root, old }) => !old || [root.directory, ...root.files, ...old.files].some((path) => changed.has(path));
}

/** Read only once there is a package to ask for. */
function* sourcesIn(revision: Revision): Generator<string> {
  const { graph, loader } = revision;
  yield* terragruntSourcesIn(revision);
  for (const directory of graph.modules) yield* callsIn(loader.moduleCalls(directory)).map(sourceOf);
}

function terragruntSourcesIn({ terragrunt }: Revision): string[] {
  return [...terragrunt.remoteMembers, ...terragrunt.remoteRoots].map(({ call }) => call.source);
}
