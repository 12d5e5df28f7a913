import { localNameOf, variableNameOf } from "../../addresses/references";
import { distinct } from "../../base/collections";
import type { Range } from "../../base/range";
import type { Evaluation } from "../../eval";
import type { Expression, Tuple } from "../../hcl/ast";
import { dottedName, literalString } from "../../hcl/queries";
import { keyText } from "../../hcl/quote";
import { descendants, unwrap } from "../../hcl/walk";
import type { Module } from "../../project/module";
import type { Edit } from "../../report/fix";
import { before, between, firstCharacter, inBraces, lastCharacter, replace } from "../edits";

/** The name that the code already gives to the thing whose id this is. */
function staticName(id: Expression, module: Module): string | undefined {
  const inner = unwrap(id);
  if (inner.kind === "literal") return literalString(inner);
  if (inner.kind === "template") {
    const words = inner.parts.flatMap((part) => literalString(part)?.replace(/^[\W_]+|[\W_]+$/g, "") || []);
    const name = words.join("-");
    if (/^[\w-]+$/.test(name)) return name;
  }
  const named = variableNameOf(inner) ?? localNameOf(inner);
  if (named) return named;
  const nodes = descendants(inner);
  const blocks = distinct(nodes.flatMap((node) => module.declarations.get(dottedName(node) ?? "") ?? []));
  const index = nodes.find((node) => node.kind === "index")?.key;
  const [block, another] = blocks;
  if (!block || another) return undefined;
  if (!index) return block.name;
  return index.kind === "number" ? `${block.name}-${index.text}` : literalString(index);
}

/** Two expressions may share a name only if they are the same key written twice, which has its own finding. */
export function staticNames(ids: readonly Expression[], module: Module, evaluation: Evaluation): string[] | undefined {
  const names = ids.map((id) => staticName(id, module));
  const isOneToOne = distinct(names).length === distinct(ids.map((id) => evaluation.text(id))).length;
  return isOneToOne && names.every((name) => name !== undefined) ? names : undefined;
}

/** Turns `[a.x.id, a.y.id]`, with whatever `whole` wraps it in, into `{ x = a.x.id, y = a.y.id }`. */
export function namedEntries(ids: Tuple, whole: Range, module: Module, evaluation: Evaluation): Edit[] | undefined {
  const names = staticNames(ids.items, module, evaluation);
  if (!names || distinct(names).length < names.length) return undefined;
  const commas = ids.items.flatMap((item, i) => {
    const gap = between(item, ids.items[i + 1] ?? lastCharacter(ids));
    return /^,.*\n/.test(evaluation.text(gap).replace("\r", "")) ? [replace(firstCharacter(gap), "")] : [];
  });
  return [
    ...inBraces(ids, whole, evaluation),
    ...ids.items.map((item, i) => before(item, `${keyText(names[i] ?? "")} = `)),
    ...commas,
  ];
}
