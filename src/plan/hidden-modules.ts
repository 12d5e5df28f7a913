import { calledModule, type Run } from "../eval";
import type { Module } from "../project/module";
import { hasUnseenInstances } from "./change";
import { movesOf } from "./moves";

/**
 * The modules that are deployed behind a call whose keys we lack. Only their passes with types can show a change of
 * their instances. A call is left out when its root already moves something inside it.
 */
export function hiddenModulesOf(run: Run): Module[] {
  return run.blocks
    .filter(
      (block) =>
        block.declaration.mode === "module" && block.expansion.outcome === "undecided" && hasUnseenInstances(block),
    )
    .filter((call) => !movesOf(run).moves.some(({ to }) => to.isInside(call.address)))
    .flatMap((call) => calledModule(call) ?? [])
    .flatMap(run.project.closure);
}
