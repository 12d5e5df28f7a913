import { posix } from "node:path";
import { lazy, memoized } from "../base/memoized";
import { childPath } from "../files/paths";
import type { Loader } from "./loader";

const SKIPPED_DIRECTORIES = new Set([".terraform", ".terragrunt-cache", ".git", "node_modules"]);
const ANY_DIRECTORY = "*";

export function isVarFile(path: string): boolean {
  return /\.tfvars(\.json)?$/.test(path);
}

/** A var file that Terraform loads without being asked. */
export function isAutomatic(name: string): boolean {
  return /(^terraform|\.auto)\.tfvars(\.json)?$/.test(name);
}

/** `prod` for `envs/prod.tfvars`. */
export function stemOf(varFile: string): string {
  return posix.basename(varFile).replace(/\.tfvars(\.json)?$/, "");
}

export function isTestFile(path: string): boolean {
  return /\.(tf|tofu)test\.hcl$/.test(path);
}

/** What lies under the searched paths, told without parsing anything. */
export class FileIndex {
  readonly modules = new Set<string>();
  /** The path of every file that is not excluded. */
  readonly paths: string[] = [];
  /** The files that a symlink leads to. */
  readonly linkedFiles = new Set<string>();
  readonly linkedDirectories = new Set<string>();

  private readonly terragruntDirectories = new Set<string>();
  private readonly terragruntSources = new Set<string>();
  private readonly testSources = new Set<string>();

  constructor(
    private readonly loader: Loader,
    paths: readonly string[],
    private readonly excludes: (path: string) => boolean,
  ) {
    const searched = new Set<string>();
    for (const path of paths) this.search(loader.realPath(path), searched);
  }

  /** The paths that have this text in the file's name. Each revision that a fix makes asks again. */
  readonly named = memoized((text: string): readonly string[] =>
    this.paths.filter((path) => path.includes(text, path.lastIndexOf("/") + 1)),
  );

  readonly varFiles = lazy((): readonly string[] => this.named(".tfvars").filter(isVarFile));

  get hasTerragrunt(): boolean {
    return this.terragruntDirectories.size > 0;
  }

  isRunByTerragrunt(module: string): boolean {
    return this.isNamedByTerragrunt(module) || (this.hasTerragrunt && this.terragruntSources.has(ANY_DIRECTORY));
  }

  /** It is a unit, or a source ends in its name. */
  isNamedByTerragrunt(module: string): boolean {
    return (
      this.terragruntDirectories.has(module) ||
      (this.hasTerragrunt && this.terragruntSources.has(posix.basename(module)))
    );
  }

  /** A `run` block of a test names it, and gives it values. */
  isRunByTest(module: string): boolean {
    return this.testSources.has(posix.basename(module));
  }

  private search(directory: string, searched: Set<string>): void {
    if (searched.has(directory) || this.excludes(directory)) return;
    searched.add(directory);
    const files = this.loader.configFiles(directory);
    if (!files.every(this.excludes)) this.modules.add(directory);
    for (const { name, kind, target } of this.loader.tree.list(directory) ?? []) {
      const path = childPath(directory, name);
      if (kind === "file" && !this.excludes(path)) this.paths.push(path);
      if (kind === "directory") {
        if (target === undefined && !SKIPPED_DIRECTORIES.has(name)) this.search(path, searched);
      } else if (isTestFile(name)) {
        for (const source of sourcesIn(this.loader.tree.read(path) ?? ""))
          this.testSources.add(directoryNamedBy(source));
      } else if (name.endsWith(".hcl") && !/\.(lock|pkr)\.hcl$|^\.tflint/.test(name)) {
        // Terragrunt's units often take their source from a file that they include.
        if (name === "terragrunt.hcl") this.terragruntDirectories.add(directory);
        for (const source of sourcesIn(this.loader.tree.read(path) ?? ""))
          this.terragruntSources.add(directoryNamedBy(source));
      }
      if (target !== undefined) (kind === "file" ? this.linkedFiles : this.linkedDirectories).add(target);
    }
  }
}

export function sourcesIn(text: string): string[] {
  return [...text.matchAll(/(?:^|\{)[ \t]*source[ \t]*=[ \t]*"(.*)"/gm)].map((match) => match[1] ?? "");
}

/** A source that ends in an interpolation could name any directory. */
function directoryNamedBy(source: string): string {
  const last = source.split("?")[0]?.split("/").findLast(Boolean) ?? "";
  return last.includes("}") ? ANY_DIRECTORY : last;
}
