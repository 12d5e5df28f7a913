import { installedIn, installedModule } from "../project/installed";
import type { Loader } from "../project/loader";
import { sourceOf, type Declaration, type Module } from "../project/module";
import { isDownloaded, isMounted } from "../project/packages";
import { remoteCall, remoteModule, requestOf, type ReachedCall } from "../project/resolver";
import { RemoteModules, type RemoteCall } from "../remote";
import type { Baseline } from "./change/baseline";
import { modulesInReach } from "./change/reach";
import type { Revision } from "./check/revision";

/** A call that we cannot see into, and the call in the repository's own code that leads to it. */
export interface UnresolvedCall extends ReachedCall {
  readonly own: Declaration;
  /** Undefined where the source is not written out. */
  readonly request?: RemoteCall;
  readonly isAtBase: boolean;
}

/** A module as a root reaches it. */
interface Visit {
  readonly loader: Loader;
  readonly root: string;
  readonly prefix: string;
  readonly module: Module;
  /** Inside a package, the call that leads there. */
  readonly own?: Declaration;
}

/**
 * Fills the loader's packages with all that these modules call, from the network or else the cache alone.
 * The base goes first, since what it calls is trusted. The result is what stays opaque.
 */
export async function resolvePackages(
  head: Revision,
  baseline?: Baseline,
  directories: readonly string[] = baseline ? modulesInReach(head, baseline) : head.graph.modules,
): Promise<UnresolvedCall[]> {
  const { remote: options, config, onProgress } = head.settings;
  const trusted = baseline?.revision ?? head;
  const remote = new RemoteModules({
    trust: { sources: sourcesIn(trusted), allow: config?.allowedDownloads, job: options?.job },
    cacheDirectory: options?.cacheDirectory,
    onProgress: ({ done, total, name }) =>
      onProgress?.({ stage: "downloading", done: Math.min(done, total - 1), total, path: name }),
  });
  const { packages } = head.loader;
  const startsOf = (directory: string): [Visit | undefined, Visit | undefined] => [
    startAt(head, directory),
    baseline && startAt(baseline.revision, baseline.oldDirectory(directory)),
  ];
  const starts = directories.map(startsOf);

  const resolve = async (pairs: readonly VisitPair[]): Promise<Survey> => {
    for (;;) {
      const survey = new Survey(pairs);
      const wanted = survey.unresolved.flatMap(({ request }) =>
        request && options && packages.resultOf(request) === undefined ? [request] : [],
      );
      if (wanted.length === 0) return survey;
      if (options?.download) await remote.download(wanted);
      for (const call of wanted) packages.add(call, remote.lookup(call));
    }
  };
  if (baseline) await resolve(starts.map(([, old]) => [undefined, old]));
  const { unresolved, oneSided } = await resolve(starts);
  for (const { caller, call } of oneSided) packages.withhold(caller.directory, call.name);
  return unresolved;
}

/** Read only once there is a package to ask for. */
function* sourcesIn(revision: Revision): Generator<string> {
  for (const directory of revision.graph.modules) yield* callsIn(revision.loader.moduleCalls(directory)).map(sourceOf);
}

function startAt({ loader, graph }: Revision, root: string): Visit | undefined {
  return graph.has(root) ? { loader, root, prefix: "", module: loader.moduleCalls(root) } : undefined;
}

function callsIn({ declarations }: Module): Declaration[] {
  return [...declarations.values()].filter(({ mode }) => mode === "module");
}

/** The same place at the head and at the base. */
type VisitPair = readonly [Visit | undefined, Visit | undefined];

/** Follows the calls of both revisions side by side, as far as the packages in hand lead. */
class Survey {
  readonly unresolved: UnresolvedCall[] = [];
  /** Calls that we can see into in one revision alone, where everything inside would look new or gone. */
  readonly oneSided: ReachedCall[] = [];
  private readonly seen = new Set<string>();

  constructor(pairs: readonly VisitPair[]) {
    for (const pair of pairs) this.visit(pair);
  }

  private visit(pair: VisitPair): void {
    const identity = JSON.stringify(pair.map((visit) => visit && identityOf(visit)));
    if (this.seen.has(identity)) return;
    this.seen.add(identity);
    const addresses = new Set(
      pair.flatMap((visit) => (visit ? callsIn(visit.module) : [])).map(({ address }) => address),
    );
    for (const address of addresses) {
      const [now, old] = pair.map((visit, side) => visit && this.follow(visit, address, side === 1));
      const visible = now?.isUnresolved ? old : old?.isUnresolved ? now : undefined;
      if (visible?.next && visible.isFromCache) this.oneSided.push(visible.reached);
      else if (now?.next ?? old?.next) this.visit([now?.next, old?.next]);
    }
  }

  private follow({ loader, root, prefix, module: caller, own: outer }: Visit, address: string, isAtBase: boolean) {
    const call = caller.declarations.get(address);
    if (!call) return undefined;
    const reached = { root, key: prefix + call.name, caller, call };
    const own = outer ?? call;
    const written = requestOf(call);
    const request = written && remoteCall(loader, root, caller.directory, written);
    const directory = request
      ? (installedModule(loader, root, reached.key, request) ?? remoteModule(loader, request))?.directory
      : loader.localDirectoryOf(caller, call);

    const isUnresolved = directory === undefined && !sourceOf(call).startsWith(".");
    if (isUnresolved) this.unresolved.push({ ...reached, own, request, isAtBase });
    const next: Visit | undefined =
      directory === undefined
        ? undefined
        : {
            loader,
            root,
            prefix: `${reached.key}.`,
            module: loader.moduleCalls(directory),
            own: isDownloaded(directory) ? own : undefined,
          };
    return { reached, next, isUnresolved, isFromCache: request !== undefined && isMounted(directory ?? "") };
  }
}

/** Visits that are alike lead to the same calls. What `terraform init` installed goes by the root and the key. */
function identityOf({ loader, root, prefix, module, own }: Visit): unknown[] {
  const isInstalled = installedIn(loader, root)?.has(prefix.slice(0, -1));
  const { defaultRegistry } = remoteCall(loader, root, root, { source: "" });
  return [module.directory, defaultRegistry, own?.block.range, isInstalled ? [root, prefix] : undefined];
}
