import { reachable } from "../../base/collections";
import { moduleOf, ownBlock, type Evaluation, type ForItem, type Scope } from "../../eval";
import type { Call, Expression, For } from "../../hcl/ast";
import { attributesIn, callTo, dottedName, literalString } from "../../hcl/queries";
import { descendants, unwrap } from "../../hcl/walk";
import type { Declaration, Module } from "../../project/module";
import { parentOf } from "../../project/queries";
import { keyTextOf } from "../../values/members";
import { membersOf, NULL, string, type Value } from "../../values/value";
import { runsOf, valueInRound } from "../loops";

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
  const [separator, block] = [literalString(call?.args[0]), ownBlock(scope)];
  const loopCell = block?.loopCell;
  const written = call?.args[1] && dottedName(call.args[1]);
  const isOfKey = written === "each.key" || (written === "each.value" && loopCell?.value?.type.kind === "set");
  if (!call || !separator || !loopCell || !isOfKey) return undefined;

  const feeders = reachable([loopCell], ({ source, reads }) => (source.kind === "resource" ? [] : reads));
  const keys = block.instances.map(({ key }) => key);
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
      ({ position }) => texts[position] !== undefined && found[position] !== texts[position],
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
  return runsOf(loop, evaluation).flatMap((run) =>
    run.items.map((round) => {
      const read = (path: Expression | undefined): Value | undefined => valueInRound(path, round, run);
      const members = parts.length > 0 ? parts.map(read) : membersOf(read(callTo("join", joiner)?.args[1]) ?? NULL);
      return { key: keyTextOf(madeBy(joiner, loop, round)) ?? "", texts: members.map(keyTextOf) };
    }),
  );
}

/** Each `split(...)[n]` or `element(split(...), n)` of the block's key. The position is -1 unless it is written out. */
export function picksIn(
  { block }: Declaration,
  separator: string,
  module: Module,
): { pick: Expression; position: number }[] {
  return attributesIn(block.body)
    .flatMap(({ value }) => descendants(value))
    .flatMap((node) => {
      const [by, text] = callTo("split", node)?.args ?? [];
      if (!text || literalString(by) !== separator || !/^each\.(key|value)$/.test(dottedName(text) ?? "")) return [];
      const pick = parentOf(node, module) ?? node;
      const index = pick.kind === "index" ? pick.key : callTo("element", pick)?.args[1];
      return [{ pick, position: index?.kind === "number" ? Number(index.text) : -1 }];
    });
}
