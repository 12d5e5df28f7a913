import { reachable } from "../../base/collections";
import { prose } from "../../base/prose";
import type { Expression } from "../../hcl/ast";
import { argumentOf, attributesIn, literalOf } from "../../hcl/queries";
import { childrenOf } from "../../hcl/walk";
import { bool } from "../../values/value";
import type { Cell } from "../graph/cell";
import type { VariableValues } from "../graph/module-instance";
import { declarationAt } from "../graph/references";
import type { Run } from "../graph/run";
import { keepFaults, probe } from "./probe";

/** The module with its defaults, once for each boolean input that turns off a block which other code indexes. */
export function flippingSwitches(typesRun: Run): Run[] {
  const { root } = typesRun;
  const readersBySwitch = new Map<string, Cell[]>();
  for (const reader of root.cells.values()) {
    const indexed = unguardedTargets(reader).flatMap(
      (address) => root.cells.get(`${address} count`) ?? root.cells.get(`${address} for_each`) ?? [],
    );
    if (indexed.length === 0) continue;
    const guards = switchesBehind([...reader.reads].filter((read) => !indexed.includes(read)));
    for (const name of switchesBehind(indexed).filter((candidate) => !guards.includes(candidate))) {
      readersBySwitch.set(name, [...(readersBySwitch.get(name) ?? []), reader]);
    }
  }

  return [...readersBySwitch].map(([name, readers]) => {
    const variable = root.module.variables.get(name);
    const flipped = literalOf(variable && argumentOf(variable, "default")) !== true;
    const runWith = (value: boolean): Run => {
      const inputs: VariableValues = (asked) => (asked === name ? bool(value) : undefined);
      return probe(typesRun, inputs, () => prose`${`var.${name}`} is ${String(value)}`, readers);
    };
    const run = runWith(flipped);
    const usual = new Set(run.log.fails ? runWith(!flipped).log.faults.map(({ expr }) => expr) : []);
    return keepFaults(run, ({ expr }) => !usual.has(expr));
  });
}

/** The looped blocks that a cell indexes outside `try` and `can`. */
function unguardedTargets({ source, instance }: Cell): string[] {
  const targets: string[] = [];
  const visit = (expr: Expression): void => {
    if (expr.kind === "call" && (expr.name === "try" || expr.name === "can")) return;
    const target = expr.kind === "index" ? declarationAt(expr.collection, instance.module) : undefined;
    if (target?.loop) targets.push(target.address);
    childrenOf(expr).forEach(visit);
  };
  if (source.expr) visit(source.expr);
  else if (source.declaration) attributesIn(source.declaration.block.body).forEach(({ value }) => visit(value));
  return targets;
}

/** The variables with a true or false default that these cells read, by way of locals and loop arguments. */
function switchesBehind(cells: readonly Cell[]): string[] {
  const reached = reachable(cells, ({ source, reads }) =>
    source.kind === "local" || source.kind === "loop-argument" ? reads : [],
  );
  return [...reached].flatMap(({ source, instance }) => {
    const { name = "" } = source;
    const variable = instance.caller ? undefined : source.variable;
    return typeof literalOf(variable && argumentOf(variable, "default")) === "boolean" ? [name] : [];
  });
}
