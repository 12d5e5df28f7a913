import type { Evaluation, Fault } from "../../eval";
import { isPrimitive } from "../../values/type";

/** Gives every fault to exactly one rule. */
export function ruleFor(fault: Fault, context: Evaluation): string {
  switch (fault.kind) {
    case "header":
      if (fault.refusal === "unknown") return fault.header.name === "count" ? "unknown-count" : "unknown-keys";
      return fault.refusal === "sensitive" ? "sensitive-keys" : "invalid-collection";
    case "not-iterable":
      return "invalid-collection";
    case "duplicate-key":
      return "duplicate-key";
    case "undeclared":
      return "loop-scope";
    case "instance-key":
      return "instance-reference";
    case "cycle":
      return "loop-cycle";
    case "no-attribute":
      return context.blockOf(fault.object) ? "instance-reference" : "value-shape";
    case "no-element": {
      const { collection, key } = fault;
      if (collection.kind === "null" || isPrimitive(collection.type)) return "value-shape";
      const loop = context.blockOf(collection)?.declaration.loop?.name;
      const isWrongWay = loop === "count" ? key.kind === "string" && !/^\d+$/.test(key.value) : key.kind === "number";
      return loop && isWrongWay ? "instance-reference" : "missing-key";
    }
    default:
      return "value-shape";
  }
}
