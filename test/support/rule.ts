import { describe, expect, test } from "vitest";
import { analyze } from "../../src/analysis";
import type { Finding, Severity } from "../../src/report/finding";
import { applyEdits, editsByPath, type Fix } from "../../src/report/fix";
import { plainText } from "../../src/base/prose";
import { placeOf, type Place } from "../../src/base/range";
import { memoryTree } from "../../src/files/overlay-tree";

export type Files = Readonly<Record<string, string>>;

/** A string stands for `main.tf`. A leading line break and the common indentation are removed from every text. */
export type Source = string | Files;

export interface Case {
  readonly source: Source;
  /** Makes the case a change from these files. */
  readonly base?: Source;
  readonly varFiles?: readonly string[];
}

export interface Reported extends Case {
  /** `[|` and `|]` mark the range of the one expected finding. */
  readonly source: Source;
  /** `error` unless given. */
  readonly severity?: Severity;
  /** Fragments of the headline, detail or hint. */
  readonly says?: string | readonly string[];
  /** Fragments that appear nowhere in the finding, its related places or its fix. */
  readonly omits?: string | readonly string[];
  /** Every related place, as `path:line message`. */
  readonly related?: readonly string[];
  /** The files that the fix changes, as it leaves them, or `null` for no fix. */
  readonly fixed?: Source | null;
  /** A shorter way to give `fixed`: each key is a text that occurs once in the source, and its value replaces it. */
  readonly rewrites?: Readonly<Record<string, string>>;
  readonly safety?: Fix["safety"];
  /** A fragment of the fix's effect. */
  readonly effect?: string;
  /** The rules of the other errors and warnings in the case. None unless given. */
  readonly also?: readonly string[];
}

export interface Cases {
  /** Look-alikes. The rule says nothing, and no other rule finds an error. */
  readonly accepts?: Readonly<Record<string, string | Case | Files>>;
  readonly reports?: Readonly<Record<string, Reported>>;
}

export function testRule(id: string, { accepts = {}, reports = {} }: Cases) {
  describe(id, () => {
    for (const [name, given] of Object.entries(accepts)) {
      test(`accepts ${name}`, async () => {
        const found = await findingsIn(isCase(given) ? given : { source: given });
        expect(found.filter(({ rule, severity }) => rule === id || severity === "error").map(summaryOf)).toEqual([]);
      });
    }
    for (const [name, expected] of Object.entries(reports)) test(`reports ${name}`, () => checkReport(id, expected));
  });
}

export async function findingsIn({ source, base, varFiles = [] }: Case) {
  const files = unmarked(filesOf(source));
  const old = base === undefined ? undefined : filesOf(base);
  const change = old && {
    base: memoryTree(old),
    paths: Object.keys({ ...old, ...files }).filter((path) => old[path] !== files[path]),
    renames: new Map<string, string>(),
  };
  return (await analyze(memoryTree(files), { paths: ["."], varFiles }, change)).findings;
}

/** Everything that a finding shows to its reader, apart from the code that it points at. */
export function wordsOf({ headline, detail, hint, related, fix }: Finding) {
  const texts = [headline, detail, hint, ...related.map(({ message }) => message), fix?.title, fix?.effect];
  return [...texts, ...(fix?.uncovers ?? [])]
    .map((text) => plainText(text ?? []))
    .concat(fix?.edits.map(({ text }) => text) ?? [], fix?.destroys ?? [])
    .join("\n");
}

export function filesOf(source: Source): Files {
  const files = typeof source === "string" ? { "main.tf": source } : source;
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, dedented(text)]));
}

export function withFix(files: Files, { edits }: Fix): Files {
  const changed = [...editsByPath(edits)].map(([path, own]) => [path, applyEdits(files[path] ?? "", own)] as const);
  return { ...files, ...Object.fromEntries(changed) };
}

