import { reachable } from "../../base/collections";
import { memoizedOnArgument } from "../../base/memoized";
import type { Cell, Fault, Run } from "../../eval";

/** A path that we took to be missing, if each of these faults may come of one. */
export function absentFileBehind(faults: readonly Fault[]): string | undefined {
  const paths = faults.map(({ scope: { cell } }) =>
    presumesAny(cell.instance.run)
      ? [...reachable([cell], (each: Cell) => each.reads)].find((each) => each.presumedAbsent)?.presumedAbsent
      : undefined,
  );
  return paths.includes(undefined) ? undefined : paths[0];
}

const presumesAny = memoizedOnArgument(({ modules }: Run): boolean =>
  modules.some(({ cells }) => [...cells.values()].some((cell) => cell.presumedAbsent)),
);
