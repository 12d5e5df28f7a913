import { posix } from "node:path";
import { distinctBy } from "../base/collections";
import { prose } from "../base/prose";
import { childPath } from "../files/paths";
import type { Block, Body } from "../hcl/ast";
import { argumentOf, blocksOfType, dottedName } from "../hcl/queries";
import { freeVariables } from "../hcl/walk";
import { fileSources, unseenSource, type Deployment, type ValueSource } from "../project/deployment";
import { isTestFile } from "../project/file-index";
import type { Loader } from "../project/loader";
import type { Module } from "../project/module";
import { nameText } from "../report/deployment-name";
import { automaticVarFiles, type Finder } from "./finder";

/** The `run` blocks of a module's tests, which give even a library real inputs. */
export const testRuns: Finder = {
  find(directory, earlier, { project: { loader, graph }, varFiles, workspace }) {
    if (varFiles.length > 0 || workspace !== undefined || !graph.files.modules.has(directory)) return earlier;
    const files = [directory, childPath(directory, "tests")].flatMap((folder) =>
      (loader.tree.list(folder) ?? []).flatMap(({ name }) => (isTestFile(name) ? [childPath(folder, name)] : [])),
    );
    const root = files.length > 0 ? loader.module(directory) : undefined;
    return root ? [...earlier, ...files.flatMap((path) => runsIn(path, root, loader))] : earlier;
  },
};

function runsIn(path: string, root: Module, loader: Loader): Deployment[] {
  const file = loader.parse(path, "hcl");
  if (file?.kind !== "body") return file ? [unreadableTest(path, root)] : [];
  const { directory } = root;
  const folders = new Set([directory, posix.dirname(path)]);
  const automatic = fileSources([...folders].flatMap((folder) => automaticVarFiles(loader, folder)));
  const runs = blocksOfType(file.blocks, "run");
  const firstApplied = runs.findIndex(applies);
  const textOfInputs = ({ body }: Block): string =>
    blocksOfType(body.blocks, "variables")
      .map(({ range }) => loader.tree.read(path)?.slice(range.start, range.end))
      .join();

  // Runs often differ in their assertions alone.
  return distinctBy(runs.filter(plansModule), textOfInputs).flatMap((run): Deployment[] => {
    const inputs = [...variablesIn(file), ...variablesIn(run.body)];
    if (inputs.length === 0 && automatic.length === 0) return [];
    const label = run.labels[0] ?? "";
    const reason = prose`The run ${label} of a test gives it these values.`;
    const followsApply = firstApplied >= 0 && firstApplied < runs.indexOf(run);
    return [
      {
        ...testOf(root, path, label),
        sources: [...automatic, ...inputs],
        workspace: "default",
        found: { finder: "test", reason, certainty: "inferred" },
        test: { hasComputedValues: followsApply || hasMocks(file) || hasMocks(run.body) },
      },
    ];
  });
}

/** `terraform init` reads tests too, and fails on one that does not parse. A deployment gets its file reported. */
function unreadableTest(path: string, root: Module): Deployment {
  const reason = prose`${path} cannot be read, so its runs are not known.`;
  return {
    ...testOf(root, path),
    sources: unseenSource(root.variables.keys(), prose`The test may set it.`),
    found: { finder: "test", reason, certainty: "guess" },
    test: { hasComputedValues: true },
  };
}

function testOf(root: Module, path: string, run?: string): Omit<Deployment, "sources" | "found"> {
  const { directory } = root;
  const name = { directory, files: [path], run };
  return { id: nameText(name), name, directory, root, holdsState: false, files: [path] };
}

/** A run that names another module, or that is meant to fail, says nothing of what this module must accept. */
function plansModule({ body }: Block): boolean {
  return !body.attributes.has("expect_failures") && blocksOfType(body.blocks, "module").length === 0;
}

function applies(run: Block): boolean {
  const command = argumentOf(run, "command");
  return !command || dottedName(command) !== "plan";
}

function hasMocks({ blocks }: Body): boolean {
  return blocks.some(({ type }) => type === "mock_provider" || type.startsWith("override_"));
}

/** In a test, `var.x` and `run.setup.id` do not mean what they would in the module. */
function variablesIn({ blocks }: Body): ValueSource[] {
  return blocksOfType(blocks, "variables").flatMap(({ body }): ValueSource[] => {
    const referring = [...body.attributes.values()].filter(({ value }) => freeVariables(value).length > 0);
    const attributes = new Map([...body.attributes].filter(([, attribute]) => !referring.includes(attribute)));
    const names = referring.map(({ name }) => name);
    return [{ kind: "attributes", attributes }, ...unseenSource(names, prose`The test works it out as it runs.`)];
  });
}
