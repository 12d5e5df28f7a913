import { posix } from "node:path";
import { distinct } from "../../base/collections";
import { memoized, memoizedWeakly } from "../../base/memoized";
import { ancestorsOf } from "../../files/paths";
import type { Expression } from "../../hcl/ast";
import { isConfigFile } from "../../hcl/parser/syntax";
import { attributesIn, dottedName, literalString } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import { isVarFile } from "../../project/file-index";
import type { Baseline } from "./baseline";

export const READS_FILES = /\b(file\w*|templatefile)\s*\(/;

/**
 * Tells from a file's code whether its functions may read a data file that has changed.
 * `file("${local.dir}/team.json")` cannot read `README.md`, whatever the local is.
 */
export const dataReadersIn = memoizedWeakly(({ head, change }: Baseline): ((file: string) => boolean) => {
  const paths = change.paths.filter((path) => !isConfigFile(path) && !isVarFile(path));
  if (paths.length === 0) return () => false;
  const { loader } = head;
  const { linkedFiles, linkedDirectories, hasTerragrunt } = head.repository;
  // `fileset()` reads all that lies under its directory.
  const places = distinct(paths.flatMap(ancestorsOf));
  const hasOtherNames =
    places.some((path) => linkedFiles.has(path) || linkedDirectories.has(path)) ||
    paths.some((path) => loader.tree.list(path) ?? change.base.list(path));
  const isChanged = memoized((ending: string) => places.some((path) => path.endsWith(ending)));

  /** A template can call `file()` too. Terragrunt may lay another over it. */
  const isPlainTemplate = (path: Expression, file: string): boolean => {
    const [start, rest, ...more] = path.kind === "template" ? path.parts : [];
    const relative = start && dottedName(start) === "path.module" && more.length === 0 && literalString(rest);
    if (!relative || hasTerragrunt || linkedFiles.has(file)) return false;
    const text = loader.tree.read(posix.join(posix.dirname(file) + relative));
    return text !== undefined && !READS_FILES.test(text);
  };

  const mayRead = (node: Expression, file: string): boolean => {
    if (node.kind !== "call") return false;
    if (node.name.endsWith("templatestring")) return true;
    const [path, pattern] = READS_FILES.test(`${node.name}(`) ? node.args : [];
    if (!path) return false;
    if (node.name.endsWith("fileset") && (literalString(pattern)?.includes("..") ?? true)) return true;
    return isChanged(endingOf(path)) || (node.name.endsWith("templatefile") && !isPlainTemplate(path, file));
  };

  return memoized((file: string): boolean => {
    if (!READS_FILES.test(loader.tree.read(file) ?? "")) return false;
    const body = hasOtherNames || !isConfigFile(file) || file.endsWith(".json") ? undefined : loader.parse(file);
    if (body?.kind !== "body") return true;
    return attributesIn(body).some(({ value }) => descendants(value).some((node) => mayRead(node, file)));
  });
});

/** What the last name in a path is written to end with. It may be nothing. */
function endingOf(path: Expression): string {
  const ending =
    literalString(path.kind === "template" ? path.parts.at(-1) : path)
      ?.split(/[\\/]/)
      .at(-1) ?? "";
  return /^\.+$/.test(ending) ? "" : ending;
}
