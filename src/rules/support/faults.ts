import type { Evaluation, Fault } from "../../eval";
import { isPrimitive } from "../../values/type";

/** What a failed read got wrong: how a looped block is addressed, one key of a collection, or the shape of a value. */
export function misreadOf(fault: Fault, evaluation: Evaluation): "block" | "key" | "value" {
  if (fault.kind === "instance-key") return "block";
  // aws_subnet.this.id, where the block has `count`
  if (fault.kind === "no-attribute") return evaluation.blockOf(fault.object) ? "block" : "value";
  if (fault.kind !== "no-element") return "value";
  const { collection, key } = fault;
  if (collection.kind === "null" || isPrimitive(collection.type)) return "value";
  const loop = evaluation.blockOf(collection)?.declaration.loop?.name;
  // aws_subnet.this["a"] with `count`, or aws_subnet.this[0] with `for_each`
  const isWrongWay = loop === "count" ? key.kind === "string" && !/^\d+$/.test(key.value) : key.kind === "number";
  return loop && isWrongWay ? "block" : "key";
}
