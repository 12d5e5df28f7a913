import { contains, type Range } from "../base/range";
import type { Evaluation } from "../eval";
import type { Attribute, Block, Expression, For, GetAttribute, ObjectLiteral } from "../hcl/ast";
import { isIdentifier, quoted } from "../hcl/quote";
import { freeVariables, unwrap } from "../hcl/walk";
import { applyEdits, type Edit } from "../report/fix";

type Node = Range | { readonly range: Range };

const rangeOf = (node: Node): Range => ("range" in node ? node.range : node);

export function replace(node: Node, text: string): Edit {
  const { path, start, end } = rangeOf(node);
  return { path, start, end, text };
}

export const before = (node: Node, text: string): Edit => replace({ ...rangeOf(node), end: rangeOf(node).start }, text);
export const after = (node: Node, text: string): Edit => replace({ ...rangeOf(node), start: rangeOf(node).end }, text);
export const wrap = (node: Node, opening: string, closing: string): Edit[] => [
  before(node, opening),
  after(node, closing),
];

/** From the end of one node to the start of the next. */
export function between(first: Node, second: Node): Range {
  return { path: rangeOf(first).path, start: rangeOf(first).end, end: rangeOf(second).start };
}

export const firstCharacter = (node: Node): Range => ({ ...rangeOf(node), end: rangeOf(node).start + 1 });
export const lastCharacter = (node: Node): Range => ({ ...rangeOf(node), start: rangeOf(node).end - 1 });

/** A node's text with the edits that lie inside it. */
export function edited(node: Node, edits: readonly Edit[], evaluation: Evaluation): string {
  const range = rangeOf(node);
  const inside = edits.filter((edit) => contains(range, edit));
  return applyEdits(
    evaluation.text(range),
    inside.map((edit) => ({ ...edit, start: edit.start - range.start, end: edit.end - range.start })),
  );
}

/** The lines between a block's braces, comments included. */
export function innerText({ braces }: Block, edits: readonly Edit[], evaluation: Evaluation): string {
  return edited({ ...braces, start: braces.start + 1, end: braces.end - 1 }, edits, evaluation).trim();
}

/** The text, in parentheses where an operator or a step could otherwise split it. */
export function operand(expr: Expression, evaluation: Evaluation, text: string = evaluation.text(expr)): string {
  return ["conditional", "binary", "unary"].includes(expr.kind) ? `(${text})` : text;
}

/** What goes between quotes so that a template yields the expression's text. */
export function interpolated(expr: Expression, evaluation: Evaluation): string {
  const text = evaluation.text(expr);
  return (expr.kind === "template" || expr.kind === "literal") && text.startsWith('"')
    ? text.slice(1, -1)
    : `\${${text}}`;
}

export function step(name: string): string {
  return isIdentifier(name) ? `.${name}` : `[${quoted(name)}]`;
}

const ROOT_NAMES = ["var", "local", "module", "data", "each", "count", "path", "terraform", "self"];
const KEYWORDS = ["for", "in", "if", "null", "true", "false"];

/** A loop variable that hides nothing which these expressions read. */
export function freshName(wanted: string, ...within: readonly Expression[]): string {
  const taken = new Set([
    ...ROOT_NAMES,
    ...KEYWORDS,
    ...within.flatMap((expr) => freeVariables(expr).map(({ name }) => name)),
  ]);
  return (
    [wanted, "item", "entry", "element"].find((name) => !taken.has(name) && isIdentifier(name)) ?? `${wanted}_item`
  );
}

/** `subnet` for a loop over `var.private_subnets`. */
export function elementName(collection: Expression, fallback: string = "item"): string {
  const inner = unwrap(collection);
  if (inner.kind === "conditional") return elementName(inner.whenTrue, fallback);
  const source = inner.kind === "splat" ? inner.each : inner;
  const word = source.kind === "attribute" ? (source.name.split(/[_-]/).at(-1) ?? "") : "";
  if (inner.kind === "splat" && word) return word;
  const singular = word
    .replace(/ies$/, "y")
    .replace(/(ss|sh|ch|x|lias)es$/, "$1")
    .replace(/(?<![su]|lia|^dn|^aw)s$/, "");
  return singular !== word && singular.length > 1 ? singular : fallback;
}

