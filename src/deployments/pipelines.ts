import { posix } from "node:path";
import { lazy, memoized, memoizedWeakly } from "../base/memoized";
import { prose } from "../base/prose";
import { ancestorsOf, isWithin, pathWithin } from "../files/paths";
import {
  assignedIn,
  assignmentsIn,
  unseenSource,
  varFilesOf,
  type Deployment,
  type ValueSource,
} from "../project/deployment";
import type { Loader } from "../project/loader";
import { isRequired } from "../project/module";
import { isTemplate } from "../project/templates";
import { variableNamesIn } from "../project/variable-names";
import type { CommandLine } from "./command-line";
import { automaticVarFiles, deploymentOf, passedVarFiles, type Finder, type Search } from "./finder";
import { matchFiles, matchName, type Bindings } from "../files/path-patterns";
import { pipelinesIn, type Pipeline } from "./pipeline-files";
import { terragruntIn } from "./terragrunt-units";

/** The var files that a workflow, Makefile or script stacks on a root, where it is certain which root that is. */
export const pipelineVarFiles: Finder = {
  mayRead: (directory, paths, search) =>
    pipelinesAround(directory, search).some((pipeline) =>
      pipeline.commands
        .flatMap((command) => (command.directory === directory ? command.varFiles : []))
        .some((pattern) =>
          paths.some((path) => path === pipeline.path || matchName(posix.basename(pattern), posix.basename(path))),
        ),
    ),

  find(directory, earlier, search) {
    const [first] = earlier;
    if (
      !first?.root.variables.size ||
      first.found.finder === "terragrunt" ||
      earlier.some(({ found }) => found.certainty === "stated" && found.finder !== "root")
    )
      return earlier;
    const { loader } = search.project;
    let found = earlier;
    for (const { path, commands } of pipelinesAround(directory, search))
      for (const command of commands.filter((each) => each.directory === directory))
        for (const files of stacksPassedBy(command, directory, loader))
          found = withStack(found, first, files, path, loader);
    return found;
  },
};

/** What a pipeline sets is opaque. `TF_VAR_x` comes before every var file, and `-var` after. */
export const pipelineVariables: Finder = {
  mayRead: (directory, paths, search) =>
    pipelinesAround(directory, search).some(
      ({ path, setInEnvironment, commands }) =>
        paths.includes(path) &&
        [...setInEnvironment, ...commands.flatMap(({ variables }) => variables)].some((name) =>
          variableNamesIn(search.project.loader)(directory).has(name),
        ),
    ),

  find(directory, earlier, search) {
    if (earlier.every(({ root }) => root.variables.size === 0)) return earlier;
    const pipelines = pipelinesAround(directory, search);
    return earlier.map((deployment) => {
      const unseen = (namesIn: (pipeline: Pipeline) => readonly string[]): ValueSource[] =>
        pipelines.flatMap((pipeline) =>
          unseenSource(
            namesIn(pipeline).filter((name) => deployment.root.variables.has(name)),
            prose`${pipeline.path} sets it.`,
          ),
        );
      const byOption = unseen(({ commands }) =>
        commands.flatMap((command) => ((command.directory ?? directory) === directory ? command.variables : [])),
      );
      // Whoever lists a root's var files means their values to be checked.
      const [before, after] = deployment.found.finder === "configuration" ? [byOption, []] : [[], byOption];
      // Terragrunt passes its inputs in the environment, and leaves alone what is already there.
      const inputs = deployment.sources.findIndex(({ kind }) => kind === "values") + 1;
      const sources = deployment.sources.toSpliced(
        inputs,
        0,
        ...unseen(({ setInEnvironment }) => setInEnvironment),
        ...before,
      );
      const passed = deployment.found.finder === "terragrunt" ? passedToTerragrunt(pipelines, deployment, search) : [];
      return { ...deployment, sources: [...sources, ...passed, ...after] };
    });
  },
};

