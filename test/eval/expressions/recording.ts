import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { isExact } from "../../../src/values/type";
import { hasOpaque } from "../../../src/values/value";
import { evaluateIn } from "../../support/expression";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

const SCOPE = read("expressions.scope.tf");
const FILES = JSON.parse(read("files.json"));

/** The lines of a recording, whose fields expressions.scope.tf describes. */
export function readRecording(path) {
  return read(path)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export const evaluateRecorded = (expr) => evaluateIn(SCOPE, expr, FILES);

const mapEntries = (entries, change) => Object.fromEntries([...entries].map(([key, item]) => [key, change(item)]));

export function recordedType(type) {
  if (type.kind === "tuple") return ["tuple", type.elements.map(recordedType)];
  if (type.kind === "object") return [type.open ? "open object" : "object", mapEntries(type.attributes, recordedType)];
  return type.element ? [type.loose ? `loose ${type.kind}` : type.kind, recordedType(type.element)] : type.kind;
}

export function recordedResult(value) {
  if (value.kind === "sequence") return value.items.map(recordedResult);
  if (value.kind === "mapping") return mapEntries(value.entries, recordedResult);
  if (value.kind === "unknown" || value.kind === "opaque") return `<${value.kind}>`;
  return value.kind === "number" ? Number(value.value.toString()) : (value.value ?? null);
}

/** Terraform shows no mark below a marked value. */
export function markedPaths(value, path = []) {
  if (value.sensitive) return [path];
  const members = value.kind === "sequence" ? [...value.items.entries()] : [...(value.entries ?? [])];
  return members.flatMap(([key, member]) => markedPaths(member, [...path, key]));
}

/** What we make of an expression, in the terms of a recording. */
export function ourAnswer({ value, faults }) {
  if (faults.length > 0) return { fails: true };
  const paths = markedPaths(value);
  return {
    result: recordedResult(value),
    type: recordedType(value.type),
    sensitive: value.sensitive || (paths.length > 0 ? paths : undefined),
    notNull: value.notNull || undefined,
  };
}

export function recordedAnswer({ error, result, type, sensitive, refined }) {
  return error ? { fails: true } : { result, type, sensitive, notNull: refined?.not_null };
}

/** Whether a value of our type may have Terraform's. One that is `dynamic` now may get any type at apply. */
export function typeAllows(ours, real) {
  if (ours === "opaque" || ours === "dynamic" || real === "dynamic") return true;
  if (typeof ours === "string" || typeof real === "string") return ours === real;
  const [[kind, inner], [realKind, realInner]] = [ours, real];
  if (kind.startsWith("loose ")) {
    if (kind === `loose ${realKind}`) return typeAllows(inner, realInner);
    const isStructural = realKind === (kind === "loose list" ? "tuple" : "object");
    return isStructural && Object.values(realInner).every((member) => typeAllows(inner, member));
  }
  if (kind === "open object") return realKind === "object";
  if (kind !== realKind) return false;
  return kind === "tuple" || kind === "object"
    ? membersAllow(inner, realInner, typeAllows)
    : typeAllows(inner, realInner);
}

function resultAllows(ours, real) {
  if (ours === "<opaque>" || ours === real) return true;
  if ([ours, real].some((side) => side === null || typeof side !== "object")) return false;
  return Array.isArray(ours) === Array.isArray(real) && membersAllow(ours, real, resultAllows);
}

function membersAllow(ours, real, allows) {
  const keys = Object.keys(ours);
  return (
    isDeepStrictEqual(keys.toSorted(), Object.keys(real).sort()) && keys.every((key) => allows(ours[key], real[key]))
  );
}

/** Whether all that our answer claims is true of the real one. Missing a failure is no false claim. */
export function claimsHold(ours, real) {
  if (ours.fails || real.fails) return real.fails === true;
  const marksHold = ours.sensitive !== true || real.sensitive === true;
  return resultAllows(ours.result, real.result) && typeAllows(ours.type, real.type) && marksHold;
}

export const isPartlyOpaque = ({ value, faults }) => faults.length === 0 && (hasOpaque(value) || !isExact(value.type));
