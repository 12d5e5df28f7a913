import { prose, type Prose } from "../../base/prose";
import type { StandaloneFault } from "../../eval";
import { textOf, type Problem } from "./reading";

/** Terragrunt has the functions of an old Terraform, so few of our faults prove that it fails. */
export function problemOf(fault: StandaloneFault): Problem {
  const at = fault.expr.range;
  if (fault.kind === "call") {
    const unquoted = prose`${`${fault.call.name}()`} fails`;
    return { at, reason: prose`${unquoted}, as ${fault.failure.reason}`, unquoted };
  }
  if (fault.kind !== "duplicate-key") return { at, reason: reasonOf(fault) };
  const twice = (key: Prose): Prose => prose`this ${"for"} expression gives ${key} twice`;
  const unquoted = twice(prose`one key`);
  const reason = fault.key.sensitive ? unquoted : twice(prose`the key ${JSON.stringify(textOf(fault.key) ?? "")}`);
  return { at, reason, unquoted, isCertain: true };
}

function reasonOf(fault: StandaloneFault): Prose {
  switch (fault.kind) {
    case "no-attribute":
      return prose`this value has no attribute ${fault.name}`;
    case "no-element":
      return prose`this collection has no such key`;
    case "not-iterable":
      return prose`this value is not a collection`;
    case "undeclared":
      return prose`nothing is named ${fault.root} here`;
    case "branches":
      return prose`the two results of this condition have different types`;
    default:
      return prose`this value has the wrong type`;
  }
}
