import { memoizedWeakly } from "../../base/memoized";
import { currentSchema, type Cell, type ExpandedBlock } from "../../eval";
import { areIdentical } from "../../values/identical";

/** A resource with the same code and the same inputs has the same instances, which spares comparing them one by one. */
export function isUntouched(before: ExpandedBlock, after: ExpandedBlock): boolean {
  const [olds, news] = [inputsOf(before), inputsOf(after)];
  return (
    olds !== undefined &&
    olds.length === news?.length &&
    identityOf(before) === identityOf(after) &&
    currentSchema(before.module, before.declaration) === currentSchema(after.module, after.declaration) &&
    olds.every((old, position) => news[position] && holdsSameAs(old)(news[position]))
  );
}

/** Undefined for a module call, and for a resource that reads files itself. */
function inputsOf({ declaration, module, loopCell }: ExpandedBlock): Cell[] | undefined {
  const body = declaration.mode === "managed" ? module.cells.get(declaration.address) : undefined;
  if (!body || body.dataPaths || loopCell?.dataPaths) return undefined;
  return [...body.reads, ...(loopCell?.reads ?? [])];
}

/** The code, and what `path.module` and `terraform.workspace` come from. */
function identityOf(block: ExpandedBlock): string {
  const { module, run } = block.module;
  const { attributes, blocks } = block.declaration.block.body;
  // An override file can put a body together from several places.
  const code = [...attributes.values(), ...blocks].map(({ range }) => run.textOf(range));
  return JSON.stringify([block.address, module.directory, run.deployment?.name, code]);
}

// Many resources read one cell.
const holdsSameAs = memoizedWeakly(({ value: before }: Cell) =>
  memoizedWeakly(({ value: after }: Cell): boolean => !!before && !!after && areIdentical(before, after)),
);
