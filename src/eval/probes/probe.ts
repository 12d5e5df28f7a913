import type { Prose } from "../../base/prose";
import { expandBlock } from "../graph/blocks";
import type { Cell } from "../graph/cell";
import { evaluateArguments } from "../graph/module-call";
import type { ModuleInstance, VariableValues } from "../graph/module-instance";
import type { Fault } from "../graph/records";
import { Run, walk } from "../graph/run";

/** Evaluates the module of a pass with types again: all of it, or only the counterparts of some of its cells. */
export function probe(
  { project, root, focus }: Pick<Run, "project" | "root" | "focus">,
  inputs: VariableValues,
  supposition: (fault: Fault) => Prose,
  cells?: readonly Cell[],
): Run {
  const run = new Run(project, "probe", root.module, inputs, undefined, supposition);
  run.focus = focus;
  return run.withinLimits(() => (cells ? cells.forEach((cell) => evaluateLike(cell, run.root)) : walk(run.root)));
}

export function keepFaults(run: Run, isCaused: (fault: Fault) => boolean): Run {
  run.log.keepFaults((fault) => !fault.latent && isCaused(fault));
  return run;
}

function evaluateLike({ source }: Cell, module: ModuleInstance): void {
  const { declaration, kind, name = "", otherBlock } = source;
  if (otherBlock) return;
  if (declaration?.mode === "module") evaluateArguments(expandBlock(module, declaration));
  else if (declaration) module.resource(declaration).check();
  else (kind === "local" ? module.local(name) : module.output(name))?.evaluate();
}
