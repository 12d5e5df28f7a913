import { counted, listOf, plainText, prose, type Prose } from "../../base/prose";
import { contains } from "../../base/range";
import { lookUp, type ExpandedBlock, type Scope } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { quoted } from "../../hcl/quote";
import { childrenOf } from "../../hcl/walk";
import { describeType, describeValue, show } from "../../values/describe";
import { attributeNames } from "../../values/members";
import { isOpenType, type Type } from "../../values/type";
import { hasOpaque, hasSensitive, type Value } from "../../values/value";
import type { RuleContext } from "./context";
import type { Diagnostic, Pointer } from "./rule";

/** What a check says about one problem. Its caller adds what all such diagnostics share, such as their place. */
export type Message = Pick<Diagnostic, "headline" | "detail"> & Partial<Diagnostic>;

const MAX_SNIPPET_LENGTH = 70;

/** An expression's source on one line, with the middle of a long one left out. */
export function snippet(expr: Expression, context: RuleContext): string {
  const text = Array.from(withoutSecrets(expr, context).replace(/\s+/g, " "));
  if (text.length <= MAX_SNIPPET_LENGTH) return text.join("");
  // Half a word is written nowhere in the code, so it would be masked as a secret.
  const start = text
    .slice(0, MAX_SNIPPET_LENGTH - 24)
    .join("")
    .replace(/[^\s"'`.,:=()[\]{}$]+$|.$/u, "");
  const end = text
    .slice(-21)
    .join("")
    .replace(/^[^\s"'`.,:=()[\]{}$]+|^./u, "");
  return `${start.trimEnd()} … ${end.trimStart()}`.trim();
}

function withoutSecrets(expr: Expression, context: RuleContext): string {
  if (expr.kind === "call" && expr.name === "sensitive") return "sensitive(…)";
  const { path, end } = expr.range;
  let { start } = expr.range;
  let text = "";
  for (const child of childrenOf(expr).filter(holdsSecret)) {
    text += context.text({ path, start, end: child.range.start }) + withoutSecrets(child, context);
    start = child.range.end;
  }
  return text + context.text({ path, start, end });
}

function holdsSecret(expr: Expression): boolean {
  return (expr.kind === "call" && expr.name === "sensitive") || childrenOf(expr).some(holdsSecret);
}

/** An expression that may be written out: one with a literal in it may hold a secret that it feeds. */
export function named(expr: Expression, scope: Scope, context: RuleContext): Prose {
  const text = snippet(expr, context);
  return scope.secret && /["\d]/.test(text) ? ["this value"] : [{ code: text }];
}

export const aType = (type: Type): Prose => [describeType(type)];
export const aValue = (value: Value): Prose => [describeValue(value)];
export const plural = (count: number, one: string, many?: string): Prose => [counted(count, one, many)];

export function shown(value: Value, scope: Scope): string {
  return scope.secret ? "(sensitive)" : show(value);
}

/** "a string (`"web"`)", or the type alone where there is nothing to show. */
export function described(value: Value, scope: Scope): Prose {
  const isTelling = value.kind !== "null" && !hasOpaque(value) && !scope.secret && !value.sensitive;
  const isResource = isOpenType(value.type);
  return isTelling && !isResource ? prose`${aValue(value)} (${show(value)})` : aValue(value);
}

/** "`var.a` is a string (`"web"`)". Where the code is the value written out, the value is not repeated. */
export function nameIs(name: Prose, value: Value, scope: Scope): Prose {
  const bare = (text: Prose): string => plainText(text).replace(/[\s,]/g, "");
  const isWrittenOut = bare(name) === bare(prose`${show(value)}`);
  return prose`${name} is ${isWrittenOut ? aValue(value) : described(value, scope)}`;
}

/** The keys or attribute names that a value has, if we have them and they are not secret. */
export function keysOf(value: Value, scope: Scope): string[] | undefined {
  return scope.secret ? undefined : attributeNames(value);
}

export const keyList = (keys: readonly string[]): Prose => listOf(keys.map(quoted));

export function instanceKeys({ instances }: ExpandedBlock): Prose {
  return listOf(instances.map(({ key }) => (typeof key === "string" ? quoted(key) : String(key))));
}

/** Where a loop's collection is made, if that is outside its block. A change may lie there, far from the loop. */
export function keySource({ collection, declaration }: ExpandedBlock): Pointer[] {
  const range = collection && !hasSensitive(collection) ? collection.origin?.range : undefined;
  return range && range.path !== "" && !contains(declaration.block.range, range)
    ? [{ at: range, message: prose`the keys come from here` }]
    : [];
}

/** `each.key` or `count.index` in this scope. */
export function instanceKeyIn(scope: Scope): Value | undefined {
  const bound = (lookUp(scope, "each") ?? lookUp(scope, "count"))?.value;
  return bound?.kind === "mapping" ? (bound.entries.get("key") ?? bound.entries.get("index")) : undefined;
}
