import type { Group } from "../../base/collections";
import type { Fault } from "../../eval";
import type { Proposal } from "../../repair/proposal";
import type { RuleContext } from "../support/context";
import { argumentFixes } from "./call-arguments";
import { allowAbsent, nullObjectFixes } from "./null-object";
import { keepElements, levelFixes } from "./wrong-depth";
import { filterInstead, matchEmptyBranch, typeFixes } from "./wrong-type";

/** Ways to give a value the shape that its use needs. Each group is one read, and all have one cause. */
export function reshapeFixes(reads: Group<Group<Fault>>, context: RuleContext): (Proposal | undefined)[] {
  const [faults] = reads;
  const [fault] = faults;
  switch (fault.kind) {
    case "wrong-type":
      return typeFixes(fault, faults, context);
    case "no-attribute": {
      const firsts = reads.map(([first]) => first).filter((first) => first.kind === "no-attribute");
      return fault.object.kind === "null"
        ? [...levelFixes(fault, context), ...nullObjectFixes(firsts, context)]
        : [...levelFixes(fault, context), keepElements(fault, context), allowAbsent(firsts, context)];
    }
    case "call":
      return argumentFixes(fault, context);
    case "branches":
      return [matchEmptyBranch(fault), filterInstead(fault, context)];
    default:
      return [];
  }
}
