import { reachable } from "../../base/collections";
import { prose } from "../../base/prose";
import { calledModule, type Cell } from "../../eval";
import type { TargetDiagnostic } from "./diagnostics";

/**
 * With downloads off, a range or a branch gives the copy that the cache last saw. The module may since have gained the
 * very variable that the call sets, so an error that rests on that copy is only a warning.
 */
export function allowingNewerPackages(diagnostic: TargetDiagnostic): TargetDiagnostic {
  const { cell, severity } = diagnostic;
  const { project, blocks } = cell.instance.run;
  const { packages } = project.loader;
  if (severity !== "error" || !packages.hasStale) return diagnostic;

  const calls = blocks.filter(({ declaration }) => declaration.mode === "module");
  const staleCalls = new Set(
    calls.filter((call) => packages.isStale(calledModule(call)?.directory ?? "")).map(({ declaration }) => declaration),
  );
  const isStale = (each: Cell): boolean => {
    const { instance, source, failed } = each;
    // A call's own expression fails whatever the module holds.
    const isOwnFailure = each === cell && failed;
    return (
      packages.isStale(instance.module.directory) ||
      (!isOwnFailure && source.declaration !== undefined && staleCalls.has(source.declaration))
    );
  };
  if (![...reachable([cell], ({ reads }) => reads)].some(isStale)) return diagnostic;
  return {
    ...diagnostic,
    severity: "warning",
    detail: prose`${diagnostic.detail} That holds for the copy of the module in the cache, which may be out of date. ${"--download"} checks the current one.`,
  };
}
