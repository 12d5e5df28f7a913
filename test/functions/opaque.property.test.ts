import fc from "fast-check";
import { expect, test } from "vitest";
import { convert } from "../../src/values/convert";
import { set } from "../../src/values/set";
import { BOOL, DYNAMIC, NUMBER, OPAQUE, STRING, listType, looseType, mapType, objectType } from "../../src/values/type";
import { elementType, isExact, setType, settledType } from "../../src/values/type";
import { hasOpaque, hasUnknown, mapping, markIf, membersOf, nullOf } from "../../src/values/value";
import { object, opaque, sequence, tuple } from "../../src/values/value";
import { claimsHold, ourAnswer } from "../eval/expressions/recording";
import { call, unknownOf, valueOf } from "./call";

const oneOf = (...choices) => fc.constantFrom(...choices).map(valueOf);
const sometimesMarked = (values) => fc.tuple(values, fc.nat(11)).map(([value, roll]) => markIf(value, roll === 11));
const mostly = (usual, rare) => fc.oneof({ arbitrary: usual, weight: 7 }, { arbitrary: rare, weight: 1 });

/** The literal itself, or the collection that it converts to. */
const convertedTo = (literals, ...types) =>
  fc.tuple(literals, fc.constantFrom(DYNAMIC, ...types)).map(([literal, type]) => {
    const converted = convert(literal, type);
    return converted.kind === "mismatch" ? literal : converted;
  });

const RECORD = objectType([["a", STRING]]);
const text = sometimesMarked(mostly(oneOf("a", "b", "", "1"), oneOf(unknownOf(STRING), nullOf(STRING))));
const count = mostly(oneOf(0, 1, 2, -1), oneOf(unknownOf(NUMBER)));
const scalar = fc.oneof(text, count, oneOf(true, false, null, unknownOf(BOOL), unknownOf(DYNAMIC)));

const sequencesOf = (member) =>
  sometimesMarked(
    mostly(
      convertedTo(fc.array(member, { maxLength: 3 }).map(tuple), listType(DYNAMIC), setType(DYNAMIC)),
      oneOf(unknownOf(listType(STRING)), unknownOf(setType(STRING)), nullOf(listType(STRING))),
    ),
  );
const mappingsOf = (member) =>
  sometimesMarked(
    mostly(
      convertedTo(fc.dictionary(fc.constantFrom("a", "b", "c"), member).map(valueOf), mapType(DYNAMIC)),
      oneOf(unknownOf(mapType(STRING)), unknownOf(RECORD), nullOf(mapType(STRING)), nullOf(RECORD)),
    ),
  );
const members = [text, count, scalar, sequencesOf(text), mappingsOf(text), mappingsOf(scalar)];
const items = fc.oneof(...members.map(sequencesOf));
const entries = fc.oneof(...members.map(mappingsOf));
const anything = fc.oneof(scalar, items, entries);
const texts = sequencesOf(text);

const CALLS = [
  [["flatten", "distinct", "reverse", "one", "tolist", "toset", "sum", "alltrue", "anytrue"], items],
  [["compact", "sort"], texts],
  [["keys", "values", "tomap", "merge"], entries],
  [["transpose"], mappingsOf(texts)],
  [["length", "jsonencode", "yamlencode", "tostring", "tonumber", "issensitive", "nonsensitive"], anything],
  [["concat", "coalesce", "coalescelist", "setproduct", "setunion", "setintersection", "setsubtract"], items, items],
  [["merge", "coalesce"], entries, entries],
  [["merge", "concat", "coalescelist"], anything, anything, anything],
  [["coalesce", "split", "startswith", "regexall", "max", "range"], scalar, scalar],
  [["lookup"], entries, text, anything],
  [["lookup"], entries, text],
  [["zipmap"], texts, items],
  [["element", "chunklist"], items, count],
  [["slice"], items, count, count],
  [["contains", "index"], items, anything],
  [["matchkeys"], items, texts, texts],
  [["join"], text, texts],
  [["format", "formatlist"], oneOf("p-%v%v"), anything, anything],
].flatMap(([names, ...args]) => names.map((name) => [name, args]));

function hiddenType({ type }, how) {
  const settled = settledType(type, OPAQUE);
  if (how !== "loose") return how === "typed" ? settled : OPAQUE;
  if (type.kind === "list" || type.kind === "tuple") return looseType("list", elementType(settled));
  return type.kind === "map" || type.kind === "object" ? looseType("map", elementType(settled)) : settled;
}

/** Makes the part that the path leads to opaque, if it is known. The members of a collection keep its element type. */
function hide(value, [step, ...path], how) {
  const parts = membersOf(value);
  if (step === undefined || parts.length === 0) {
    return hasUnknown(value) ? value : markIf(opaque(hiddenType(value, how)), value.sensitive);
  }
  const { type } = value;
  const changed = parts.map((part, i) =>
    i === step % parts.length ? hide(part, path, type.element ? "typed" : how) : part,
  );
  const named = [...(value.entries?.keys() ?? [])].map((key, i) => [key, changed[i]]);
  const rebuild = {
    tuple: () => tuple(changed),
    list: () => sequence(type, changed),
    set: () => set(type.element, changed),
    map: () => mapping(type, named),
    object: () => object(named),
  };
  return markIf(rebuild[type.kind](), value.sensitive);
}

/** Leaves out what we do not promise: the type of a null member, and the order of a set that holds an opaque one. */
function promised(value) {
  if (value.kind === "null") return markIf(nullOf(DYNAMIC), value.sensitive);
  if (value.type.kind === "set" && hasOpaque(value)) return markIf(opaque(value.type), value.sensitive);
  if (value.kind === "mapping") {
    const named = [...value.entries].map(([key, member]) => [key, promised(member)]);
    return markIf(value.type.kind === "object" ? object(named) : mapping(value.type, named), value.sensitive);
  }
  if (value.kind !== "sequence") return value;
  const parts = value.items.map(promised);
  return markIf(value.type.kind === "tuple" ? tuple(parts) : sequence(value.type, parts), value.sensitive);
}

const answerOf = (result) =>
  result.kind === "failure" ? { fails: true } : ourAnswer({ value: promised(result), faults: [] });
const isFullyModelled = (value) => value.kind === "failure" || (!hasOpaque(value) && isExact(value.type));
const hiding = fc.tuple(fc.nat(), fc.array(fc.nat(2), { maxLength: 2 }), fc.constantFrom("typed", "loose", "untyped"));

test.each(CALLS)("%s claims nothing false when part of an argument is opaque", (name, parameters) => {
  fc.assert(
    fc.property(fc.tuple(...parameters), hiding, (args, [position, path, how]) => {
      const hidden = args.map((arg, i) => (i === position % args.length ? hide(arg, path, how) : arg));
      const result = call(name, ...args);
      fc.pre([...args, result].every(isFullyModelled));
      const [real, ours] = [result, call(name, ...hidden)].map(answerOf);
      const shown = { args: args.map(answerOf), hidden: hidden.map(answerOf), real, ours };
      expect(claimsHold(ours, real), JSON.stringify(shown)).toBe(true);
    }),
    { numRuns: 300, seed: 1 },
  );
});
