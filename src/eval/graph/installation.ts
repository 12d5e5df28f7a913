import { posix } from "node:path";
import { isMounted, packageOf } from "../../project/packages";
import { requestOf } from "../../project/resolver";
import type { Module } from "../../project/module";
import type { Caller } from "./module-instance";

/**
 * Where `terraform init` would put the packages that one run takes from our cache. The code sees that place in
 * `path.module`, so its values are Terraform's, and do not change with the package's version.
 */
export class Installation {
  /** From `ROOT/.terraform/modules/KEY` to the package. */
  private readonly packages = new Map<string, string>();

  constructor(private readonly root: Module) {}

  /** The directory in which Terraform finds the module that these calls lead to. */
  add({ directory }: Module, callers: readonly Caller[]): string {
    const top = isMounted(directory) ? packageOf(directory) : undefined;
    if (top === undefined) return directory;
    const calls = callers.map(({ block }) => block.declaration);
    const names = calls.slice(0, calls.findLastIndex(requestOf) + 1).map(({ name }) => name);
    if (names.length === 0) return directory;
    const installed = posix.join(this.root.directory, ".terraform/modules", names.join("."));
    this.packages.set(installed, top);
    return installed + directory.slice(top.length);
  }

  /** The path in the tree of a file that Terraform would read. No path leads to a package that the run has not called. */
  locate(path: string): string | undefined {
    const installed = /^.*\.terraform\/modules\/[^/]+/.exec(path)?.[0] ?? "";
    const top = this.packages.get(installed);
    if (top !== undefined) return top + path.slice(installed.length);
    return isMounted(path) && packageOf(path) !== packageOf(this.root.directory) ? undefined : path;
  }
}
