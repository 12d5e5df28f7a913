import DecimalJs from "decimal.js";
import type { Address } from "../addresses/address";
import type { Range } from "../base/range";
import type { Expression, Literal } from "../hcl/ast";
import { sortedByKey } from "./order";
import {
  BOOL,
  DYNAMIC,
  NUMBER,
  OPAQUE,
  STRING,
  isOpenType,
  listType,
  mapType,
  settledType,
  sizeOfType,
  tupleType,
  type Type,
} from "./type";

/** Terraform's numbers have 512 bits, which is 155 digits. They never print with an exponent. */
export const Decimal = DecimalJs.clone({ precision: 155, toExpNeg: -9e15, toExpPos: 9e15 });
export type Decimal = DecimalJs;

/** Known (the first six), unknown to Terraform until apply, or opaque to us. */
export type Value = NullValue | StringValue | NumberValue | BoolValue | Sequence | Mapping | Unknown | Opaque;

interface Node {
  readonly type: Type;
  /** Marks this node. A member's mark does not mark its container. */
  readonly sensitive?: boolean;
  /** The expression that made it. The evaluator sets it, and it stays as the value is passed along. */
  readonly origin?: Expression;
}

export interface NullValue extends Node {
  readonly kind: "null";
}

export interface StringValue extends Node {
  readonly kind: "string";
  readonly value: string;
}

export interface NumberValue extends Node {
  readonly kind: "number";
  readonly value: Decimal;
}

export interface BoolValue extends Node {
  readonly kind: "bool";
  readonly value: boolean;
}

/** It remembers what lies anywhere inside it, so that no question needs a deep walk. */
interface Container extends Node {
  readonly holds: number;
  readonly size: number;
}

/** A list, set or tuple. */
export interface Sequence extends Container {
  readonly kind: "sequence";
  readonly items: readonly Value[];
}

/** A map or object, with its entries in Terraform's order. */
export interface Mapping extends Container {
  readonly kind: "mapping";
  readonly entries: ReadonlyMap<string, Value>;
}

/** What Terraform knows about a value that it does not have yet. */
export interface Refinements {
  readonly notNull?: boolean;
  readonly prefix?: string;
  /** Inclusive bounds of a number, or of a collection's length. */
  readonly min?: number;
  readonly max?: number;
  /** Terraform may know more than the above, so a comparison that they do not decide is opaque. */
  readonly vague?: boolean;
}

export interface Unknown extends Node, Refinements {
  readonly kind: "unknown";
  readonly causes: readonly Cause[];
  /** It is an identifier that no number can hold, such as an ARN. */
  readonly neverNumeric?: boolean;
}

/** Why a value is unknown. */
export interface Cause {
  readonly kind: "attribute" | "deferred" | "function";
  /** `module.net.aws_vpc.main.id`, or `uuid()`. */
  readonly name: string;
  readonly range: Range;
  /** The managed resource instances whose creation it waits for. Empty when it is unknown in every plan. */
  readonly waitsFor: readonly Address[];
  /** The instance and the attribute that `name` spells. A function has none. */
  readonly attribute?: { readonly of: Address; readonly path: string };
  /** What defers a data source: `depends_on`, or the name of what it reads. */
  readonly via?: string;
  /** It is only likely: the provider may have a default for the attribute, and no table tells us. */
  readonly presumed?: boolean;
}

/** It may be anything of its type: null, or unknown, too. */
export interface Opaque extends Node {
  readonly kind: "opaque";
  /** What we lack, such as `var.region`. */
  readonly because?: string;
  /** It stands for an expression that failed. */
  readonly failed?: true;
}

// Values of one kind all have the same fields in the same order, so that the engine sees one shape.
export function nullOf(type: Type): NullValue {
  return { kind: "null", type, sensitive: undefined, origin: undefined };
}

export function bool(value: boolean): BoolValue {
  return { kind: "bool", type: BOOL, sensitive: undefined, origin: undefined, value };
}

export function string(text: string): StringValue {
  return { kind: "string", type: STRING, sensitive: undefined, origin: undefined, value: text.normalize() };
}

export function number(given: number | string | Decimal): NumberValue {
  const isSmall = typeof given === "number" && Object.is(given & MAX_SMALL, given);
  const value = isSmall ? (SMALL[given] ??= new Decimal(given)) : new Decimal(given);
  return { kind: "number", type: NUMBER, sensitive: undefined, origin: undefined, value };
}

