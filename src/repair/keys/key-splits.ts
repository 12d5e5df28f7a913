import { lookUp, moduleOf, ownBlock, type Cell, type Evaluation, type ForItem, type Scope } from "../../eval";
import type { Call, Expression, For } from "../../hcl/ast";
import { attributesIn, callTo, dottedName, literalString } from "../../hcl/queries";
import { descendants, stepBase, unwrap } from "../../hcl/walk";
import type { Declaration, Module } from "../../project/module";
import { parentOf } from "../../project/queries";
import { attributeOf, keyTextOf } from "../../values/members";
import { membersOf, NULL, string, type Value } from "../../values/value";

/** `split(separator, each.key)`, where this code itself joined the key. */
export interface KeySplit {
  readonly call: Call;
  readonly scope: Scope;
  readonly separator: string;
  readonly loop: For;
  /** The template, `format()` or `join()` that makes the key. */
  readonly joiner: Expression;
  /** What stands at each position between the separators. Undefined where that is fixed text, or is not written out. */
  readonly parts: readonly (Expression | undefined)[];
}

export function keySplitIn(expr: Expression, scope: Scope, evaluation: Evaluation): KeySplit | undefined {
  const call = descendants(expr)
    .map((node) => callTo("split", node))
    .find(Boolean);
  const separator = literalString(call?.args[0]);
  const loopCell = ownBlock(scope)?.loopCell;
  const written = call?.args[1] && dottedName(call.args[1]);
  const isOfKey = written === "each.key" || (written === "each.value" && loopCell?.value?.type.kind === "set");
  if (!call || !separator || !loopCell || !isOfKey) return undefined;

  const feeders = new Set<Cell>([loopCell]);
  for (const cell of feeders) if (cell.source.kind !== "resource") cell.reads.forEach((read) => feeders.add(read));
  const keys = ownBlock(scope)?.instances.map(({ key }) => key) ?? [];
  const isKey = (made: Value | undefined): boolean =>
    made?.kind === "string" ? keys.includes(made.value) : keys.length === 0;
  for (const { loop, items } of evaluation.facts("for").filter((candidate) => feeders.has(candidate.scope.cell))) {
    for (const joiner of candidatesIn(loop)) {
      const parts = joinedParts(joiner, separator);
      if (parts && items.some((item) => isKey(madeBy(joiner, loop, item))))
        return { call, scope, separator, loop, joiner, parts };
    }
  }
  return undefined;
}

/** A loop makes a key as its own key, as its member, or as an attribute of its member that a later loop keys by. */
function candidatesIn({ key, value }: For): Expression[] {
  const made = unwrap(key ?? value);
  return made.kind === "object" ? made.items.map((item) => item.value) : [made];
}

function madeBy(joiner: Expression, loop: For, { key, value }: ForItem): Value | undefined {
  const member = unwrap(loop.value);
  if (key || member.kind !== "object") return key ?? value;
  // With nothing but types, no value shows which attribute becomes the key.
  const name = literalString(member.items.find((item) => item.value === joiner)?.key) ?? "";
  const made = value.kind === "mapping" ? value.entries.get(name) : undefined;
  return made?.kind === "string" ? made : string("");
}

function joinedParts(joiner: Expression, separator: string): (Expression | undefined)[] | undefined {
  if (joiner.kind === "template")
    return positionsIn(
      joiner.parts.map((part) => literalString(part) ?? part),
      separator,
    );
  const [first, ...others] = joiner.kind === "call" && !joiner.expandsLast ? joiner.args : [];
  const text = literalString(first);
  if (callTo("join", joiner))
    return text !== separator ? undefined : others[0]?.kind === "tuple" ? [...others[0].items] : [];
  const words = callTo("format", joiner) ? text?.split(/%[sdv]/) : undefined;
  if (words?.length !== others.length + 1 || words.join("").includes("%")) return undefined;
  return positionsIn(
    words.flatMap((word, i) => [word, others[i] ?? ""]),
    separator,
  );
}

