import { distinctBy, groupBy } from "../base/collections";
import { memoizedWeakly } from "../base/memoized";
import { prose } from "../base/prose";
import { childPath, pathWithin } from "../files/paths";
import { unseenSource, type Deployment } from "../project/deployment";
import type { Loader } from "../project/loader";
import type { Module } from "../project/module";
import { deploymentOf, passedVarFiles, type Finder } from "./finder";
import { hasPlaceholder } from "../files/path-patterns";
import { readProjects, type ListedProject, type ProjectsFile } from "./projects-file";

const FILES = {
  "atlantis.yaml": "atlantis",
  "atlantis.yml": "atlantis",
  "digger.yml": "digger",
  "digger.yaml": "digger",
};

interface Listed extends ListedProject {
  readonly path: string;
  readonly tool: string;
}

/** The projects of Atlantis and Digger. They take the place of what was inferred from the same files. */
export const listedProjects: Finder = {
  directories: ({ project: { loader, graph } }) => [...byDirectory(loader).keys()].filter((each) => graph.has(each)),

  find(directory, earlier, { project: { loader, graph }, varFiles }) {
    const listed = byDirectory(loader).get(directory);
    const isStated = earlier.some(({ found }) => found.finder === "configuration" || found.finder === "terragrunt");
    const root = listed && !isStated && graph.files.modules.has(directory) ? loader.module(directory) : undefined;
    if (!listed || !root || varFiles.length > 0) return earlier;

    const ownFiles = (each: Deployment): string[] => passedVarFiles(each, loader);
    const plain = earlier.find((each) => ownFiles(each).length === 0);
    const stated = distinctBy(
      listed.map((each) => deploymentFor(each, root, loader, plain)),
      ({ id }) => id,
    );
    const used = new Set(stated.flatMap(ownFiles));
    const others = earlier.filter((each) => !ownFiles(each).every((path) => used.has(path)));
    return [...stated, ...others];
  },
};

/** Each of these files that the repository has. */
export const projectsFiles = memoizedWeakly(({ tree }: Loader): (ProjectsFile & { path: string; tool: string })[] =>
  Object.entries(FILES).flatMap(([path, tool]) => {
    const text = tree.read(path);
    return text === undefined ? [] : [{ path, tool, ...readProjects(text) }];
  }),
);

const byDirectory = memoizedWeakly((loader: Loader) =>
  groupBy(
    projectsFiles(loader).flatMap(({ path, tool, projects }) =>
      projects.map((each): Listed => ({ ...each, path, tool })),
    ),
    ({ directory }) => loader.realPath(directory),
  ),
);

function deploymentFor(project: Listed, root: Module, loader: Loader, plain: Deployment | undefined): Deployment {
  const { path, tool, name, isCustom, setInEnvironment, variables, workspace = "default" } = project;
  const paths = project.varFiles.map((file) => (hasPlaceholder(file) ? undefined : pathWithin(root.directory, file)));
  // One that the repository lacks holds secrets, or a hook writes it.
  const named = paths.filter((file) => file === undefined || loader.tree.read(file) !== undefined);
  const byWorkspace = childPath(root.directory, `env/${workspace}.tfvars`);
  const added = tool === "atlantis" && loader.tree.read(byWorkspace) !== undefined ? [byWorkspace] : [];
  const files = [...named.filter((file) => file !== undefined), ...added.filter((file) => !named.includes(file))];

  const reason = name === undefined ? prose`${path} lists it.` : prose`${path} lists it as ${name}.`;
  const found = { finder: tool, reason, certainty: "stated" } as const;
  // In the default workspace it is the same state as it was before the file listed it.
  const deployment = deploymentOf(loader, root, found, files, workspace === "default" ? undefined : workspace);
  const set = prose`Its workflow in ${path} sets it.`;
  const maySet = prose`Its workflow may set it.`;
  return {
    ...deployment,
    workspace: isCustom ? project.workspace : workspace,
    sources: [
      ...unseenSource(setInEnvironment, set),
      ...unseenSource(isCustom || named.length < paths.length ? root.variables.keys() : [], maySet),
      // The server's own workflow may pass the var files that lie about.
      ...(files.length === 0 && plain ? plain.sources : deployment.sources),
      ...unseenSource(named.includes(undefined) ? root.variables.keys() : [], maySet),
      ...unseenSource(variables, set),
    ],
    templates: plain?.templates,
  };
}
