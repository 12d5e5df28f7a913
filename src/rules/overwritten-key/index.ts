import { distinct, groupBy, only } from "../../base/collections";
import { prose } from "../../base/prose";
import { moduleOf, type Fact } from "../../eval";
import type { Call, For } from "../../hcl/ast";
import { calleeRange, keepsElements, keepsKeys, sameExpression } from "../../hcl/patterns";
import { dottedName, mentions } from "../../hcl/queries";
import { quoted } from "../../hcl/quote";
import { unwrap } from "../../hcl/walk";
import { keyConsumers, keysAreData } from "../../project/loop-queries";
import { interpolated, keyVariable, replace } from "../../repair/edits";
import { keyFor } from "../../repair/keys/key-attributes";
import type { Proposal } from "../../repair/proposal";
import { keyTextOf } from "../../values/members";
import { canonicalText } from "../../values/set";
import { isWhollyKnown, membersOf, type Value } from "../../values/value";
import type { RuleContext } from "../support/context";
import type { Diagnostic, Rule } from "../support/rule";
import { keyList, snippet } from "../support/wording";

export const overwrittenKey: Rule = {
  id: "overwritten-key",
  usualSeverity: "warning",
  summary: "A key that silently replaces another",
  vetoesFixes: true,
  *check(context) {
    for (const fact of context.facts("repeated-item")) {
      if (context.decidesLoop(fact.scope) || feedsLoopBody(fact, context)) yield writtenTwice(fact, context);
    }
    for (const fact of context.facts("call")) {
      const diagnostic = context.decidesLoop(fact.scope) && !fact.scope.secret ? collision(fact, context) : undefined;
      if (diagnostic) yield diagnostic;
    }
  },
};

/** A map that a looped block looks its element up in. */
function feedsLoopBody({ scope, expr }: Fact, context: RuleContext): boolean {
  const { cell } = scope;
  const isWholeValue = cell.value?.origin === expr && (cell.source.kind === "local" || cell.source.kind === "variable");
  return (
    isWholeValue &&
    context.run.blocks.some(
      ({ declaration, module }) => declaration.loop && module.cells.get(declaration.address)?.reads.has(cell),
    )
  );
}

function writtenTwice({ first, last, scope }: Fact<"repeated-item">, context: RuleContext): Diagnostic {
  const key = scope.secret ? prose`A key` : prose`The key ${snippet(last.key, context)}`;
  const isHarmless = sameExpression(first.value, last.value);
  return {
    severity: isHarmless ? "notice" : "warning",
    at: last.key.range,
    cell: scope.cell,
    argument: scope.argument,
    subject: context.text(last.key),
    headline: prose`${key} is written twice`,
    detail: isHarmless
      ? prose`Both entries have the same value, and Terraform makes one of them.`
      : prose`Terraform keeps this entry and drops the earlier one without a word, so the loop never sees it.`,
    hint: prose`Give one of them another key, or remove it.`,
    related: [{ at: first.key.range, message: prose`this entry is lost` }],
  };
}

function collision(fact: Fact<"call">, context: RuleContext): Diagnostic | undefined {
  const { call, args, scope } = fact;
  const entries =
    call.name === "zipmap"
      ? zipped(args)
      : call.name === "merge" && mergesLoop(call, args)
        ? args.flatMap(entriesOf)
        : [];
  const lost = [...groupBy(entries, ([key]) => key)].filter(([, same]) => differ(same.map(([, value]) => value)));
  const [first] = lost;
  if (!first) return undefined;
  const keys = lost.map(([key]) => key);
  return {
    severity: "warning",
    at: calleeRange(call),
    cell: scope.cell,
    argument: scope.argument,
    subject: call.name,
    headline: prose`${`${call.name}()`} drops entries that share a key`,
    detail: prose`${keyList(keys)} ${[keys.length === 1 ? "comes" : "come"]} up more than once, with different values. Terraform keeps the last without a word, so the loop never sees the others.`,
    hint: prose`Add what tells them apart to the key.`,
    related: first[1].flatMap(([key, { origin }]) =>
      origin ? [{ at: origin.range, message: prose`a value for ${quoted(key)}` }] : [],
    ),
    occurrences: keys,
    fixes: () => [call.name === "merge" ? addOuterKey(fact, context) : undefined],
  };
}

/** Maps that one loop made are being flattened. Other merges lay overrides over defaults on purpose. */
function mergesLoop({ args, expandsLast }: Call, maps: readonly Value[]): boolean {
  const list = expandsLast ? only(args) : undefined;
  if (list?.kind === "for")
    return list.value.kind === "object" || (list.value.kind === "for" && !onlyFilters(list.value, list.valueName.name));
  const maker = only(distinct(maps.map(({ origin }) => origin)));
  // A loop that only filters a map is as likely to prepare one layer of overrides.
  const buildsEntries = maker?.kind === "object" || (maker?.kind === "for" && !keepsElements(maker));
  return list !== undefined && buildsEntries;
}

/** `{ for k, v in map : k => v if ... }`. */
function onlyFilters(loop: For, map: string): boolean {
  return dottedName(loop.collection) === map && keepsKeys(loop) && keepsElements(loop);
}

function entriesOf(map: Value): [string, Value][] {
  return map.kind === "mapping" && !map.sensitive ? [...map.entries] : [];
}

function zipped([keys, values]: readonly Value[]): [string, Value][] {
  if (!keys || !values || keys.sensitive) return [];
  return membersOf(keys).flatMap((key, i): [string, Value][] => {
    const [text, value] = [keyTextOf(key), membersOf(values)[i]];
    return text !== undefined && value ? [[text, value]] : [];
  });
}

/** Parts that we do not have all read the same, so only a proven difference counts. */
function differ(values: readonly Value[]): boolean {
  return (
    distinct(values.filter((value) => isWhollyKnown(value) || membersOf(value).length > 0).map(canonicalText)).length >
    1
  );
}

/** In `merge([for parent ... : { for child ... }]...)`, puts the parent's name before each child's key. */
function addOuterKey({ call, scope }: Fact<"call">, context: RuleContext): Proposal | undefined {
  const module = moduleOf(scope);
  const [outer] = call.args;
  const inner = outer?.kind === "for" && outer.value.kind === "for" ? outer.value : undefined;
  const rounds = context.facts("for").find((fact) => fact.loop === outer && fact.scope.cell === scope.cell);
  const rekeys = keyConsumers(call, module);
  if (!inner?.key || !rounds || !rekeys || keysAreData(rekeys, module)) return undefined;
  const { keyName, valueName } = rounds.loop;
  // Entries that do not record their parent may be layers of overrides, of which the last is meant to win.
  if (!mentions(inner.value, keyName?.name, valueName.name)) return undefined;

  const sources = rounds.items.map(({ source }) => source);
  const { name: parent, edits } =
    rounds.collection.kind === "mapping"
      ? keyVariable(rounds.loop, `${valueName.name}_key`)
      : { name: sources[0] && keyFor(valueName.name, sources, sources[0].type), edits: [] };
  if (!parent || parent.startsWith('"')) return undefined;
  return {
    kind: "guess",
    title: prose`Add the parent to each key`,
    edits: [...edits, replace(inner.key, `"\${${parent}}-${interpolated(unwrap(inner.key), context)}"`)],
    effect: prose`The entries that were dropped get their instances.`,
    rekeys,
  };
}