/** Sorts a run of text and expressions into positions. Undefined unless two expressions each have one to themselves. */
function positionsIn(run: readonly (string | Expression)[], separator: string): (Expression | undefined)[] | undefined {
  const positions: (string | Expression)[][] = [[]];
  for (const piece of run) {
    const [head = "", ...rest] = typeof piece === "string" ? piece.split(separator) : [piece];
    positions.at(-1)?.push(head);
    positions.push(...rest.map((text) => [text]));
  }
  const filled = positions.map((pieces) => pieces.filter((piece) => piece !== ""));
  const parts = filled.map(([piece]) => (typeof piece === "string" ? undefined : piece));
  return filled.every(({ length }) => length <= 1) && parts.filter(Boolean).length > 1 ? parts : undefined;
}

/** The keys for which a piece that the block picks is not the part that was joined. */
export function misreadKeys(split: KeySplit, evaluation: Evaluation): string[] {
  const { scope, separator } = split;
  const block = ownBlock(scope);
  const picks = block ? picksIn(block.declaration, separator, moduleOf(scope)) : [];
  const keys = new Set(block?.instances.map(({ key }) => key));
  return joinedTexts(split, evaluation).flatMap(({ key, texts }) => {
    const found = key.split(separator);
    const isMisread = picks.some(
      ({ position = -1 }) => texts[position] !== undefined && found[position] !== texts[position],
    );
    return keys.has(key) && isMisread ? [key] : [];
  });
}

/** Each key that was made, with the text at each of its positions where we have it. */
function joinedTexts(
  { joiner, loop, parts }: KeySplit,
  evaluation: Evaluation,
): { key: string; texts: (string | undefined)[] }[] {
  if (joiner.kind === "template") {
    return evaluation
      .facts("joined")
      .filter(({ expr }) => expr === joiner)
      .map(({ pieces }) => ({
        key: pieces.join(""),
        texts: parts.map((part) => part && pieces[joiner.parts.indexOf(part)]),
      }));
  }
  const rounds = evaluation.facts("for").filter((fact) => fact.loop === loop);
  return rounds.flatMap(({ items, scope }) =>
    items.map((item) => {
      const read = (path: Expression | undefined): Value | undefined => path && valueInRound(path, loop, item, scope);
      const members = parts.length > 0 ? parts.map(read) : membersOf(read(callTo("join", joiner)?.args[1]) ?? NULL);
      return { key: keyTextOf(madeBy(joiner, loop, item)) ?? "", texts: members.map(keyTextOf) };
    }),
  );
}

/** What a path from a variable of this loop, or of one around it, holds in one round. */
function valueInRound(path: Expression, loop: For, item: ForItem, outer: Scope): Value | undefined {
  if (path.kind === "variable") {
    if (path.name === loop.valueName.name) return item.source;
    return path.name === loop.keyName?.name ? item.sourceKey : lookUp(outer, path.name)?.value;
  }
  const inner = stepBase(path);
  const base = inner && valueInRound(inner, loop, item, outer);
  if (path.kind === "attribute") return base && attributeOf(base, path.name);
  return path.kind === "index" && path.key.kind === "number" && base?.kind === "sequence"
    ? base.items[Number(path.key.text)]
    : undefined;
}

/** Each `split(...)[n]` or `element(split(...), n)` of the block's key. */
export function picksIn(
  { block }: Declaration,
  separator: string,
  module: Module,
): { pick: Expression; position?: number }[] {
  return attributesIn(block.body)
    .flatMap(({ value }) => descendants(value))
    .filter((node) => node.kind === "call" && node.name === "split" && literalString(node.args[0]) === separator)
    .filter(
      (node) => node.kind === "call" && node.args[1] && /^each\.(key|value)$/.test(dottedName(node.args[1]) ?? ""),
    )
    .map((node) => {
      const pick = parentOf(node, module) ?? node;
      const index = pick.kind === "index" ? pick.key : callTo("element", pick)?.args[1];
      return { pick, position: index?.kind === "number" ? Number(index.text) : undefined };
    });
}