/** Lengths and indexes are made over and over, and making a decimal is slow. */
const MAX_SMALL = 0x3fff;
const SMALL: Decimal[] = [];

/** The library goes by way of text. A whole number of up to seven digits is its first word. */
export function toNumber(value: Decimal): number {
  const isOneWord = value.e >= 0 && value.e < 7 && value.d.length === 1;
  return isOneWord ? value.s * (value.d[0] ?? 0) : value.toNumber();
}

/** The parser has normalised its text. */
export function literalValue(origin: Literal): Value {
  const { value } = origin;
  if (typeof value === "string") return { kind: "string", type: STRING, sensitive: undefined, origin, value };
  if (value === null) return { kind: "null", type: DYNAMIC, sensitive: undefined, origin };
  return { kind: "bool", type: BOOL, sensitive: undefined, origin, value };
}

export const NULL: NullValue = nullOf(DYNAMIC);
export const FAILED: Opaque = opaque(OPAQUE, undefined, true);

/** Numbers print in full, so one with a vast exponent would fill the memory. */
const MAX_DIGITS = 10_000;

/** For a number that the user's code writes or computes. */
export function boundedNumber(value: string | Decimal): Value {
  const result = number(value);
  const isVast =
    Math.abs(result.value.e) > MAX_DIGITS || (typeof value === "string" && /e[+-]?0*[1-9]\d{5}/i.test(value));
  return isVast ? opaque(NUMBER, "a number with a vast exponent") : result;
}

export function unknown(type: Type, causes: readonly Cause[], refinements: Refinements = {}): Unknown {
  const { notNull, prefix, min, max, vague } = refinements;
  return {
    kind: "unknown",
    type,
    sensitive: undefined,
    origin: undefined,
    causes,
    notNull,
    prefix,
    min,
    max,
    vague,
    neverNumeric: undefined,
  };
}

export function opaque(type: Type = OPAQUE, because?: string, failed?: true): Opaque {
  return { kind: "opaque", type, sensitive: undefined, origin: undefined, because, failed };
}

/** An opaque value of which only a constraint is known. */
export function opaqueMeeting(constraint: Type, because?: string): Opaque {
  return opaque(settledType(constraint, OPAQUE), because);
}

/** Takes the items as they are. `convert` unifies them, and `set` orders them. */
export function sequence(type: Type, items: readonly Value[]): Sequence {
  let holds = 0;
  let size = 1;
  items.forEach((item) => {
    holds |= flagsOf(item);
    size += sizeOf(item);
  });
  return { kind: "sequence", type, sensitive: undefined, origin: undefined, items, holds, size };
}

export const tuple = (items: readonly Value[]): Sequence => sequence(tupleType(items.map(({ type }) => type)), items);
export const list = (element: Type, items: readonly Value[]): Sequence => sequence(listType(element), items);

type Entries = Iterable<readonly [string, Value]>;

/** The last of two equal keys wins. */
export function mapping(type: Type, entries: Entries): Mapping {
  return sortedMapping(type, sortedByKey(new Map(entries)));
}

/** Takes the entries as they are, for keys that come in the order of another value or of a provider's type. */
export function sortedMapping(type: Type, sorted: ReadonlyMap<string, Value>): Mapping {
  let holds = 0;
  let size = 1;
  sorted.forEach((member) => {
    holds |= flagsOf(member);
    size += sizeOf(member);
  });
  return { kind: "mapping", type, sensitive: undefined, origin: undefined, entries: sorted, holds, size };
}

export const map = (element: Type, entries: Entries): Mapping => mapping(mapType(element), entries);

export function object(entries: Entries): Mapping {
  return sortedObject(sortedByKey(new Map(entries)));
}

export function sortedObject(sorted: ReadonlyMap<string, Value>): Mapping {
  const attributes = new Map<string, Type>();
  sorted.forEach((member, name) => attributes.set(name, member.type));
  return sortedMapping({ kind: "object", attributes }, sorted);
}

/** What `each` and the iterator of a `dynamic` block are. */
export function keyAndValue(key: Value, value: Value): Mapping {
  return sortedObject(new Map<string, Value>().set("key", key).set("value", value));
}

