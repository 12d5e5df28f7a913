import { groupBy, reachable } from "../../base/collections";
import { memoizedWeakly } from "../../base/memoized";
import { contains, type Range } from "../../base/range";
import type { Focus } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { attributesIn, dottedName } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import type { Module } from "../../project/module";
import type { Revision } from "../check/revision";

/** A local, resource, module call, output or variable. */
interface Part {
  readonly address: string;
  readonly range: Range;
  readonly values: readonly Expression[];
}

interface Outline {
  readonly parts: ReadonlyMap<string, Part>;
  readonly readersOf: (address: string) => string[];
}

export const outlineOf = memoizedWeakly(({ locals, declarations, outputs, variables }: Module): Outline => {
  const blocks = [
    ...[...declarations].map(([address, { block }]) => [address, block] as const),
    ...[...outputs].map(([name, block]) => [`output.${name}`, block] as const),
    ...[...variables].map(([name, block]) => [`var.${name}`, block] as const),
  ];
  const parts: Part[] = [
    ...[...locals].map(([name, { range, value }]) => ({ address: `local.${name}`, range, values: [value] })),
    ...blocks.map(([address, { range, body }]) => ({
      address,
      range,
      values: attributesIn(body).map(({ value }) => value),
    })),
  ];
  const reads = parts.flatMap(({ address, values }) =>
    values.flatMap(descendants).flatMap((node) => {
      const name = node.kind === "attribute" ? dottedName(node)?.replace(/^resource\./, "") : undefined;
      return name ? [{ name, address }] : [];
    }),
  );
  const readers = groupBy(reads, ({ name }) => name);
  return {
    parts: new Map(parts.map((part) => [part.address, part])),
    readersOf: (name) => readers.get(name)?.map(({ address }) => address) ?? [],
  };
});

/** A part, by the directory of its module. */
export interface Seed {
  readonly directory: string;
  readonly address: string;
}

/** What edits reach in one module. */
interface Reach {
  /** The parts that they are in, and all that reads those. A call among these has new inputs. */
  readonly changed: ReadonlySet<string>;
  /** The calls that lead to an edited module. */
  readonly ways: ReadonlySet<string>;
}

/** The parts that the edits are in. Undefined for an edit to anything else, such as a var file or a `moved` block. */
export function partsEdited(edits: readonly Range[], { graph, loader }: Revision): Seed[] | undefined {
  const seeds: Seed[] = [];
  for (const [path, own] of groupBy(edits, (edit) => edit.path)) {
    const directories = graph.modules.filter((directory) => loader.configFiles(directory).includes(path));
    if (directories.length === 0) return undefined;
    for (const directory of directories) {
      const module = loader.module(directory);
      const parts = module ? [...outlineOf(module).parts.values()] : [];
      for (const edit of own) {
        const part = parts.find(({ range }) => contains(range, edit));
        if (!part) return undefined;
        seeds.push({ directory, address: part.address });
      }
    }
  }
  return seeds;
}

/**
 * Some parts, and unless they are taken `alone`, all the code whose result they can change. What that code reads is
 * evaluated as it is asked for, and the rest not at all.
 */
export function focusOn(
  seeds: readonly Seed[],
  { graph, loader }: Revision,
  { alone = false }: { readonly alone?: boolean } = {},
): Focus | undefined {
  const byDirectory = groupBy(seeds, ({ directory }) => directory);
  // The graph of local calls does not lead into a downloaded package.
  if (![...byDirectory.keys()].every((directory) => graph.has(directory))) return undefined;
  const above = graph.leadingTo([...byDirectory.keys()]);
  const reaches = new Map<string, Reach>();

  const reachIn = (module: Module): Reach => {
    const known = reaches.get(module.directory);
    if (known) return known;
    const [changed, ways] = [new Set<string>(), new Set<string>()];
    reaches.set(module.directory, { changed, ways });
    const readersOf = alone ? (): string[] => [] : outlineOf(module).readersOf;
    const starts = byDirectory.get(module.directory)?.map(({ address }) => address) ?? [];
    for (const call of module.declarations.values()) {
      const called = call.mode === "module" ? loader.localModule(module, call) : undefined;
      if (!called || !above.has(called.directory)) continue;
      ways.add(call.address);
      // A reader of the call may also wait for its resources, by `depends_on`, whatever its outputs are.
      starts.push(...readersOf(call.address).filter((reader) => readsChange(module, reader, reachIn(called))));
    }
    for (const address of reachable(starts, readersOf)) changed.add(address);
    return { changed, ways };
  };

  return (instance, address) => {
    for (const { block } of instance.callers) {
      const caller = loader.module(block.module.module.directory);
      const reach = caller && reachIn(caller);
      if (!reach || reach.changed.has(block.declaration.address)) return true;
      if (!reach.ways.has(block.declaration.address)) return false;
    }
    const module = loader.module(instance.module.directory);
    if (!module || !outlineOf(module).parts.has(address)) return true;
    const { changed, ways } = reachIn(module);
    // A misread block is never asked for its value, and the rules still have to see it.
    const isRead =
      module.declarations.has(address) &&
      outlineOf(module)
        .readersOf(address)
        .some((reader) => changed.has(reader));
    return changed.has(address) || ways.has(address) || isRead;
  };
}

function readsChange({ declarations }: Module, reader: string, { changed }: Reach): boolean {
  const waits = declarations.get(reader)?.block.body.attributes.has("depends_on") ?? false;
  return waits || [...changed].some((address) => address.startsWith("output."));
}
