import { distinct } from "../../base/collections";
import type { Module } from "../../project/module";
import type { ModuleGraph } from "../../project/module-graph";
import { Project } from "../../project/project";
import type { TargetDiagnostic } from "./diagnostics";
import type { Revision } from "./revision";

/**
 * The rest of the repository, if it bears on these findings: it may call a module that looked like a root, or link to
 * its files. Reading it all is slow, so that is done only when a finding is at stake.
 */
export function surroundingsOf(head: Revision, diagnostics: readonly TargetDiagnostic[]): ModuleGraph | undefined {
  const modules = distinct(
    diagnostics
      .filter(({ severity }) => severity !== "notice")
      .flatMap(({ of, cell }) => [of.module, cell.instance.module]),
  );
  const around = modules.length > 0 ? head.whole()?.graph : undefined;
  if (!around) return undefined;
  const wider = new Project(head.loader, head.graph, around);
  return modules.some((module) => standing(module, wider) !== standing(module, head.project)) ? around : undefined;
}

function standing(module: Module, project: Project): string {
  return JSON.stringify([project.isPartial(module), project.hasTerragrunt, project.setByCallers(module).length]);
}