export function membersOf(value: Value): readonly Value[] {
  if (value.kind === "sequence") return value.items;
  return value.kind === "mapping" ? [...value.entries.values()] : [];
}

/** The most that `sizeOf` may give for one value, so that code may walk or copy the whole of it. */
export const MAX_PARTS = 4_000_000;

const CHARACTERS_PER_ELEMENT = 16;

/** In elements, once written out. A value that repeats one member can be vast and yet take little memory. */
export function sizeOf(value: Value): number {
  const { kind } = value;
  if (kind === "string") return 1 + value.value.length / CHARACTERS_PER_ELEMENT;
  if (kind === "bool" || kind === "number") return 1;
  if (kind !== "sequence" && kind !== "mapping") return sizeOfType(value.type);
  // Nothing writes a provider's object out, and an empty collection is still walked by its type.
  return isOpenType(value.type) ? 1 : value.size > 1 ? value.size : sizeOfType(value.type);
}

const HOLDS_UNKNOWN = 1;
const HOLDS_OPAQUE = 2;
const HOLDS_SENSITIVE = 4;
const HOLDS_OPEN = 8;

function flagsOf(value: Value): number {
  const { kind } = value;
  const mark = value.sensitive ? HOLDS_SENSITIVE : 0;
  if (kind === "string" || kind === "bool" || kind === "number") return mark;
  const own = isOpenType(value.type) ? mark | HOLDS_OPEN : mark;
  if (kind === "sequence" || kind === "mapping") return own | value.holds;
  return own | (kind === "unknown" ? HOLDS_UNKNOWN : kind === "opaque" ? HOLDS_OPAQUE : 0);
}

/** These ask about the value itself and everything in it. */
export const hasUnknown = (value: Value): boolean => (flagsOf(value) & HOLDS_UNKNOWN) !== 0;
export const hasOpaque = (value: Value): boolean => (flagsOf(value) & HOLDS_OPAQUE) !== 0;
export const hasSensitive = (value: Value): boolean => (flagsOf(value) & HOLDS_SENSITIVE) !== 0;
export const hasProviderObject = (value: Value): boolean => (flagsOf(value) & HOLDS_OPEN) !== 0;
export const isWhollyKnown = (value: Value): boolean => (flagsOf(value) & (HOLDS_UNKNOWN | HOLDS_OPAQUE)) === 0;

export function isPending(value: Value): value is Unknown | Opaque {
  return value.kind === "unknown" || value.kind === "opaque";
}

/** It stands for an expression that failed. */
export function hasFailed(value: Value): boolean {
  return value.kind === "opaque" && value.failed === true;
}

export function markIf<V extends Value>(value: V, sensitive: boolean | undefined): V {
  return sensitive && !value.sensitive ? (annotated(value, value.origin, true) as V) : value;
}

/** The same as a spread, which is slow where it meets every kind of value. */
export function annotated(value: Value, origin: Expression | undefined, sensitive: boolean | undefined): Value {
  const { kind, type } = value;
  switch (kind) {
    case "string":
    case "bool":
    case "number":
      return { kind, type, sensitive, origin, value: value.value } as Value;
    case "opaque":
      return { kind, type, sensitive, origin, because: value.because, failed: value.failed };
    case "null":
      return { kind, type, sensitive, origin };
    case "sequence":
      return { kind, type, sensitive, origin, items: value.items, holds: value.holds, size: value.size };
    case "mapping":
      return { kind, type, sensitive, origin, entries: value.entries, holds: value.holds, size: value.size };
    case "unknown": {
      const { causes, notNull, prefix, min, max, vague, neverNumeric } = value;
      return { kind, type, sensitive, origin, causes, notNull, prefix, min, max, vague, neverNumeric };
    }
  }
}

export function unmarkDeep(value: Value): Value {
  if (!hasSensitive(value)) return value;
  const { origin } = value;
  if (value.kind === "sequence") return { ...sequence(value.type, value.items.map(unmarkDeep)), origin };
  if (value.kind !== "mapping") return { ...value, sensitive: false };
  const entries = [...value.entries].map(([key, member]) => [key, unmarkDeep(member)] as const);
  return { ...mapping(value.type, entries), origin };
}
