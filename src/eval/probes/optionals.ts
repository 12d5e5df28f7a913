import { groupBy, reachable } from "../../base/collections";
import { prose } from "../../base/prose";
import type { Expression } from "../../hcl/ast";
import { blocksOfType } from "../../hcl/queries";
import { memberTypes, settledType, type Type } from "../../values/type";
import { mapping, nullOf, object, opaqueMeeting, sequence, type Value } from "../../values/value";
import { Log, scopeOf } from "../expr/scope";
import type { Cell } from "../graph/cell";
import type { ModuleInstance, VariableValues } from "../graph/module-instance";
import type { Fault } from "../graph/records";
import { type Focus, type Run } from "../graph/run";
import { variableType } from "../graph/variables";
import { mayFailOnNull } from "./null-sites";
import { keepFaults, probe } from "./probe";

/** The module with every `optional()` attribute that has no default left out. */
export function leavingOutOptionals(typesRun: Run): Run[] {
  const { project, root } = typesRun;
  const hasOptionals = (cell: Cell): boolean =>
    cell.source.variable !== undefined &&
    hasBareOptional(variableType(cell.source.variable, scopeOf(cell, new Log<Cell>())));
  const starts = [...root.cells.values()].filter(hasOptionals);
  if (starts.length === 0) return [];

  const leftOut = new Map<Expression | undefined, string>();
  const inputs: VariableValues = (name, variable, scope) => {
    const type = variableType(variable, scope);
    if (!hasBareOptional(type)) return undefined;
    const validations = blocksOfType(variable.body.blocks, "validation")
      .map(({ range }) => typesRun.textOf(range))
      .join();
    return leastValue(type, `var.${name}`, (path, attribute, attributeType) => {
      // A validation that names the attribute may be there to demand it.
      if (validations.includes(attribute)) return opaqueMeeting(attributeType, path);
      const origin: Expression = { kind: "literal", value: null, range: variable.labelsRange };
      leftOut.set(origin, path);
      return { ...nullOf(settledType(attributeType)), origin };
    });
  };
  const nameOf = (fault: Fault): string | undefined => {
    const value =
      fault.kind === "no-element"
        ? fault.key
        : fault.kind === "loop-argument" || fault.kind === "not-iterable"
          ? fault.collection
          : undefined;
    return value?.kind === "null" ? leftOut.get(value.origin) : undefined;
  };
  const affected = partsReading(starts, root);
  const probeWhere = (isWanted: (address: string) => boolean): Run => {
    const focus: Focus = (instance, address) =>
      affected.has(address) && typesRun.covers(instance, address) && isWanted(address);
    const run = probe(
      { project, root, focus },
      inputs,
      (fault) => prose`${nameOf(fault) ?? ""}, which is optional, is left out`,
    );
    return keepFaults(run, (fault) => nameOf(fault) !== undefined);
  };
  // Most modules pass, which a few of their parts show. The rules judge a fault by all that reads it.
  const passes = probeWhere((address) => mayFailOnNull(address, root.module)).log.faults.length === 0;
  return passes ? [] : [probeWhere(() => true)];
}

/** The addresses of the root's locals, blocks and outputs that read these cells. A call stands for all that it holds. */
function partsReading(starts: readonly Cell[], root: ModuleInstance): Set<string> {
  const partOf = ({ instance, source }: Cell): string =>
    instance.callers[0]?.block.declaration.address ?? source.address;
  const readers = groupBy(
    [...root.cells.values()].flatMap((reader) => [...reader.reads].map((read) => ({ reader, read }))),
    ({ read }) => partOf(read),
  );
  return reachable(starts.map(partOf), (part) => readers.get(part)?.map(({ reader }) => partOf(reader)) ?? []);
}

function hasBareOptional(type: Type): boolean {
  return (
    (type.kind === "object" && [...(type.optional?.values() ?? [])].includes(undefined)) ||
    memberTypes(type).some(hasBareOptional)
  );
}

/** One element in each collection, and no optional attribute. */
function leastValue(type: Type, path: string, leaveOut: (path: string, attribute: string, type: Type) => Value): Value {
  if (!hasBareOptional(type)) return opaqueMeeting(type, path);
  if (type.kind === "object") {
    const attributeValue = (name: string, member: Type): Value =>
      type.optional?.has(name)
        ? (type.optional.get(name) ?? leaveOut(`${path}.${name}`, name, member))
        : leastValue(member, `${path}.${name}`, leaveOut);
    return object([...type.attributes].map(([name, member]) => [name, attributeValue(name, member)]));
  }
  if (type.kind !== "list" && type.kind !== "map") return opaqueMeeting(type, path);
  const member = leastValue(type.element, `${path}[*]`, leaveOut);
  const settled = { kind: type.kind, element: member.type };
  return type.kind === "map" ? mapping(settled, [["any", member]]) : sequence(settled, [member]);
}
