import { contains, type Range } from "../base/range";
import type { Evaluation } from "../eval";
import type { Attribute, Block, Expression, For } from "../hcl/ast";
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

/** A filter with one more test. Parentheses go last, since `terraform fmt` would join them to the `if`. */
export function narrowed(filter: Expression, test: string, evaluation: Evaluation): string {
  const bindsLooser = filter.kind === "conditional" || (filter.kind === "binary" && filter.operator === "||");
  return bindsLooser ? `${test} && ${operand(filter, evaluation)}` : `${evaluation.text(filter)} && ${test}`;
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

const RESERVED = new Set([
  "var",
  "local",
  "module",
  "data",
  "each",
  "count",
  "path",
  "terraform",
  "self",
  "for",
  "in",
  "if",
  "null",
  "true",
  "false",
]);

/** A loop variable that hides nothing which these expressions read. */
export function freshName(wanted: string, ...within: readonly Expression[]): string {
  const taken = new Set([...RESERVED, ...within.flatMap((expr) => freeVariables(expr).map(({ name }) => name))]);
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

/** A `[for ...]` in braces, with the edits that give it a key. */
export function forAsMap(loop: For, edits: readonly Edit[], evaluation: Evaluation): string {
  const [opening, closing] = inBraces(loop, loop, evaluation);
  return edited(loop, [opening, ...edits, closing], evaluation);
}

/** Puts other brackets in the place of a `for`'s braces, less the spaces inside those. */
export function rebracketed(loop: For, opening: string, closing: string, evaluation: Evaluation): Edit[] {
  const padding = (side: RegExp): number => side.exec(evaluation.text(loop))?.[1]?.length ?? 0;
  return [
    replace({ ...loop.range, end: loop.range.start + 1 + padding(/^\{( *)for/) }, opening),
    replace({ ...loop.range, start: loop.range.end - 1 - padding(/\S( *)\}$/) }, closing),
  ];
}

/** Text to follow `in` or `if`, to which `terraform fmt` joins an opening parenthesis. */
export function spaced(text: string): string {
  return text.startsWith("(") ? text : ` ${text}`;
}

/** Makes an expression the collection of a `for`. The opening ends in `in`. */
export function loopOver(collection: Expression, opening: string, closing: string, evaluation: Evaluation): Edit[] {
  return wrap(collection, evaluation.text(collection).startsWith("(") ? opening : `${opening} `, closing);
}

/** The first variable in `for key, value in`, with the edit that declares it where the loop has none. */
export function keyVariable(loop: For, wanted: string): { name: string; edits: Edit[] } {
  const name = loop.keyName?.name ?? freshName(wanted, loop);
  return { name, edits: loop.keyName ? [] : [before(loop.valueName, `${name}, `)] };
}
