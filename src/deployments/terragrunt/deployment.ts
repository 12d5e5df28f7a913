import { posix } from "node:path";
import { distinct } from "../../base/collections";
import { prose, type Prose } from "../../base/prose";
import {
  assignmentsIn,
  fileSources,
  REMOTE_ROOT,
  unseenSource,
  type Deployment,
  type Discovery,
  type ValueSource,
} from "../../project/deployment";
import { isAutomatic, isVarFile } from "../../project/file-index";
import type { Loader } from "../../project/loader";
import type { Module } from "../../project/module";
import { isTemplate } from "../../project/templates";
import type { Argument } from "./extra-arguments";
import { downloadedFor, locate } from "./files";
import type { Stack } from "./stack";
import { inRepository, type Configuration, type Unit } from "./unit";
import { hasUnseenOverride, rootModule, workingDirectory, type Entry } from "./working-directory";

/** The folder of the module that a unit runs, if the repository has it. */
export function localModuleOf({ reading, configuration }: Unit, loader: Loader): string | undefined {
  const source = configuration?.source;
  if (!configuration || (source ? source.kind !== "local" : configuration.lacksInclude)) return undefined;
  return loader.realPath(reading.files.stored(source?.kind === "local" ? source.directory : reading.directory));
}

function remoteModuleOf({ configuration }: Unit, loader: Loader): string | undefined {
  return configuration?.source?.kind === "remote" ? downloadedFor(configuration.source.call, loader) : undefined;
}

/** Undefined if we do not have its module. */
export function unitDeployment(unit: Unit, stacks: readonly Stack[], loader: Loader): Deployment | undefined {
  const { reading, configuration } = unit;
  const { directory, files } = reading;
  if (loader.packages.whyWithheld(directory, REMOTE_ROOT)) return undefined;
  const moduleDirectory = localModuleOf(unit, loader) ?? remoteModuleOf(unit, loader);
  if (!configuration || moduleDirectory === undefined || !loader.tree.list(moduleDirectory)) return undefined;
  const own = files.stored(directory);
  const entries = workingDirectory(loader, [moduleDirectory, own], configuration.generated);
  const root = rootModule(loader, moduleDirectory, entries, configuration.lacksInclude);
  if (!root) return undefined;

  const varFileAt = (given: string): string | undefined =>
    [directory, moduleDirectory]
      .flatMap((from) => locate(from, given) ?? [])
      .map((path) => files.stored(path))
      .find((path) => loader.tree.read(path) !== undefined);
  const overlaid = root.files.filter((path) => !loader.configFiles(moduleDirectory).includes(path));
  return {
    id: "terragrunt",
    name: { directory, files: [] },
    directory,
    root,
    rootNamedAt: configuration.source ? inRepository(configuration.source.at, unit.site) : unit.site.namedAt,
    overlay: own === moduleDirectory ? undefined : own,
    sources: [...sourcesOf(configuration, root, entries, varFileAt), ...passedByHand(unit, loader)],
    found: discoveryOf(unit, stacks, entries),
    holdsState: true,
    files: distinct([...filesReadBy([...stacks, unit]), ...overlaid]),
  };
}

export function filesReadBy(evaluated: readonly (Stack | Unit)[]): string[] {
  return distinct(evaluated.flatMap(({ reading }) => reading.files.paths));
}

/** A var file in the unit's folder that nothing loads is there for `terragrunt plan -var-file`. */
function passedByHand({ reading: { directory, files } }: Unit, loader: Loader): ValueSource[] {
  const own = files.stored(directory);
  return (loader.tree.list(own) ?? []).flatMap(({ name }) => {
    const path = posix.join(own, name);
    if (!isVarFile(name) || isAutomatic(name) || files.paths.includes(path) || isTemplate(loader, path)) return [];
    return unseenSource(assignmentsIn(loader, path).keys(), prose`${path} may set it.`);
  });
}

/** Inputs travel as environment variables, which every var file overrides. */
function sourcesOf(
  { inputs, nullInputs, otherInputs, environment, commandLine }: Configuration,
  root: Module,
  entries: ReadonlyMap<string, Entry>,
  varFileAt: (given: string) => string | undefined,
): ValueSource[] {
  const anything = (reason: Prose): ValueSource[] => unseenSource(root.variables.keys(), reason);
  const automatic = (isWanted: (name: string) => boolean): ValueSource[] =>
    [...entries].flatMap(([name, entry]): ValueSource[] => {
      if (!isAutomatic(name) || !isWanted(name)) return [];
      if ("path" in entry) return fileSources([entry.path]);
      return entry.text
        ? [{ kind: "attributes", attributes: entry.text.body.attributes }]
        : anything(prose`The unit generates ${name}, which may set it.`);
    });
  const fromArgument = (argument: Argument): ValueSource[] => {
    if (argument.kind === "values") return [argument];
    if (argument.kind === "opaque") return anything(prose`The unit's ${"extra_arguments"} may set it.`);
    const path = varFileAt(argument.path);
    if (path !== undefined) return fileSources([path]);
    const name = posix.basename(argument.path);
    return argument.isOptional ? [] : anything(prose`The repository does not have ${name}, which may set it.`);
  };
  const lack = otherInputs?.kind === "opaque" && otherInputs.because;
  return [
    ...(otherInputs ? anything(prose`The unit's inputs may set it${lack ? prose`, from ${lack}` : []}.`) : []),
    { kind: "values", values: inputs },
    ...environment.flatMap(fromArgument),
    ...automatic((name) => !name.includes(".auto.")),
    { kind: "values", values: nullInputs },
    ...automatic((name) => name.includes(".auto.")),
    ...commandLine.flatMap(fromArgument),
  ];
}

function discoveryOf(
  { reading: { assumed }, configuration }: Unit,
  stacks: readonly Stack[],
  entries: ReadonlyMap<string, Entry>,
): Discovery {
  const source = configuration?.source;
  const [stack] = stacks;
  const inferences = [
    ...(source?.kind === "local" && source.isInferred
      ? [prose` Of the sources that it may have, the local one is taken.`]
      : []),
    ...(assumed ? [prose` Its path suggests that ${assumed.name} is ${assumed.value}.`] : []),
  ];
  const origin = stack ? prose`The Terragrunt stack ${stack.site.path} generates it.` : prose`It is a Terragrunt unit.`;
  if (configuration?.isExcluded) {
    const reason = prose`That holds only if the unit is planned, though its own settings exclude it.`;
    return { finder: "terragrunt", reason, certainty: "guess" };
  }
  if (hasUnseenOverride(entries)) {
    const reason = prose`That holds unless the override file that Terragrunt generates changes it.`;
    return { finder: "terragrunt", reason, certainty: "guess" };
  }
  if (configuration?.runsOtherVersion) {
    const reason = prose`That holds once the unit runs this code: its source is a version that tfloop cannot tell.`;
    return { finder: "terragrunt", reason, certainty: "guess" };
  }
  const certainty = inferences.length > 0 ? "inferred" : "stated";
  return { finder: "terragrunt", reason: [...origin, ...inferences.flat()], certainty };
}
