import type { Range } from "../../base/range";
import { seemsAbsent } from "../../files/absent";
import { pathWithin } from "../../files/paths";
import { CallSite } from "../expr/call-site";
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
      const written = pathWithin(run.root.module.directory, relative);
      const path = written && run.installation.locate(written);
      if (path !== undefined) (cell.dataPaths ??= []).push(path, loader.realPath(path));
      return path;
    });
    this.run = run;
    this.cell = cell;
  }

  override readFile(relative: string): Buffer | undefined {
    const { plansRoot, project, root } = this.run;
    // A path that does not start from `path.module` is relative to a root, and this run has none.
    const isRootless = !plansRoot && !relative.startsWith(".") && !project.graph.roots.has(root.module.directory);
    return isRootless ? undefined : super.readFile(relative);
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
