import { memoizedWeakly } from "../../base/memoized";
import type { Expression } from "../../hcl/ast";
import { argumentOf } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import type { Module } from "../../project/module";
import type { ModuleInstance } from "./module-instance";
import { declarationAt } from "./references";

/** Most outputs only pass a value on. They cannot fail, so they are evaluated only if something reads them. */
export function checkOutputs(instance: ModuleInstance): void {
  for (const { name, isGuarded } of fallibleOutputs(instance.module)) {
    if (instance.run.focus?.(instance, `output.${name}`) === false) continue;
    // Wrong names are not hidden by `try`, and the pass with types finds them once for all instances.
    if (!isGuarded || instance.run.checksDeadCode) instance.output(name)?.check();
  }
}

const fallibleOutputs = memoizedWeakly((module: Module): { name: string; isGuarded: boolean }[] =>
  [...module.outputs].flatMap(([name, block]) => {
    const value = argumentOf(block, "value");
    return !value || isOutputOfPlainCall(value, module) ? [] : [{ name, isGuarded: hasFallback(value) }];
  }),
);

function isOutputOfPlainCall(expr: Expression, module: Module): boolean {
  const call = expr.kind === "attribute" ? declarationAt(expr.object, module) : undefined;
  return call?.mode === "module" && call.loop === undefined;
}

/** A loop inside would make rules look at what feeds it, even though it cannot fail. */
function hasFallback(expr: Expression): boolean {
  const endsInLiteral = expr.kind === "call" && expr.name === "try" && expr.args.at(-1)?.kind === "literal";
  return endsInLiteral && !descendants(expr).some(({ kind }) => kind === "for" || kind === "template-for");
}
