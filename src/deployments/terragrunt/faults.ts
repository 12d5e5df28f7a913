import { prose, type Prose } from "../../base/prose";
import type { StandaloneFault } from "../../eval";
import { textOf, type Problem } from "./reading";

/** Terragrunt has the functions of an old Terraform, so few of our faults prove that it fails. */
export function problemOf(fault: StandaloneFault): Problem {
  return { at: fault.expr.range, reason: reasonOf(fault), isCertain: fault.kind === "duplicate-key" };
}

function reasonOf(fault: StandaloneFault): Prose {
  switch (fault.kind) {
    case "duplicate-key":
      return prose`this ${"for"} expression gives the key ${JSON.stringify(textOf(fault.key) ?? "")} twice`;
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
    case "call":
      return prose`${`${fault.call.name}()`} fails, as ${fault.failure.reason}`;
    default:
      return prose`this value has the wrong type`;
  }
}
