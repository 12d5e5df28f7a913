import { reachable } from "../base/collections";
import type { Expression } from "../hcl/ast";
import { descendants, freeVariables } from "../hcl/walk";
import { localAt } from "../project/loop-queries";
import type { Module } from "../project/module";

/** True if the expression has the same value for every input: it reads no file, and nothing but locals that are so too. */
export function isConstant(expr: Expression, module: Module): boolean {
  const localsIn = (each: Expression): Expression[] => descendants(each).flatMap((node) => localAt(node, module) ?? []);
  return [...reachable([expr], localsIn)].every(
    (each) =>
      freeVariables(each).length === localsIn(each).length &&
      !descendants(each).some((node) => node.kind === "call" && node.name.includes("file")),
  );
}
