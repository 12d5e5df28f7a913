import { posix } from "node:path";
import { distinct } from "../../base/collections";
import type { Run } from "../../eval";
import { isWithin } from "../../files/paths";
import { isConfigFile } from "../../hcl/parser/syntax";
import { readableAssignmentsIn, unseenIn } from "../../project/deployment";
import { isVarFile } from "../../project/file-index";
import { variableNamesIn } from "../../project/variable-names";
import type { Revision, Target } from "../check/revision";
import type { Baseline } from "./baseline";
import { dataReadersIn } from "./data-reach";

/** The modules that a change may reach, told from names and texts alone. `reachOf` has the last word. */
export function modulesInReach(head: Revision, baseline: Baseline): readonly string[] {
  const { paths } = baseline.change;
  const [now, before] = [head.graph, baseline.revision.graph];
  const varFiles = paths.filter(isVarFile).map((path) => ({ path, keys: keysIn(path, head, baseline) }));
  if (paths.some(statesDeployments) || varFiles.some(({ keys }) => !keys)) return head.directories;
  const changed = new Set(paths);
  if (paths.some((path) => !isConfigFile(path) && now.files.linkedFiles.has(path))) return head.directories;
  const touched = now.modules.filter((directory) => {
    const files = head.loader.configFiles(directory);
    return (
      files.join() !== baseline.revision.loader.configFiles(directory).join() ||
      now.callees(directory).join() !== before.callees(directory).join() ||
      files.some((path) => changed.has(path))
    );
  });
  const reached = now.leadingTo(touched);
  const hasNewRole = (directory: string): boolean =>
    !before.has(directory) || now.roots.has(directory) !== before.roots.has(directory);
  const beside = new Set(
    paths.filter((path) => isVarFile(path) || isLockFile(path)).map((path) => posix.dirname(path)),
  );
  const keys = new Set(varFiles.flatMap((file) => file.keys ?? []));
  const takesValues = (directory: string): boolean =>
    [head, baseline.revision].some((each) => each.namesAnyOf(paths, directory)) ||
    (keys.size > 0 && [...variableNamesIn(head.loader)(directory)].some((name) => keys.has(name)));
  const readers = dataReadersIn(baseline);
  const modules = now.modules.filter(
    (directory) =>
      reached.has(directory) ||
      hasNewRole(directory) ||
      beside.has(directory) ||
      takesValues(directory) ||
      readers.under(directory),
  );
  return distinct([...modules, ...head.otherDirectories()]);
}

function isLockFile(path: string): boolean {
  return posix.basename(path) === ".terraform.lock.hcl";
}

/** Terragrunt's files, tests, and the projects of Atlantis and Digger can give any root its values. */
function statesDeployments(path: string): boolean {
  return (path.endsWith(".hcl") && !isLockFile(path)) || /(^|\/)(atlantis|digger)\.ya?ml$/.test(path);
}

/** What a var file sets before or after the change. Undefined if that does not tell which roots take it. */
function keysIn(path: string, head: Revision, { revision: base }: Baseline): string[] | undefined {
  const versions = [head, base].filter(({ loader }) => loader.tree.read(path) !== undefined);
  const keys = versions.map(({ loader }) => [...(readableAssignmentsIn(loader, path)?.keys() ?? [])]);
  return keys.some(({ length }) => length === 0) ? undefined : keys.flat();
}

/** Whether a change can alter what a target evaluates to. With `data`, only evaluating it tells. */
export function reachOf(target: Target, head: Revision, baseline: Baseline): "code" | "data" | "none" {
  const { paths } = baseline.change;
  const old = baseline.oldTarget(target);
  if (!old) return "code";
  const files = [head.filesOf(target), baseline.revision.filesOf(old)];
  const [now = [], before = []] = files;
  const changed = new Set(paths);
  if (now.join() !== before.join() || now.some((path) => changed.has(path))) return "code";

  const isOwnLock = (path: string): boolean => path === posix.join(target.module.directory, ".terraform.lock.hcl");
  const setElsewhere = [target, old].map(({ deployment }) => unseenIn(deployment).join());
  if (paths.some(isOwnLock) || setElsewhere[0] !== setElsewhere[1]) return "code";
  const readers = dataReadersIn(baseline);
  return readers.under(target.module.directory) || readers.among(head.valueFilesOf(target.deployment))
    ? "data"
    : "none";
}

export function readsChangedData(run: Run, { change }: Baseline): boolean {
  const paths = run.modules.flatMap(({ cells }) => [...cells.values()].flatMap(({ dataPaths = [] }) => dataPaths));
  return [...new Set(paths)].some((read) => change.paths.some((path) => isWithin(read, path) || isWithin(path, read)));
}
