import { reachable } from "../../base/collections";
import { lazy } from "../../base/memoized";
import type { Expression } from "../../hcl/ast";
import type { Deployment } from "../../project/deployment";
import type { Project } from "../../project/project";
import { opaque, type Value } from "../../values/value";
import { evaluate } from "../expr/expression";
import { Cell } from "./cell";
import { inputsFrom, Run } from "./run";

/**
 * Evaluates single expressions of a deployment's root, and only what they read. A value is opaque past a limit, and
 * where it comes from an untracked data file, since nothing masks what is made of it.
 */
export function evaluatorFor(project: Project, deployment: Deployment): (expr: Expression) => Value {
  const { tree, realPath } = project.loader;
  const start = lazy(() => new Run(project, "values", deployment.root, inputsFrom(project, deployment), deployment));
  const readsUntracked = ({ dataPaths = [] }: Cell): boolean =>
    dataPaths.some((path) => tree.read(path) !== undefined && tree.isUntracked?.(realPath(path)));
  return (expr) => {
    const run = start();
    const source = { kind: "argument", address: "", range: expr.range } as const;
    const cell = new Cell(run.root, source, (scope) => evaluate(expr, scope));
    if (!run.limit) run.withinLimits(() => cell.check());
    const isSecret = [...reachable([cell], ({ reads }) => reads)].some(readsUntracked);
    return (isSecret ? undefined : cell.value) ?? opaque();
  };
}