/** `terragrunt plan -var-file=$ENV.tfvars` overrides inputs, and seldom tells which file goes with which unit. */
function passedToTerragrunt(pipelines: readonly Pipeline[], deployment: Deployment, search: Search): ValueSource[] {
  const { directory, root } = deployment;
  const assigned = lazy(() => new Set(assignedIn(search.project.loader, deployment)));
  return pipelines.flatMap(({ path, commands }) =>
    commands
      .filter((command) => command.isTerragrunt && isWithin(command.directory ?? ".", directory))
      .flatMap(({ varFiles }) => varFiles)
      .flatMap((pattern) => {
        const names = namesInFilesLike(search)(posix.basename(pattern));
        // One that the repository lacks holds secrets, which the inputs leave to it.
        const isSet = (name: string): boolean => names?.has(name) ?? !assigned().has(name);
        return unseenSource(
          [...root.variables.keys()].filter(isSet),
          prose`A var file that ${path} passes may set it.`,
        );
      }),
  );
}

/** The variables that var files of this name set. A file that a unit reads by itself is left out, as nobody passes it. */
const namesInFilesLike = memoizedWeakly((search: Search) =>
  memoized((name: string): ReadonlySet<string> | undefined => {
    const { loader } = search.project;
    const files = search
      .repository()
      .varFiles()
      .filter((path) => matchName(name, posix.basename(path)))
      .filter((path) => !terragruntIn(search).reads(path));
    return files.length > 0 ? new Set(files.flatMap((path) => [...assignmentsIn(loader, path).keys()])) : undefined;
  }),
);

/** Those of the directory and of each one above it. */
function pipelinesAround(directory: string, { project, paths, isRepository }: Search): Pipeline[] {
  return ancestorsOf(directory)
    .filter((each) => isRepository || paths.some((path) => isWithin(path, each)))
    .flatMap(pipelinesIn(project.loader));
}

/** `-var-file=$ENV/a.tfvars -var-file=$ENV/b.tfvars` gives a stack for each `ENV` that has both. */
function stacksPassedBy({ varFiles }: CommandLine, directory: string, loader: Loader): string[][] {
  let stacks: { files: string[]; bindings?: Bindings }[] = varFiles.length > 0 ? [{ files: [] }] : [];
  for (const relative of varFiles) {
    const pattern = /\.(tfvars|json|hcl|vars)$/.test(relative) ? pathWithin(directory, relative) : undefined;
    if (pattern === undefined) return [];
    stacks = stacks.flatMap(({ files, bindings }) =>
      matchFiles(loader.tree, pattern, bindings)
        .filter(({ path }) => !files.includes(path) && !isTemplate(loader, path))
        .map((match) => ({ files: [...files, match.path], bindings: match.bindings })),
    );
    if (stacks.length > MAX_STACKS) return [];
  }
  return stacks.map(({ files }) => files);
}

/** Variables that are independent in a script multiply, though few of their combinations are deployed. */
const MAX_STACKS = 200;

/** A stack takes the place of the deployments that were inferred from a part of it. */
function withStack(
  earlier: readonly Deployment[],
  { root }: Deployment,
  files: readonly string[],
  pipeline: string,
  loader: Loader,
): readonly Deployment[] {
  const automatic = automaticVarFiles(loader, root.directory);
  const ownFiles = (each: Deployment): string[] => passedVarFiles(each, loader);
  const isCovered = earlier.some((each) => files.every((path) => varFilesOf(each).includes(path)));
  const namesIn = (path: string): string[] => [...assignmentsIn(loader, path).keys()];
  // A pattern also matches backend settings, and the files of other roots.
  if (isCovered || !namesIn(files.at(-1) ?? "").some((name) => root.variables.has(name))) return earlier;

  const names = files.flatMap(namesIn);
  const isPart = (each: Deployment): boolean =>
    each.found.finder !== "pipeline" &&
    ownFiles(each).length > 0 &&
    ownFiles(each).every((path) => files.includes(path));
  const reason = prose`${pipeline} passes these var files.`;
  const stack = deploymentOf(loader, root, { finder: "pipeline", reason, certainty: "inferred" }, files);
  const { id } = earlier.find((each) => isPart(each) && ownFiles(each).at(-1) === files.at(-1)) ?? stack;
  const unseen = unseenSource(names, prose`A var file that ${pipeline} passes sets it.`);
  const isNeeded = names.some((name) => isRequired(root, name)) && automatic.length === 0;
  const kept = earlier
    .filter((each) => !isPart(each) && !(isNeeded && each.found.finder === "root"))
    .map((each) => (ownFiles(each).length > 0 ? each : { ...each, sources: [...unseen, ...each.sources] }));
  return [...kept, { ...stack, id }];
}