/** Takes an argument out, with its line if nothing else is on it. */
export function withoutArgument({ range }: Attribute, evaluation: Evaluation): Edit {
  const textAt = (start: number, end: number): string => evaluation.text({ ...range, start: Math.max(start, 0), end });
  const [rest = "", newline] = /^[ \t]*(\r?\n)?/.exec(textAt(range.end, range.end + 200)) ?? [];
  const indent = newline ? (/\n([ \t]*)$/.exec(textAt(range.start - 200, range.start))?.[1] ?? "") : "";
  return replace({ ...range, start: range.start - indent.length, end: range.end + rest.length }, "");
}

/** Turns a list's brackets, with whatever `whole` has around them, into braces that are spaced as `terraform fmt` wants. */
export function inBraces(list: Node, whole: Node, evaluation: Evaluation): [Edit, Edit] {
  const text = evaluation.text(list);
  return [
    replace({ ...rangeOf(whole), end: firstCharacter(list).end }, /^.\s/.test(text) ? "{" : "{ "),
    replace({ ...rangeOf(whole), start: lastCharacter(list).start }, /\s.$/.test(text) ? "}" : " }"),
  ];
}

/** Makes a map of a `[for ...]`, in the place of `whole`. */
export function withKey(loop: For, key: string, whole: Node, evaluation: Evaluation): Edit[] {
  return [...inBraces(loop, whole, evaluation), before(loop.value, `${key} => `)];
}

/** Makes a list of a `{ for ... }`, between these brackets. */
export function withoutKey(loop: For, [opening, closing]: [string, string], evaluation: Evaluation): Edit[] {
  const { range, key, value } = loop;
  const padding = (side: RegExp): number => side.exec(evaluation.text(loop))?.[1]?.length ?? 0;
  return [
    replace({ ...range, end: range.start + 1 + padding(/^\{( *)for/) }, opening),
    replace({ ...(key ?? value).range, end: value.range.start }, ""),
    replace({ ...range, start: range.end - 1 - padding(/\S( *)\}$/) }, closing),
  ];
}

/** Adds items such as `name = value` to the end of an object, on lines of their own if its closing brace has one. */
export function withItems(object: ObjectLiteral, items: readonly string[], evaluation: Evaluation): Edit[] {
  const last = object.items.at(-1)?.value;
  if (!last || items.length === 0) return [];
  return evaluation.text(between(last, lastCharacter(object))).includes("\n")
    ? [before(lastCharacter(object), `${items.join("\n")}\n`)]
    : [after(last, `, ${items.join(", ")}`)];
}

/** Replaces each `iterator.key` and `iterator.value`. */
export function fieldsAs(uses: readonly GetAttribute[], key: string, value: string): Edit[] {
  return uses.map((use) => replace(use, use.name === "key" ? key : value));
}

/** The text of a part of a `for`, with these in the place of the loop's two variables. */
export function variablesAs(
  part: Expression,
  loop: For,
  [key, value]: [string, string],
  evaluation: Evaluation,
): string {
  const names = new Map([
    [loop.keyName?.name, key],
    [loop.valueName.name, value],
  ]);
  return edited(
    part,
    freeVariables(part).map((use) => replace(use, names.get(use.name) ?? use.name)),
    evaluation,
  );
}

/** The first variable in `for key, value in`, with the edit that declares it where the loop has none. */
export function keyVariable(loop: For, wanted: string): { name: string; edits: Edit[] } {
  const name = loop.keyName?.name ?? freshName(wanted, loop);
  return { name, edits: loop.keyName ? [] : [before(loop.valueName, `${name}, `)] };
}
