import { branchesOf } from "../project/queries";
import type { Expression } from "./ast";

export const isNull = (expr: Expression): boolean => expr.kind === "literal" && expr.value === null;

/** The branches of `condition ? 1 : 0` or `condition ? [1] : []`, each with the number that it stands for. */
export function toggleOf(expr: Expression): { branch: Expression; count: string }[] | undefined {
  const branches = branchesOf(expr).map((branch) => {
    if (branch.kind === "number") return { branch, count: branch.text };
    const isFiller = branch.kind === "tuple" && branch.items.every(({ kind }) => kind === "number");
    return { branch, count: isFiller ? String(branch.items.length) : "" };
  });
  return branches.length > 1 && branches.every(({ count }) => count === "0" || count === "1") ? branches : undefined;
}
