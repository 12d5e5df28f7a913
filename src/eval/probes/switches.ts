import { distinct, groupBy, reachable } from "../../base/collections";
import { prose, type Prose } from "../../base/prose";
import type { Expression } from "../../hcl/ast";
import { argumentOf, attributesIn, blocksOfType, dottedName, literalOf } from "../../hcl/queries";
import { descendants, forEachChild, unwrap } from "../../hcl/walk";
import { show } from "../../values/describe";
import { NULL, bool, boundedNumber, literalValue, number, string, type Value } from "../../values/value";
import { evaluate } from "../expr/expression";
import { Log, scopeOf } from "../expr/scope";
import { Cell } from "../graph/cell";
import type { VariableValues } from "../graph/module-instance";
import type { Fault } from "../graph/records";
import { declarationAt } from "../graph/references";
import type { Run } from "../graph/run";
import { keepFaults, probe } from "./probe";

/** A value that an input may well have, and how to say so after the input's name. */
interface Setting {
  readonly value: Value;
  readonly words: Prose;
}

/** The module with its defaults, once for each setting of an input that turns off a block which other code indexes. */
export function flippingSwitches(typesRun: Run): Run[] {
  const { root } = typesRun;
  const uses: { variable: Cell; reader: Cell; deciders: Cell[] }[] = [];
  for (const reader of root.cells.values()) {
    const indexes = unguardedIndexes(reader);
    const indexed = indexes.flatMap(
      ({ address }) => root.cells.get(`${address} count`) ?? root.cells.get(`${address} for_each`) ?? [],
    );
    if (indexed.length === 0) continue;
    // In `{ a = local.on ? x.y[0].a : null, b = x.y[0].b }`, only the reader's own loop can guard `b`.
    const isBare = indexes.some(({ isConditional }) => !isConditional);
    const mayGuard = (read: Cell): boolean =>
      !indexed.includes(read) && (!isBare || read.source.kind === "loop-argument");
    const guards = cellsBehind([...reader.reads].filter(mayGuard));
    const deciders = [...cellsBehind(indexed)];
    for (const variable of deciders) {
      if (variable.source.variable && variable.instance === root && !guards.has(variable))
        uses.push({ variable, reader, deciders });
    }
  }

  return [...groupBy(uses, ({ variable }) => variable)].flatMap(([variable, own]) => {
    const { name, address } = variable.source;
    const readers = own.map(({ reader }) => reader);
    const runWith = ({ value, words }: Setting): Run => {
      const inputs: VariableValues = (asked) => (asked === name ? value : undefined);
      return probe(typesRun, inputs, () => prose`${address} ${words}`, readers);
    };
    const { usual, others } = settingsOf(variable, distinct(own.flatMap(({ deciders }) => deciders)));
    const runs = others.map(runWith);
    if (!runs.some(({ log }) => log.fails)) return [];
    const accepted = usual ? [...runs, runWith(usual)] : runs.filter((run) => !isRejected(run, variable));
    // What fails with every setting has another cause.
    const failing = accepted.map(({ log }) => new Set(log.faults.map(({ expr }) => expr)));
    const isCaused = ({ expr }: Fault): boolean => failing.some((exprs) => !exprs.has(expr));
    return accepted.slice(0, usual ? -1 : undefined).map((run) => keepFaults(run, isCaused));
  });
}

function isRejected({ root }: Run, { source }: Cell): boolean {
  const validations = blocksOfType(source.variable?.body.blocks ?? [], "validation");
  return validations.some((validation) => {
    const condition = argumentOf(validation, "condition");
    const outcome = condition && evaluate(condition, scopeOf(new Cell(root, source, () => NULL), new Log<Cell>()));
    return outcome?.kind === "bool" && !outcome.value;
  });
}

/** A switch with a default is flipped. One with no default takes each value that it is compared with, and one more. */
function settingsOf({ source, value }: Cell, deciders: readonly Cell[]): { usual?: Setting; others: Setting[] } {
  const { variable, address } = source;
  const fallback = variable && argumentOf(variable, "default");
  const given = literalOf(fallback);
  if (typeof given === "boolean") return { usual: settingOf(bool(given)), others: [settingOf(bool(!given))] };
  if (!variable || fallback) return { others: [] };

  const compared = deciders.flatMap(({ source: { expr } }) => (expr ? literalsComparedWith(address, expr) : []));
  const [first] = compared;
  if (!first) return { others: [] };
  // A validation may allow only the values that it lists.
  const listed = attributesIn(variable.body)
    .filter(({ name }) => name === "condition")
    .flatMap((condition) => descendants(condition.value).flatMap(constantOf));
  const another =
    first.kind === "bool"
      ? settingOf(bool(!first.value))
      : {
          value: first.kind === "number" ? number(first.value.plus(1)) : string("other"),
          words: prose`is not ${show(first)}`,
        };
  const settings = [another, ...[...compared, ...listed].slice(0, MAX_SETTINGS).map(settingOf)];
  const type = value?.type.kind;
  return { others: settings.filter((each) => each.value.type.kind === (type === "opaque" ? first.type.kind : type)) };
}

const MAX_SETTINGS = 8;

const settingOf = (value: Value): Setting => ({ value, words: prose`is ${show(value)}` });

/** The other sides of `var.env == "staging"`. The empty string is no setting, but what a missing one looks like. */
function literalsComparedWith(address: string, whole: Expression): Value[] {
  return descendants(whole).flatMap((expr) => {
    if (expr.kind !== "binary" || (expr.operator !== "==" && expr.operator !== "!=")) return [];
    const sides = [unwrap(expr.left), unwrap(expr.right)];
    return sides.some((side) => dottedName(side) === address) ? sides.flatMap(constantOf) : [];
  });
}

function constantOf(expr: Expression): Value[] {
  if (expr.kind === "number") return [boundedNumber(expr.text)];
  return expr.kind === "literal" && expr.value !== null && expr.value !== "" ? [literalValue(expr)] : [];
}

/** The looped blocks that a cell indexes outside `try` and `can`. */
function unguardedIndexes({ source, instance }: Cell): { address: string; isConditional: boolean }[] {
  const indexes: { address: string; isConditional: boolean }[] = [];
  const visit = (expr: Expression, isConditional: boolean): void => {
    if (expr.kind === "call" && (expr.name === "try" || expr.name === "can")) return;
    const target = expr.kind === "index" ? declarationAt(expr.collection, instance.module) : undefined;
    if (target?.loop) indexes.push({ address: target.address, isConditional });
    const guards = isConditional || expr.kind === "conditional" || expr.kind === "binary" || expr.kind === "for";
    forEachChild(expr, (child) => visit(child, guards));
  };
  if (source.expr) visit(source.expr, false);
  else if (source.declaration) for (const { value } of attributesIn(source.declaration.block.body)) visit(value, false);
  return indexes;
}

/** What these cells read, by way of locals and loop arguments. */
function cellsBehind(cells: readonly Cell[]): Set<Cell> {
  return reachable(cells, ({ source, reads }) =>
    source.kind === "local" || source.kind === "loop-argument" ? reads : [],
  );
}
