import { distinct, only, type Group } from "../../base/collections";
import { prose } from "../../base/prose";
import { ownBlock, type Cell, type Fault } from "../../eval";
import type { Expression, ObjectLiteral } from "../../hcl/ast";
import { argumentOf, callTo, literalString } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import { withItems } from "../../repair/edits";
import type { Proposal } from "../../repair/proposal";
import { holds } from "../../values/members";
import { membersOf, type Value } from "../../values/value";
import { carriers } from "../support/chain";
import type { RuleContext } from "../support/context";

/** An attribute that an object was written with, and the variable whose type leaves it out. */
export interface Dropped {
  readonly variable: Cell;
  readonly objectType: ObjectLiteral;
}

function writtenAs({ origin }: Value, name: string): Expression | undefined {
  return origin?.kind === "object" ? origin.items.find(({ key }) => literalString(key) === name)?.value : undefined;
}

export function droppedAttribute({ object, name, scope }: Fault<"no-attribute">): Dropped | undefined {
  if (object.kind !== "mapping" || !writtenAs(object, name)) return undefined;
  const isCopy = (value: Value): boolean => value.origin === object.origin;
  const loopCell = ownBlock(scope)?.loopCell;
  const way = [scope.cell, loopCell].flatMap((cell) => (cell ? carriers(cell, (value) => holds(value, isCopy)) : []));
  const lacksIt = (value: Value): boolean => isCopy(value) && value.kind === "mapping" && !value.entries.has(name);
  const variable = way.find(({ source, value }) => source.kind === "variable" && value && holds(value, lacksIt));
  const block = variable?.source.variable;
  const type = block && argumentOf(block, "type");
  const declaresKept = ({ items }: ObjectLiteral): boolean =>
    items.length === object.entries.size && items.every(({ key }) => object.entries.has(literalString(key) ?? ""));
  const objectTypes = (type ? descendants(type) : []).flatMap((node) => callTo("object", node)?.args ?? []);
  const objectType = only(objectTypes.filter((node) => node.kind === "object").filter(declaresKept));
  return variable && objectType && { variable, objectType };
}

/** Declares each attribute with the type that its written values have. */
export function declareAttributes(reads: readonly Group<Fault>[], context: RuleContext): Proposal | undefined {
  const faults = reads.flat().filter((fault) => fault.kind === "no-attribute");
  const dropped = faults.map(droppedAttribute).find(Boolean);
  if (!dropped?.variable.value) return undefined;
  const objects = siblingsIn(
    dropped.variable.value,
    faults.map(({ object }) => object),
  );
  const declarations = distinct(faults.map(({ name }) => name)).map((name) => {
    const written = objects.map((object) => writtenAs(object, name));
    const type = only(distinct(written.flatMap((value) => (value ? [typeText(value)] : []))));
    return type && `${name} = ${written.includes(undefined) ? `optional(${type})` : type}`;
  });
  if (!declarations.every((text) => text !== undefined)) return undefined;
  return {
    kind: "guess",
    title: prose`Declare it in the variable's type`,
    edits: withItems(dropped.objectType, declarations, context),
    effect: prose`The type of ${dropped.variable.source.address} changes for every caller.`,
  };
}

/** The objects that share a collection with one of these, since one type serves them all. */
function siblingsIn(value: Value, objects: readonly Value[]): Value[] {
  const members = membersOf(value);
  const isHere = members.some((member) => objects.some(({ origin }) => origin === member.origin));
  return isHere && value.type.kind !== "object"
    ? [...members]
    : [...objects, ...members.flatMap((member) => siblingsIn(member, objects))];
}

function typeText(value: Expression): string | undefined {
  if (value.kind === "number") return "number";
  if (value.kind === "template") return value.passthrough ? undefined : "string";
  if (value.kind === "literal")
    return value.value === null ? undefined : typeof value.value === "string" ? "string" : "bool";
  const element = value.kind === "tuple" ? only(distinct(value.items.map(typeText))) : undefined;
  return element && `list(${element})`;
}
