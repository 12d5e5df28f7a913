import { posix } from "node:path";
import { distinct } from "../../base/collections";
import type { Run } from "../../eval";
import { isWithin } from "../../files/paths";
import { isConfigFile } from "../../hcl/parser/syntax";
import { unseenIn } from "../../project/deployment";
import { isVarFile } from "../../project/file-index";
import type { Revision, Target } from "../check/revision";
import type { Baseline } from "./baseline";

const READS_FILES = /\b(file\w*|templatefile)\s*\(/;

/** The modules that a change may reach, told from names and texts alone. `reachOf` has the last word. */
export function modulesInReach(head: Revision, baseline: Baseline): readonly string[] {
  const { paths } = baseline.change;
  const [now, before] = [head.graph, baseline.revision.graph];
  // These can set the variables of any root.
  if (paths.some((path) => isVarFile(path) || path.endsWith(".hcl"))) return head.directories;
  const changed = new Set(paths);
  if (paths.some((path) => !isConfigFile(path) && now.files.linkedFiles.has(path))) return head.directories;
  if (head.namedVarFiles.some((path) => changed.has(path))) return head.directories;
  const mayBeData = paths.some((path) => !isConfigFile(path));
  const touched = now.modules.filter((directory) => {
    const files = head.loader.configFiles(directory);
    return (
      files.join() !== baseline.revision.loader.configFiles(directory).join() ||
      now.callees(directory).join() !== before.callees(directory).join() ||
      now.files.varFilesUnder(directory).join() !== before.files.varFilesUnder(directory).join() ||
      files.some((path) => changed.has(path) || (mayBeData && READS_FILES.test(head.loader.tree.read(path) ?? "")))
    );
  });
  const reached = now.leadingTo(touched);
  const hasNewRole = (directory: string): boolean =>
    !before.has(directory) || now.roots.has(directory) !== before.roots.has(directory);
  const modules = now.modules.filter((directory) => reached.has(directory) || hasNewRole(directory));
  return distinct([...modules, ...head.otherDirectories()]);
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

  const isLockFile = (path: string): boolean => path === posix.join(target.module.directory, ".terraform.lock.hcl");
  const setElsewhere = [target, old].map(({ deployment }) => unseenIn(deployment).join());
  if (paths.some(isLockFile) || setElsewhere[0] !== setElsewhere[1]) return "code";
  const mayBeData = paths.some((path) => !isConfigFile(path) && !isVarFile(path));
  return mayBeData && now.some((path) => READS_FILES.test(head.loader.tree.read(path) ?? "")) ? "data" : "none";
}

export function readsChangedData(run: Run, { change }: Baseline): boolean {
  const paths = run.modules.flatMap(({ cells }) => [...cells.values()].flatMap(({ dataPaths = [] }) => dataPaths));
  return [...new Set(paths)].some((read) => change.paths.some((path) => isWithin(read, path) || isWithin(path, read)));
}
