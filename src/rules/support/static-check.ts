import { memoizedWeakly } from "../../base/memoized";
import type { Cell, ExpandedBlock } from "../../eval";
import type { Declaration } from "../../project/module";
import type { Project } from "../../project/project";
import type { RuleContext } from "./context";
import type { Diagnostic } from "./rule";

/**
 * For a check that no value has a part in. A declaration that has passed it is passed over in every other run of its
 * revision, as long as `against` gives the same schema or called module.
 */
export function staticCheck<Against>(
  against: (block: ExpandedBlock) => Against,
  check: (block: ExpandedBlock, context: RuleContext, cell: Cell, against: Against) => Iterable<Diagnostic>,
): (block: ExpandedBlock, context: RuleContext) => readonly Diagnostic[] {
  const passedIn = memoizedWeakly<Project, Map<Declaration, Against>>(() => new Map());
  return (block, context) => {
    const { declaration } = block;
    const passed = passedIn(context.run.project);
    const now = against(block);
    const cell = passed.has(declaration) && passed.get(declaration) === now ? undefined : context.cellOf(block);
    if (!cell) return [];
    const diagnostics = [...check(block, context, cell, now)];
    if (diagnostics.length === 0) passed.set(declaration, now);
    return diagnostics;
  };
}
