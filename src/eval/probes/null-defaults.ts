import { prose } from "../../base/prose";
import type { Expression } from "../../hcl/ast";
import { argumentOf, literalOf } from "../../hcl/queries";
import type { Cell } from "../graph/cell";
import type { Fault } from "../graph/records";
import type { Run } from "../graph/run";
import { variableSettings } from "../graph/variables";
import { keepFaults, probe } from "./probe";

/** The module with its defaults, where a loop runs over a variable whose default is null. Its callers may all set it. */
export function leavingOutNullDefaults(typesRun: Run): Run[] {
  const { root, log, blocks } = typesRun;
  const nullVariableIn = (expr: Expression): string | undefined => {
    if (expr.kind !== "attribute" || expr.object.kind !== "variable" || expr.object.name !== "var") return undefined;
    const variable = root.module.variables.get(expr.name);
    // A validation may be there to demand a value.
    const isOptional = variable?.body.blocks.length === 0 && variableSettings(variable).isNullable;
    return isOptional && literalOf(argumentOf(variable, "default")) === null ? `var.${expr.name}` : undefined;
  };

  const readers = new Set<Cell>();
  for (const fact of log.facts) {
    const collection = fact.kind === "for" ? fact.loop.collection : fact.kind === "dynamic" ? fact.expr : undefined;
    if (collection && fact.scope.cell.instance === root && nullVariableIn(collection)) readers.add(fact.scope.cell);
  }
  for (const { loopCell } of blocks)
    if (loopCell?.source.expr && nullVariableIn(loopCell.source.expr)) readers.add(loopCell);
  if (readers.size === 0) return [];

  const nameOf = ({ kind, expr }: Fault): string | undefined =>
    kind === "loop-argument" || kind === "not-iterable" ? nullVariableIn(expr) : undefined;
  const run = probe(
    typesRun,
    () => undefined,
    (fault) => prose`${nameOf(fault) ?? ""} is left at its default`,
    [...readers],
  );
  return [keepFaults(run, (fault) => nameOf(fault) !== undefined)];
}
