import { reachable } from "../../base/collections";
import { memoized } from "../../base/memoized";
import type { Cell } from "./cell";
import type { Run } from "./run";

/** Terraform stops at a value that its variable's validation rejects, so what would fail with it is no further fault. */
export function dropFaultsOfRejectedValues({ log }: Run): void {
  const validated = ({ source, instance }: Cell): Cell | undefined =>
    source.argument === "validation" && source.kind === "validation" ? instance.cells.get(source.address) : undefined;
  const rejected = new Set(
    log.faults.flatMap(({ kind, scope }) => (kind === "condition" && validated(scope.cell)) || []),
  );
  if (rejected.size === 0) return;
  const restsOnRejected = memoized((cell: Cell): Cell[] =>
    [...reachable([cell], ({ reads }) => reads)].filter((each) => rejected.has(each)),
  );
  log.keepFaults(({ kind, scope: { cell } }) =>
    restsOnRejected(cell).every((variable) => kind === "condition" && variable === validated(cell)),
  );
}
