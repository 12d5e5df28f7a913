import { convert } from "../../values/convert";
import { NUMBER, isExactKind, isMappingType, isUndecided } from "../../values/type";
import { hasUnknown, number, toNumber, type Value } from "../../values/value";
import { MAX_INSTANCES } from "../expr/budget";
import { elementsOf } from "../expr/elements";
import type { Element, Refusal } from "../expr/records";
import type { ExpandedBlock } from "./records";

/** What Terraform makes of a `for_each` or `count`. */
export type Expansion =
  | { readonly outcome: "expanded"; readonly elements: readonly Element[] }
  | { readonly outcome: "fails"; readonly refusal: Refusal }
  | { readonly outcome: "undecided"; readonly unlessEmpty?: Refusal };

const UNDECIDED: Expansion = { outcome: "undecided" };
const refuse = (refusal: Refusal): Expansion => ({ outcome: "fails", refusal });

export function expandForEach(value: Value): Expansion {
  const { type } = value;
  if (value.sensitive) return refuse("sensitive");
  if (value.kind === "null") return refuse("null");
  if (!isMappingType(type) && type.kind !== "set" && !isUndecided(type)) return refuse("type");
  if (value.kind === "unknown") return refuse("unknown");

  const holdsNonStrings = type.kind === "set" && type.element.kind !== "string" && !isUndecided(type.element);
  if (value.kind === "sequence" && hasUnknown(value)) return refuse(holdsNonStrings ? "element-type" : "unknown");
  const elements = elementsOf(value);
  if (elements === undefined)
    return holdsNonStrings && isExactKind(type) ? { outcome: "undecided", unlessEmpty: "element-type" } : UNDECIDED;
  if (value.kind === "mapping" || elements.length === 0) return { outcome: "expanded", elements };

  if (holdsNonStrings) return refuse("element-type");
  if (elements.some(({ key }) => key.kind === "null")) return refuse("null-element");
  return elements.every(({ key }) => key.kind === "string") ? { outcome: "expanded", elements } : UNDECIDED;
}

export function expandCount(value: Value): Expansion {
  if (value.kind === "null") return refuse("null");
  const count = convert(value, NUMBER);
  if (count.kind === "mismatch") return refuse("not-a-count");
  if (count.kind === "unknown") return refuse("unknown");
  if (count.kind !== "number") return UNDECIDED;
  if (!count.value.isInteger() || (count.value.isNegative() && !count.value.isZero())) return refuse("not-a-count");
  const length = Math.min(toNumber(count.value), MAX_INSTANCES + 1);
  const elements: Element[] = [];
  for (let index = 0; index < length; index++) {
    const key = number(index);
    elements.push({ key, value: key });
  }
  return { outcome: "expanded", elements };
}

export function hasNoInstances({ expansion, instances }: ExpandedBlock): boolean {
  return expansion.outcome === "expanded" && instances.length === 0;
}
