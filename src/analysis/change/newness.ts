import { reachable } from "../../base/collections";
import type { Cell, Run } from "../../eval";
import { SEVERITY_RANK } from "../../report/finding";
import { failuresOf, type TargetDiagnostic } from "../check/diagnostics";
import type { Baseline } from "./baseline";

/** New if the base lacks it, had it milder or latent, or planned with it in fewer places. */
export function isNew(diagnostic: TargetDiagnostic, baseline: Baseline): boolean {
  const earlier = baseline
    .sameAtBase(diagnostic)
    .filter(({ severity }) => SEVERITY_RANK[severity] >= SEVERITY_RANK[diagnostic.severity]);
  if (earlier.length === 0 || !diagnostic.of.deployment) return earlier.length === 0;
  // The base is deployed, so values on which it fails are not the deployed ones.
  if (earlier.some((old) => failuresOf(old).length > 0)) return false;
  if (diagnostic.severity === "error" && failuresOf(diagnostic).length > 0) return true;
  // Otherwise it is new only for an instance or key that it did not strike then.
  const known = new Set(earlier.flatMap(({ occurrences = [] }) => occurrences));
  return diagnostic.occurrences?.some((occurrence) => !known.has(occurrence)) ?? false;
}

/** True when its code is unchanged, and we could not see it at the base for another error. */
export function wasHidden(diagnostic: TargetDiagnostic, baseline: Baseline): boolean {
  const { cell, at, of } = diagnostic;
  const run = baseline.runFor(of);
  const oldText = baseline.change.base.read(baseline.oldPath(at.path));
  const code = cell.instance.run.textOf(cell.source.declaration?.block.range ?? cell.source.expr?.range ?? at);
  if (!run || !oldText?.includes(code) || baseline.sameAtBase(diagnostic).length > 0) return false;
  return liesBehindFailure(cell, run);
}

/** Whether a failure kept `run`, of another revision, from evaluating this cell. */
function liesBehindFailure(cell: Cell, run: Run): boolean {
  const { address } = cell.instance;
  const onTheWay = run.modules.filter((module) => address.path.includes(module.address));
  if (run.limit || onTheWay.some(({ module }) => module.failures.length > 0)) return true;
  const old = onTheWay.find((module) => module.address === address);
  // module "app" { for_each = local.broken } has no instance to look into.
  if (!old)
    return run.blocks.some(
      ({ address: call, loopCell }) =>
        address.path.some(({ block, key }) => block === call && key !== undefined) &&
        loopCell &&
        restsOnFailure([loopCell]),
    );
  const cells = [...old.cells.values()].filter(
    ({ source }) =>
      source.address === cell.source.address &&
      (source.kind !== "loop-argument" || cell.source.kind === "loop-argument"),
  );
  return restsOnFailure(cells.flatMap(({ reads }) => [...reads]));
}

function restsOnFailure(cells: readonly Cell[]): boolean {
  const reached = reachable(cells, ({ reads }) => reads);
  return [...reached].some(({ failed, source }) => failed && source.kind !== "resource");
}
