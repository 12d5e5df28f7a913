import { memoizedWeakly } from "../../base/memoized";
import type { Expression } from "../../hcl/ast";
import { argumentOf } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import type { Declaration, Module } from "../../project/module";
import { expandBlock } from "./blocks";
import { calledModule } from "./module-call";
import type { ModuleInstance } from "./module-instance";
import { declarationAt } from "./references";
import { isSensitive } from "./variables";

/** Most outputs only pass a value on. They cannot fail, so they are evaluated only if something reads them. */
export function checkOutputs(instance: ModuleInstance): void {
  const { run, caller, module } = instance;
  // Those of a root must hold nothing sensitive, unless they say so.
  const exports = run.plansRoot && !caller && !run.deployment?.test;
  for (const { name, isGuarded, isMarked, passesOn } of outputsIn(module)) {
    if (!run.covers(instance, `output.${name}`)) continue;
    // Wrong names are not hidden by `try`, and the pass with types finds them once for all instances.
    const mayFail = passesOn ? lacksOutput(passesOn, instance) : !isGuarded || run.checksDeadCode;
    if (mayFail || (exports && !isMarked)) instance.output(name)?.check();
  }
}

/** `module.net.id`, where the call has no loop. */
interface PassedOn {
  readonly call: Declaration;
  readonly output: string;
}

const outputsIn = memoizedWeakly((module: Module) =>
  [...module.outputs].flatMap(([name, block]) => {
    const value = argumentOf(block, "value");
    return value
      ? [{ name, isGuarded: hasFallback(value), isMarked: isSensitive(block), passesOn: passedOn(value, module) }]
      : [];
  }),
);

function passedOn(expr: Expression, module: Module): PassedOn | undefined {
  if (expr.kind !== "attribute") return undefined;
  const call = declarationAt(expr.object, module);
  return call?.mode === "module" && !call.loop ? { call, output: expr.name } : undefined;
}

function lacksOutput({ call, output }: PassedOn, instance: ModuleInstance): boolean {
  return calledModule(expandBlock(instance, call))?.outputs.has(output) === false;
}

/** A loop inside would make rules look at what feeds it, even though it cannot fail. */
function hasFallback(expr: Expression): boolean {
  const endsInLiteral = expr.kind === "call" && expr.name === "try" && expr.args.at(-1)?.kind === "literal";
  return endsInLiteral && !descendants(expr).some(({ kind }) => kind === "for" || kind === "template-for");
}
