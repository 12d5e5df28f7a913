import type { Type } from "./type";
import type { Cause, Opaque, Refinements, Unknown, Value } from "./value";
import { hasOpaque, hasUnknown, membersOf, opaque, unknown } from "./value";

/** Why anything in these values is unknown. */
export function causesOf(values: readonly Value[]): Cause[] {
  const causes = new Set<Cause>();
  const seen = new Set<Value>();
  const visit = (value: Value): void => {
    if (!hasUnknown(value) || seen.has(value)) return;
    seen.add(value);
    if (value.kind === "unknown") value.causes.forEach((cause) => causes.add(cause));
    else membersOf(value).forEach(visit);
  };
  values.forEach(visit);
  return [...causes];
}

/** An unknown result, computed from these inputs. Marks are the caller's to add. */
export function unknownFrom(inputs: readonly Value[], type: Type, refinements?: Refinements): Unknown {
  const vague = inputs.some((input) => input.kind === "opaque" || (input.kind === "unknown" && input.vague));
  return unknown(type, causesOf(inputs), vague ? { ...refinements, vague } : refinements);
}

/** An opaque result, computed from these inputs. Marks are the caller's to add. */
export function opaqueFrom(inputs: readonly Value[], type?: Type): Opaque {
  const source = firstOpaque(inputs);
  return opaque(type, source?.because, source?.failed);
}

/** For a result that needs every part of every input: one unknown decides it, whatever the opaque parts hold. */
export function pendingFrom(inputs: readonly Value[], type: Type, refinements?: Refinements): Unknown | Opaque {
  return inputs.some(hasUnknown) ? unknownFrom(inputs, type, refinements) : opaqueFrom(inputs, type);
}

function firstOpaque(values: readonly Value[]): Opaque | undefined {
  const holder = values.find(hasOpaque);
  if (holder === undefined) return undefined;
  return holder.kind === "opaque" ? holder : firstOpaque(membersOf(holder));
}
