import { distinct } from "../../base/collections";
import { memoized, memoizedWeakly } from "../../base/memoized";
import { ancestorsOf, isWithin, pathWithin } from "../../files/paths";
import type { Call, Expression } from "../../hcl/ast";
import { isConfigFile } from "../../hcl/parser/syntax";
import { attributesIn, dottedName, literalString } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import { isVarFile } from "../../project/file-index";
import { callsIn } from "../../project/module";
import { requestOf } from "../../project/resolver";
import type { Baseline } from "./baseline";

const READS_FILES = /\b(file\w*|templatefile)\s*\(/;

interface DataReaders {
  /** For the code of a root, and of the local modules that it leads to. */
  under(root: string): boolean;
  /** For a file of another tool, such as Terragrunt's. */
  among(files: readonly string[]): boolean;
}

/**
 * Tells from the code whether its functions may read a data file that has changed. `file("team.json")` reads one file
 * beside the root, and `file("${local.dir}/team.json")` cannot read `README.md`, whatever the local is.
 */
export const dataReadersIn = memoizedWeakly((baseline: Baseline): DataReaders => {
  const { loader, graph } = baseline.head;
  const paths = baseline.change.paths.filter((path) => !isConfigFile(path));
  const others = paths.filter((path) => !isVarFile(path));
  const data = readersOf(others, baseline);
  const varFiles = readersOf(paths.filter(isVarFile), baseline);
  const modulesUnder = (root: string): string[] => [...graph.closure(root)];

  // A var file is data only to code that names one, as in `jsondecode(file("prod.tfvars.json"))`.
  const namesVarFile = memoized((module: string): boolean =>
    loader.configFiles(module).some((file) => loader.tree.read(file)?.includes("tfvars")),
  );
  // We do not have a remote module's code yet. It may be given the path of any data that the root keeps.
  const givenData = others.filter((path) => DATA_FILE.test(path));
  const callsRemote = (module: string): boolean => callsIn(loader.moduleCalls(module)).some(requestOf);
  return {
    under: memoized(
      (root: string): boolean =>
        data.under(root) ||
        (paths.length > others.length && modulesUnder(root).some(namesVarFile) && varFiles.under(root)) ||
        (givenData.some((path) => isWithin(root, path)) && modulesUnder(root).some(callsRemote)),
    ),
    among: (files) => data.among(files),
  };
});

/** A file that a module may decode or render. A name that starts with a dot is some tool's own. */
const DATA_FILE = /^([^./][^/]*\/)*[^./][^/]*\.(ya?ml|json|csv|txt|(tf)?tpl|tmpl)$/;

function readersOf(paths: readonly string[], { head, change }: Baseline): DataReaders {
  if (paths.length === 0) return { under: () => false, among: () => false };
  const { loader, graph } = head;
  const { linkedFiles, linkedDirectories, hasTerragrunt } = head.repository;
  // `fileset()` reads all that lies under its directory.
  const places = distinct(paths.flatMap(ancestorsOf));
  const hasOtherNames =
    places.some((path) => linkedFiles.has(path) || linkedDirectories.has(path)) ||
    paths.some((path) => loader.tree.list(path) ?? change.base.list(path));
  const hasChangedEnding = memoized((ending: string) => places.some((path) => path.endsWith(ending)));
  const isChanged = memoized((read: string) => paths.some((path) => isWithin(read, path) || isWithin(path, read)));
  const readsFiles = memoized((file: string): boolean => READS_FILES.test(loader.tree.read(file) ?? ""));

  /** Undefined where the code does not tell. */
  const readingCalls = memoized((module: string): readonly Call[] | undefined => {
    const calls: Call[] = [];
    for (const file of loader.configFiles(module).filter(readsFiles)) {
      const body = hasOtherNames || file.endsWith(".json") ? undefined : loader.parse(file);
      if (body?.kind !== "body") return undefined;
      for (const { value } of attributesIn(body)) calls.push(...descendants(value).filter(isReader));
    }
    return calls;
  });

  const mayRead = ({ name, args: [path, pattern] }: Call, module: string, root: string): boolean => {
    if (!path) return false;
    if (name.endsWith("templatestring")) return true;
    if (name.endsWith("fileset") && (literalString(pattern)?.includes("..") ?? true)) return true;
    // Terragrunt runs a module elsewhere, and may lay other files over it.
    const file = hasTerragrunt ? undefined : writtenPath(path, module, root);
    if (file === undefined) return name.endsWith("templatefile") || hasChangedEnding(endingOf(path));
    // A template can call `file()` too.
    return isChanged(file) || isChanged(loader.realPath(file)) || (name.endsWith("templatefile") && readsFiles(file));
  };

  return {
    under: (root) =>
      [...graph.closure(root)].some(
        (module) => readingCalls(module)?.some((call) => mayRead(call, module, root)) ?? true,
      ),
    among: (files) => files.some(readsFiles),
  };
}

function isReader(node: Expression): node is Call {
  return node.kind === "call" && (node.name.endsWith("templatestring") || READS_FILES.test(`${node.name}(`));
}

/** The place in the tree of `"a.json"`, `"${path.root}/a.json"` or `"${path.module}/a.json"`. */
function writtenPath(path: Expression, module: string, root: string): string | undefined {
  const whole = literalString(path);
  if (whole !== undefined) return pathWithin(root, whole);
  if (dottedName(path) === "path.module") return module;
  const [start, rest, ...more] = path.kind === "template" ? path.parts : [];
  const from = start && more.length === 0 ? dottedName(start) : undefined;
  const relative = literalString(rest);
  if (!relative?.startsWith("/") || (from !== "path.module" && from !== "path.root")) return undefined;
  return pathWithin(from === "path.module" ? module : root, `.${relative}`);
}

/** What the last name in a path is written to end with. It may be nothing. */
function endingOf(path: Expression): string {
  const ending =
    literalString(path.kind === "template" ? path.parts.at(-1) : path)
      ?.split(/[\\/]/)
      .at(-1) ?? "";
  return /^\.+$/.test(ending) ? "" : ending;
}
