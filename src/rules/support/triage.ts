import type { Fault } from "../../eval/expr/records";
import { isPrimitive } from "../../values/type";
import type { Evidence } from "../../eval/result";

/** Gives every fault to exactly one rule. */
export function ruleFor(fault: Fault, evidence: Evidence): string {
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
      return evidence.blockOf(fault.object) ? "instance-reference" : "value-shape";
    case "no-element": {
      const { collection, key } = fault;
      if (collection.kind === "null" || isPrimitive(collection.type)) return "value-shape";
      const loop = evidence.blockOf(collection)?.declaration.loop?.name;
      const isWrongWay = loop === "count" ? key.kind === "string" && !/^\d+$/.test(key.value) : key.kind === "number";
      return loop && isWrongWay ? "instance-reference" : "missing-key";
    }
    default:
      return "value-shape";
  }
}