async function checkReport(id: string, expected: Reported) {
  const found = await findingsIn(expected);
  const own = found.filter(({ rule }) => rule === id);
  const [finding] = own;
  if (!finding || own.length > 1) expect.fail(`Expected one ${id} finding in:\n${found.map(summaryOf).join("\n")}`);

  const others = found.filter(({ rule, severity }) => rule !== id && severity !== "notice");
  expect(
    others.map(({ rule }) => rule),
    others.map(summaryOf).join("\n"),
  ).toEqual(expected.also ?? []);
  expect(finding.severity, summaryOf(finding)).toBe(expected.severity ?? "error");
  const place = markedPlace(filesOf(expected.source));
  if (place) expect(finding.place).toEqual(place);
  for (const fragment of [expected.says ?? []].flat()) expect(summaryOf(finding)).toContain(fragment);
  for (const fragment of [expected.omits ?? []].flat()) expect(wordsOf(finding)).not.toContain(fragment);
  if (expected.related) {
    const related = finding.related.map(({ place, message }) => `${place.path}:${place.line} ${plainText(message)}`);
    expect(related).toEqual(expected.related);
  }
  await checkFix(finding, found, expected);
}

async function checkFix(finding: Finding, found: readonly Finding[], expected: Reported) {
  const { fix } = finding;
  const files = unmarked(filesOf(expected.source));
  const result = fix && withFix(files, fix);
  if (expected.fixed === null || finding.severity === "notice") expect(result).toBeUndefined();
  else if (expected.fixed !== undefined) expect(result).toEqual({ ...files, ...filesOf(expected.fixed) });
  if (expected.rewrites) expect(result).toEqual(rewritten(files, expected.rewrites));
  if (expected.safety) expect(fix?.safety, plainText(fix?.effect ?? finding.hint ?? [])).toBe(expected.safety);
  if (expected.effect) expect(plainText(fix?.effect ?? [])).toContain(expected.effect);
  if (!fix || !result) return;

  const identity = ({ rule, address }: Finding) => `${rule} ${address}`;
  const before = new Set(found.filter((other) => other !== finding).map(identity));
  const announced = new Set(fix.uncovers.map(plainText));
  const left = (await findingsIn({ ...expected, source: result })).filter(
    (each) =>
      (each.severity === "error" || identity(each) === identity(finding)) &&
      !before.has(identity(each)) &&
      !announced.has(plainText(each.headline)),
  );
  expect(left.map(summaryOf), "findings after the fix").toEqual([]);
}

function rewritten(files: Files, rewrites: Readonly<Record<string, string>>): Files {
  const result = { ...files };
  for (const [old, text] of Object.entries(rewrites)) {
    const holders = Object.entries(result).flatMap(([path, content]) => content.split(old).slice(1).fill(path));
    expect(holders, `places that hold ${old}`).toHaveLength(1);
    for (const path of holders) result[path] = result[path]?.replace(old, () => text) ?? "";
  }
  return result;
}

function isCase(given: string | Case | Files): given is Case {
  return typeof given !== "string" && "source" in given;
}

function summaryOf({ rule, severity, place, headline, detail, hint = [] }: Finding) {
  return `${place.path}:${place.line} ${severity} ${rule}: ${[headline, detail, hint].map(plainText).join("\n")}`;
}

function dedented(text: string) {
  if (!text.startsWith("\n")) return text;
  const lines = text.slice(1).trimEnd().split("\n");
  const margin = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return `${lines.map((line) => line.slice(margin)).join("\n")}\n`;
}

export function unmarked(files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(/\[\||\|\]/g, "")]));
}

function markedPlace(files: Files): Place | undefined {
  const [path, text] = Object.entries(files).find(([, content]) => content.includes("[|")) ?? [];
  if (path === undefined || text === undefined) return undefined;
  const range = { path, start: text.indexOf("[|"), end: text.indexOf("|]") - "[|".length };
  return placeOf(range, text.replace(/\[\||\|\]/g, ""));
}
