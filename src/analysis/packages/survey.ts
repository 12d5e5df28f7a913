import { installedIn, installedModule } from "../../project/installed";
import type { Loader } from "../../project/loader";
import { callsIn, sourceOf, type Module } from "../../project/module";
import { isDownloaded, isMounted } from "../../project/packages";
import { fileNaming, registryOf, remoteCall, remoteModule, requestOf, type ReachedCall } from "../../project/resolver";
import type { RemoteCall } from "../../remote";
import type { Baseline } from "../change/baseline";
import type { Revision, Target } from "../check/revision";

/** A module as a root reaches it. */
interface Visit {
  readonly loader: Loader;
  readonly root: string;
  /** The key of its call. Empty for the root. */
  readonly key: string;
  readonly module: Module;
  /** Inside a package, the file of the repository whose call leads there. */
  readonly calledIn?: string;
}

/** The same place at the head and at the base. */
export type VisitPair = readonly [Visit | undefined, Visit | undefined];

export interface SurveyedCall extends ReachedCall {
  /** The file of the repository that makes the call, or that leads to it. */
  readonly calledIn: string;
  /** Undefined for a local call, and where the source or the version is not written out. */
  readonly request?: RemoteCall;
  /** Of the module that it calls, if we have that. */
  readonly directory?: string;
}

export function startsOf(targets: readonly Target[], head: Revision, baseline: Baseline | undefined): VisitPair[] {
  const startAt = (target: Target | undefined, { loader }: Revision): Visit | undefined =>
    target && { loader, root: target.module.directory, key: "", module: target.module, calledIn: namedIn(target) };
  return targets.map((target) => [
    startAt(target, head),
    baseline && startAt(baseline.oldTarget(target), baseline.revision),
  ]);
}

/** For a root that was downloaded, the file of the repository that names it. */
export function namedIn({ module, deployment }: Target): string | undefined {
  return isDownloaded(module.directory) ? deployment?.rootNamedAt?.path : undefined;
}

/** Follows the calls of both revisions side by side, as far as the packages in hand lead. */
export class CallSurvey {
  readonly unresolved: SurveyedCall[] = [];
  /** The calls that lead into a package, or further within one. */
  readonly entered: SurveyedCall[] = [];
  /** Calls that we can see into in one revision alone, where everything inside would look new or gone. */
  readonly oneSided: SurveyedCall[] = [];
  private readonly seen = new Set<string>();

  constructor(starts: readonly VisitPair[]) {
    for (const pair of starts) this.visit(pair);
  }

  private visit(pair: VisitPair): void {
    const calls = pair.flatMap((visit) => (visit ? callsIn(visit.module) : []));
    if (calls.length === 0) return;
    const identity = JSON.stringify(pair.map((visit) => visit && identityOf(visit)));
    if (this.seen.has(identity)) return;
    this.seen.add(identity);

    for (const address of new Set(calls.map(({ address }) => address))) {
      const sides = pair.map((visit) => visit && surveyed(visit, address));
      const present = sides.filter((side) => side !== undefined);
      const unresolved = present.filter(isUnresolved);
      const cached = present.filter(({ request, directory = "" }) => request && isMounted(directory));
      this.unresolved.push(...unresolved);
      if (unresolved.length > 0 && cached.length > 0) {
        this.oneSided.push(...cached);
        continue;
      }
      this.entered.push(...present.filter(({ directory = "" }) => isDownloaded(directory)));
      this.visit([inside(pair[0], sides[0]), inside(pair[1], sides[1])]);
    }
  }
}

function surveyed(
  { loader, root, key: outer, module: caller, calledIn }: Visit,
  address: string,
): SurveyedCall | undefined {
  const call = caller.declarations.get(address);
  if (!call) return undefined;
  const key = outer === "" ? call.name : `${outer}.${call.name}`;
  const written = requestOf(call);
  const request = written && remoteCall(loader, root, fileNaming(call), written);
  const isTooLarge = loader.packages.whyWithheld(caller.directory, call.name) === "limit";
  const directory = request
    ? (installedModule(loader, root, key, request) ?? (isTooLarge ? undefined : remoteModule(loader, request)))
        ?.directory
    : loader.localDirectoryOf(caller, call);
  return { root, key, caller, call, request, directory, calledIn: calledIn ?? call.block.range.path };
}

/** A relative path that leads nowhere is no matter of packages. */
function isUnresolved({ call, directory }: SurveyedCall): boolean {
  return directory === undefined && !sourceOf(call).startsWith(".");
}

function inside(visit: Visit | undefined, call: SurveyedCall | undefined): Visit | undefined {
  if (!visit || call?.directory === undefined) return undefined;
  const { key, directory, calledIn } = call;
  const module = visit.loader.moduleCalls(directory);
  return { ...visit, key, module, calledIn: isDownloaded(directory) ? calledIn : undefined };
}

/** Visits that are alike lead to the same calls. What `terraform init` installed goes by the root and the key. */
function identityOf({ loader, root, key, module, calledIn }: Visit): unknown[] {
  const installed = installedIn(loader, root);
  const place = installed && (key === "" || installed.has(key)) ? [root, key] : registryOf(loader, root);
  return [module.directory, callsIn(module).map(({ block }) => block.range.path), calledIn, place];
}
