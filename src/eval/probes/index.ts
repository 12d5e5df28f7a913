import type { Run } from "../graph/run";
import { leavingOutNullDefaults } from "./null-defaults";
import { leavingOutOptionals } from "./optionals";
import { flippingSwitches } from "./switches";

/** Runs of a module with inputs that a caller may well give. Each keeps only the faults that its inputs cause. */
export function probesAfter(typesRun: Run, isCalled: boolean): Run[] {
  if (typesRun.limit) return [];
  // A root's own values say whether its defaults are used.
  const probes = [leavingOutOptionals, flippingSwitches, ...(isCalled ? [leavingOutNullDefaults] : [])];
  return probes.flatMap((probe) => probe(typesRun)).filter((run) => !run.limit && run.log.faults.length > 0);
}
