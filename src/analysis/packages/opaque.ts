import { posix } from "node:path";
import { distinct, groupBy } from "../../base/collections";
import { prose } from "../../base/prose";
import type { ModuleInstance, Run } from "../../eval";
import { sourceOf, type Module } from "../../project/module";
import { isDownloaded, isMounted, packageOf } from "../../project/packages";
import { redactSource } from "../../remote";
import type { UncheckedModule } from "../../report/report";
import type { Baseline } from "../change/baseline";
import type { Revision, Target } from "../check/revision";
import { CallSurvey, namedIn, startsOf, type SurveyedCall } from "./survey";

type Obstacle = Pick<UncheckedModule, "cause" | "why">;

/** The remote modules of these targets that we did not look into, each once. */
export function opaqueModules(targets: readonly Target[], head: Revision, baseline?: Baseline): UncheckedModule[] {
  if (!head.settings.remote) return [];
  const { unresolved, entered } = new CallSurvey(startsOf(targets, head, baseline));
  const all = [
    ...unresolved.map((call) => described(call, whyUnresolved(call, head))),
    ...entered.flatMap((call) => unreadIn(head.loader.module(call.directory ?? "")).map((why) => described(call, why))),
    ...targets.flatMap((target) => unreadRoot(target, head)),
  ];
  return [...groupBy(all, ({ source, version, cause }) => JSON.stringify([source, version, cause])).values()].map(
    (same) => ({ ...same[0], calls: distinct(same.flatMap(({ calls }) => calls)) }),
  );
}

function unreadIn(module: Module | undefined): Obstacle[] {
  const path = module?.failures.find(({ range }) => isDownloaded(range.path))?.range.path;
  return path === undefined
    ? []
    : [{ cause: "syntax", why: prose`tfloop cannot read its file ${posix.basename(path)}` }];
}

function unreadRoot(target: Target, { terragrunt }: Revision): UncheckedModule[] {
  const path = namedIn(target);
  if (path === undefined) return [];
  return unreadIn(target.module).flatMap((obstacle) =>
    terragrunt.remoteRoots
      .filter(({ directory }) => directory === target.deployment?.directory)
      .map(({ call, directory }) => ({
        path,
        reason: "module",
        source: redactSource(call.source),
        calls: [directory],
        ...obstacle,
      })),
  );
}

function described({ call, key, request, calledIn }: SurveyedCall, obstacle: Obstacle): UncheckedModule {
  const source = redactSource(sourceOf(call)) || call.address;
  const address = key.replace(/[^.]+/g, "module.$&");
  return { path: calledIn, reason: "module", source, version: request?.version, calls: [address], ...obstacle };
}

function whyUnresolved({ caller, call, request }: SurveyedCall, { loader: { packages } }: Revision): Obstacle {
  if (!request) return { cause: "computed", why: prose`its source or its version is not written out` };
  if (packages.whyWithheld(caller.directory, call.name) === "limit")
    return { cause: "limit", why: prose`it takes evaluation past a limit` };
  const result = packages.resultOf(request);
  return typeof result === "object"
    ? { cause: result.cause, why: [result.message] }
    : { cause: "not-found", why: prose`it has no Terraform files` };
}

/**
 * Makes opaque the packages that took a run past a limit, so that the repository's own code is still checked and a
 * download never fails the check. False if there is none.
 */
export function withholdCostlyPackages({ project, root, modules, limit }: Run): boolean {
  const own = packageOf(root.module.directory);
  const isOwn = ({ module }: ModuleInstance): boolean => packageOf(module.directory) === own;
  const entries = modules.filter(
    (each) => isMounted(each.module.directory) && !isOwn(each) && each.caller && isOwn(each.caller.block.module),
  );
  const culprit = limit && packageOf(limit.range.path);
  const guilty = entries.filter(({ module }) => packageOf(module.directory) === culprit);
  const calls = (guilty.length > 0 ? guilty : entries).flatMap(({ caller }) => caller?.block ?? []);
  for (const { module, declaration } of calls)
    project.loader.packages.withhold(module.module.directory, declaration.name, "limit");
  return calls.length > 0;
}
