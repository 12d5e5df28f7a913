import { distinct, only, reachable } from "../../base/collections";
import type { Range } from "../../base/range";
import { blocksOfType } from "../../hcl/queries";
import type { Fix } from "../../report/fix";
import type { Revision } from "../check/revision";
import { outlineOf } from "./focus";

/** What a fix has to do with in the one module that it edits. */
interface Extent {
  readonly directory: string;
  /** The parts that it edits, all that reads those, and the blocks whose layout it may change. */
  readonly changes: readonly string[];
  /** The addresses in the code that it writes. */
  readonly reads: readonly string[];
}

/** Stands for all of a module's variables and outputs, which meet again in its callers. */
const INTERFACE = "interface";
const ADDRESS = /(data\.)?[\w-]+\.[\w-]+/g;

/**
 * The first fix, and each later one that shares no code with those before it. None of these can make another wrong, so
 * they can be applied together as they were verified.
 */
export function independentAmong(fixes: readonly Fix[], head: Revision): Set<Fix> {
  const picked = new Set(fixes.slice(0, 1));
  const [changed, read] = [new Set<string>(), new Set<string>()];
  // For each module, the one at or below it that is edited.
  const editedBelow = new Map<string, string>();
  for (const fix of fixes) {
    const extent = extentOf(fix, head);
    if (!extent && picked.has(fix)) break;
    if (!extent) continue;
    const { directory, changes, reads } = extent;
    const callers = [...head.graph.leadingTo([directory])];
    const meetsAnother =
      callers.some((caller) => (editedBelow.get(caller) ?? directory) !== directory) ||
      changes.some((each) => changed.has(each) || read.has(each)) ||
      reads.some((each) => changed.has(each));
    if (meetsAnother) continue;
    picked.add(fix);
    for (const caller of callers) editedBelow.set(caller, directory);
    for (const each of changes) changed.add(each);
    for (const each of reads) read.add(each);
  }
  return picked;
}

/** Undefined for a fix whose reach the references of one module do not show. */
function extentOf({ edits }: Fix, { graph, loader }: Revision): Extent | undefined {
  const paths = distinct(edits.map(({ path }) => path));
  const directory = only(graph.modules.filter((each) => paths.some((path) => loader.configFiles(each).includes(path))));
  const module = directory === undefined ? undefined : loader.module(directory);
  if (!module || blocksOfType(module.otherBlocks, "import").length > 0) return undefined;
  const { parts, readersOf } = outlineOf(module);
  const all = [...parts.values()];
  const edited = edits.map((edit) => all.filter(({ range }) => touches(range, edit)).map(({ address }) => address));
  if (edited.some(({ length }) => length === 0)) return undefined;

  const reached = [...reachable(edited.flat(), readersOf)];
  const blocks = edits.flatMap((edit) => {
    const file = loader.parse(edit.path);
    return file?.kind === "body" ? file.blocks.filter(({ range }) => touches(range, edit)) : [];
  });
  const changes = [
    ...reached.flatMap((address) => (/^(var|output)\./.test(address) ? [address, INTERFACE] : address)),
    ...blocks.map(({ range }) => `${range.path}:${range.start}`),
  ];
  const reads = edits.flatMap(({ text }) => text.replaceAll("resource.", "").match(ADDRESS) ?? []);
  const inModule = (name: string): string => `${module.directory} ${name}`;
  return { directory: module.directory, changes: changes.map(inModule), reads: reads.map(inModule) };
}

function touches(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end && a.path === b.path;
}
