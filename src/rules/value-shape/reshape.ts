import type { Fault } from "../../eval/expr/records";
import type { Proposal } from "../support/rule";
import type { Group } from "../../base/collections";
import type { Evidence } from "../../eval/result";
import { allowAbsent } from "./absent-attribute";
import { filterInstead, matchEmptyBranch } from "./branches";
import { argumentFixes } from "./call-arguments";
import { levelFixes } from "./levels";
import { nullObjectFixes } from "./null-object";
import { keepElements } from "./whole-elements";
import { typeFixes } from "./wrong-type";

/** Ways to give a value the shape that its use needs. Each group is one read, and all have one cause. */
export function reshapeFixes(reads: Group<Group<Fault>>, evidence: Evidence): (Proposal | undefined)[] {
  const [faults] = reads;
  const [fault] = faults;
  switch (fault.kind) {
    case "wrong-type":
      return typeFixes(fault, faults, evidence);
    case "no-attribute": {
      const firsts = reads.map(([first]) => first).filter((first) => first.kind === "no-attribute");
      return fault.object.kind === "null"
        ? [...levelFixes(fault, evidence), ...nullObjectFixes(firsts, evidence)]
        : [...levelFixes(fault, evidence), keepElements(fault, evidence), allowAbsent(firsts, evidence)];
    }
    case "call":
      return argumentFixes(fault, evidence);
    case "branches":
      return [matchEmptyBranch(fault), filterInstead(fault, evidence)];
    default:
      return [];
  }
}
