import { posix } from "node:path";
import { groupBy } from "../../base/collections";
import { lazy, memoized } from "../../base/memoized";
import { isConfigFile } from "../../hcl/parser/syntax";
import type { Deployment, Gap, RemoteRoot } from "../../project/deployment";
import { isAutomatic } from "../../project/file-index";
import type { Loader } from "../../project/loader";
import { unitDeployment, filesReadBy, localModuleOf } from "./deployment";
import { gapsIn } from "./gaps";
import { survey, type Survey } from "./survey";

type Found = Survey["units"][number];

/** The units of one revision. Their files are evaluated at once, and a unit's module is parsed when it is asked for. */
export class Terragrunt {
  private readonly survey: Survey;
  private readonly checked: ReadonlyMap<string, readonly Found[]>;

  constructor(
    private readonly loader: Loader,
    /** The files of the repository. */
    paths: readonly string[],
    private readonly isChecked: (directory: string) => boolean,
  ) {
    this.survey = survey(paths, loader);
    const checked = this.survey.units.filter(({ unit }) => {
      const module = localModuleOf(unit, loader);
      return isChecked(unit.reading.directory) || (module !== undefined && isChecked(module));
    });
    this.checked = groupBy(checked, ({ unit }) => unit.reading.directory);
  }

  /** The directories of the units that lie in a checked directory, or whose module does. */
  get directories(): Iterable<string> {
    return this.checked.keys();
  }

  readonly deploymentIn = memoized((directory: string): Deployment | undefined => {
    const [found] = this.checked.get(directory) ?? [];
    return found && unitDeployment(found.unit, found.stacks, this.loader);
  });

  /** The modules that units download. They must be resolved before a deployment is asked for. */
  get remoteRoots(): RemoteRoot[] {
    return [...this.checked.values()].flat().flatMap(({ unit, stacks }) => {
      const source = unit.configuration?.source;
      if (source?.kind !== "remote") return [];
      const { directory } = unit.reading;
      return [{ directory, call: source.call, files: filesReadBy([...stacks, unit]) }];
    });
  }

  /** The remote units and stacks that stack files name. The survey is out of date once one is downloaded. */
  get remoteMembers(): RemoteRoot[] {
    return this.survey.stacks.flatMap(({ stack, stacks }) =>
      stack.members.flatMap(({ directory, source }) =>
        source.kind === "remote" && this.isChecked(directory)
          ? [{ directory, call: source.call, files: filesReadBy([...stacks, stack]) }]
          : [],
      ),
    );
  }

  readonly gaps = lazy((): Gap[] => {
    const { stacks, unseen } = this.survey;
    const checked = {
      units: [...this.checked.values()].flat(),
      stacks: stacks.filter(({ stack }) => this.isChecked(stack.reading.directory)),
      unseen: unseen.filter(({ member }) => this.isChecked(member.directory)),
    };
    return gapsIn(checked, this.loader, ({ reading }) => this.deploymentIn(reading.directory) !== undefined);
  });

  /** Whether a var file goes into some unit. */
  readonly reads = (path: string): boolean =>
    this.readFiles().has(path) ||
    (isAutomatic(posix.basename(path)) && this.usedDirectories().has(posix.dirname(path)));

  private readonly readFiles = lazy(
    (): ReadonlySet<string> => new Set(filesReadBy(this.survey.units.map(({ unit }) => unit))),
  );

  /** The directories whose Terraform files go into some unit, and so are not run by themselves. */
  readonly usedDirectories = lazy(
    (): ReadonlySet<string> =>
      new Set(
        this.survey.units.flatMap(({ unit }) => {
          const { directory, files } = unit.reading;
          const copied = files.paths.filter(isConfigFile).map((path) => posix.dirname(path));
          return [files.stored(directory), localModuleOf(unit, this.loader) ?? directory, ...copied];
        }),
      ),
  );
}
