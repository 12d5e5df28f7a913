import { posix } from "node:path";
import { distinct } from "../../base/collections";
import type { Range } from "../../base/range";
import { seemsAbsent } from "../../files/absent";
import { isListed } from "../../files/file-tree";
import { isWithin, pathWithin } from "../../files/paths";
import { CallSite, filesUnder } from "../expr/call-site";
import type { Cell } from "./cell";
import type { Scope } from "./records";
import type { Run } from "./run";

/** Paths are relative to the root, where Terraform runs. The cell remembers those that it asked for. */
export class ModuleCallSite extends CallSite {
  private readonly run: Run;
  private readonly cell: Cell;

  constructor(range: Range, scope: Scope) {
    const { cell } = scope;
    const { run } = cell.instance;
    const { loader } = run.project;
    super(range, scope, loader.tree, (relative) => {
      const places = placesOf(relative, run);
      for (const path of places) (cell.dataPaths ??= []).push(path, loader.realPath(path));
      return places.length > 1 ? (places.find((path) => isListed(loader.tree, path)) ?? places.at(-1)) : places[0];
    });
    this.run = run;
    this.cell = cell;
  }

  override readFile(relative: string): Buffer | undefined {
    const { plansRoot, project, root } = this.run;
    // A path that does not start from `path.module` is relative to a root, and this run has none.
    const isRootless = !plansRoot && !relative.startsWith(".") && !project.graph.roots.has(root.module.directory);
    // Each unit may lay a file of its own over this one.
    const mayBeReplaced = !plansRoot && project.isRunByTerragrunt(root.module);
    return isRootless || mayBeReplaced ? undefined : super.readFile(relative);
  }

  override listFiles(relative: string): string[] | undefined {
    const files = super.listFiles(relative);
    const [, beneath] = placesOf(relative, this.run);
    return files && beneath !== undefined ? distinct([...files, ...filesUnder(this.tree, beneath)]) : files;
  }

  presumesAbsent(relative: string): boolean {
    const path = this.run.plansRoot ? this.resolve(relative) : undefined;
    if (path === undefined || !seemsAbsent(this.tree, path)) return false;
    this.cell.presumedAbsent ??= path;
    return true;
  }

  isRemoved(relative: string): boolean {
    // Types alone do not show that the file is ever read.
    const path = this.run.plansRoot ? this.resolve(relative) : undefined;
    return path !== undefined && this.tree.bytes(path) === undefined && this.run.project.isRemoved(path);
  }
}

/** Where the tree may have the file at a path. What a wrapper copies over the root comes first. */
function placesOf(relative: string, { root, installation, deployment }: Run): string[] {
  const { directory } = root.module;
  const written = pathWithin(directory, relative);
  const path = written && installation.locate(written);
  if (path === undefined) return [];
  if (deployment?.overlay === undefined || !isWithin(directory, path) || path !== written) return [path];
  return [posix.join(deployment.overlay, posix.relative(`/${directory}`, `/${path}`)), path];
}
