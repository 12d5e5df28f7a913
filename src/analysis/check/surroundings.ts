import { distinct } from "../../base/collections";
import { Layout } from "../../project/project";
import type { Module } from "../../project/module";
import type { Outline } from "../../project/module-graph";
import type { Revision } from "./revision";
import type { Sighting } from "./diagnostics";

/**
 * The rest of the repository, if it bears on these findings: it may call a module that looked like a root, link to its
 * files, or hold its values. Reading it all is slow, so that is done only when a finding is at stake.
 */
export function surroundingsOf(head: Revision, sightings: readonly Sighting[]): Outline | undefined {
  const modules = distinct(
    sightings
      .filter(({ severity }) => severity !== "notice")
      .flatMap(({ of, cell }) => [of.module, cell.module.module]),
  );
  const around = modules.length > 0 ? head.whole()?.outline : undefined;
  if (!around) return undefined;
  const wider = new Layout(head.workspace, head.outline, around);
  return modules.some((module) => standing(module, wider) !== standing(module, head.layout)) ? around : undefined;
}

function standing(module: Module, layout: Layout): string {
  return JSON.stringify([
    layout.isPartial(module),
    layout.setByCallers(module).length,
    layout.varFilesUnder(undefined).length,
  ]);
}
