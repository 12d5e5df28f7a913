import { memoized } from "../base/memoized";
import { prose } from "../base/prose";
import { isWithin } from "../files/paths";
import { unseenSource, varFilesOf, type Deployment } from "../project/deployment";
import type { Finder, Search } from "./finder";
import { Terragrunt } from "./terragrunt";

const surveys = new WeakMap<Search, Terragrunt>();

export const terragruntIn = memoized(({ project: { loader }, repository, paths }: Search) => {
  const checked = paths.map(loader.realPath);
  return new Terragrunt(loader, repository().named("terragrunt"), (directory) =>
    checked.some((path) => isWithin(path, directory)),
  );
}, surveys);

/** Forgets the units, since stacks that have been downloaded add more. Call it before asking for any deployment. */
export function surveyAgain(search: Search): void {
  surveys.delete(search);
}

/** Each unit, in its own directory. It comes after the finders that take a module with no caller for a root. */
export const terragruntUnits: Finder = {
  directories: (search) => terragruntIn(search).directories,
  find(directory, earlier, search) {
    const terragrunt = terragruntIn(search);
    const isUsed = terragrunt.usedDirectories().has(directory);
    const unit = terragrunt.deploymentIn(directory);
    if (!isUsed && !unit) return earlier;
    const others = earlier.flatMap((other): Deployment[] => {
      if (other.found.finder === "configuration" || !other.holdsState) return [other];
      // A var file that no unit reads is passed by hand, to Terraform or to Terragrunt.
      const inputs = unseenSource(other.root.variables.keys(), prose`A Terragrunt unit may set it.`);
      return varFilesOf(other).every(terragrunt.reads) ? [] : [{ ...other, sources: [...inputs, ...other.sources] }];
    });
    return unit ? [unit, ...others] : others;
  },
};
