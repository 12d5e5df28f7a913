import { memoizedWeakly } from "../base/memoized";
import { isWithin } from "../files/paths";
import { varFilesOf, type Deployment } from "../project/deployment";
import { automaticVarFiles, type Finder, type Search } from "./finder";
import { Terragrunt } from "./terragrunt";

export const terragruntIn = memoizedWeakly(({ project: { loader }, repository, paths }: Search) => {
  const checked = paths.map(loader.realPath);
  return new Terragrunt(loader, repository().paths, (directory) => checked.some((path) => isWithin(path, directory)));
});

/** Each unit, in its own directory. It comes after the finders that take a module with no caller for a root. */
export const terragruntUnits: Finder = {
  directories: (search) => terragruntIn(search).directories,
  find(directory, earlier, search) {
    const terragrunt = terragruntIn(search);
    if (!terragrunt.usedDirectories().has(directory) && !terragrunt.deploymentIn(directory)) return earlier;
    const unit = terragrunt.deploymentIn(directory);
    const automatic = automaticVarFiles(search.project.loader, directory);
    // A module that units run may also be deployed without them, if there are values for that.
    const hasOwnValues = (deployment: Deployment): boolean =>
      varFilesOf(deployment).some((path) => !automatic.includes(path) && !terragrunt.readFiles().has(path));
    const others = earlier.filter(
      (other) => other.found.finder === "configuration" || !other.holdsState || hasOwnValues(other),
    );
    return unit ? [unit, ...others] : others;
  },
};
