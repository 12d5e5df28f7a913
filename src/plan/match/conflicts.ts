import type { Move } from "../../addresses/move";
import { groupBy } from "../../base/collections";
import type { BlockChange } from "../change";

/** Two old blocks may each look just like the same new instance. */
export function withoutConflicts(changes: readonly BlockChange[]): BlockChange[] {
  const claims = groupBy(
    changes.flatMap(({ needed, renaming }) => [...needed, ...(renaming ? [renaming] : [])]),
    ({ to }) => to,
  );
  const isContested = ({ to }: Move): boolean => new Set(claims.get(to)?.map(({ from }) => from)).size > 1;
  return changes.map((change) => {
    const contested = change.needed.filter(isContested).map(({ instance }) => instance);
    return {
      ...change,
      needed: change.needed.filter((move) => !isContested(move)),
      renaming:
        change.renaming && contested.length === 0 && !isContested(change.renaming) ? change.renaming : undefined,
      ambiguous: [...change.ambiguous, ...contested],
    };
  });
}
