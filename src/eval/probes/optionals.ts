import { prose } from "../../base/prose";
import type { Block, Expression } from "../../hcl/ast";
import { argumentOf, blocksOfType } from "../../hcl/queries";
import { memberTypes, settledType, type Type } from "../../values/type";
import { mapping, nullOf, object, opaqueMeeting, sequence, type Value } from "../../values/value";
import type { VariableValues } from "../graph/module-instance";
import type { Fault } from "../graph/records";
import type { Run } from "../graph/run";
import { variableType } from "../graph/variables";
import { keepFaults, probe } from "./probe";

/** The module with every `optional()` attribute that has no default left out. */
export function leavingOutOptionals(typesRun: Run): Run[] {
  const { root } = typesRun;
  const declaresOptional = (variable: Block): boolean =>
    typesRun.textOf(argumentOf(variable, "type")?.range ?? variable.labelsRange).includes("optional");
  if (![...root.module.variables.values()].some(declaresOptional)) return [];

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
  const run = probe(typesRun, inputs, (fault) => prose`${nameOf(fault) ?? ""}, which is optional, is left out`);
  return [keepFaults(run, (fault) => nameOf(fault) !== undefined)];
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
