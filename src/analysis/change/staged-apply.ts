import { prose } from "../../base/prose";
import type { Deployment } from "../../project/deployment";
import { nameText } from "../../report/deployment-name";
import { siteOf, type TargetDiagnostic } from "../check/diagnostics";
import type { Baseline } from "./baseline";

/** A deployment with unknown keys can only have been applied in stages, so its team can apply the next one so too. */
export function allowingStagedApplies(
  diagnostics: readonly TargetDiagnostic[],
  baseline: Baseline | undefined,
): TargetDiagnostic[] {
  const precedents = new Map<string, Deployment | undefined>();
  return diagnostics.map((diagnostic) => {
    const { rule, severity, detail } = diagnostic;
    if (!baseline || severity !== "error" || !rule.dependsOnState) return diagnostic;
    if (baseline.sameAtBase(diagnostic).length > 0) return diagnostic;
    const key = codeOf(diagnostic);
    if (!precedents.has(key)) precedents.set(key, precedentFor(diagnostic, baseline));
    const other = precedents.get(key);
    if (!other) return diagnostic;
    return {
      ...diagnostic,
      severity: "warning",
      detail: prose`${detail} ${nameText(other.name)} already has this, so it is probably applied in stages.`,
    };
  });
}

/** A deployment that has the same finding at the base, in the same module or in a copy of its code. */
function precedentFor(diagnostic: TargetDiagnostic, baseline: Baseline): Deployment | undefined {
  const { graph, loader } = baseline.revision;
  const text = diagnostic.cell.instance.run.textOf(diagnostic.at);
  const holders = graph.modules.filter((directory) =>
    loader.configFiles(directory).some((path) => loader.tree.read(path)?.includes(text)),
  );
  // Keys that are unknown in every plan are an error at the base too, and no staging helps.
  const isSame = (old: TargetDiagnostic): boolean => old.severity !== "error" && codeOf(old) === codeOf(diagnostic);
  for (const directory of graph.leadingTo(holders)) {
    const found = baseline.revision
      .targetsIn([directory])
      .find((old) => old.deployment?.holdsState && baseline.diagnosticsOf(old).some(isSame));
    if (found) return found.deployment;
  }
  return undefined;
}

function codeOf(diagnostic: TargetDiagnostic): string {
  const { source, instance } = diagnostic.cell;
  return `${siteOf(diagnostic)} ${instance.run.textOf(source.expr?.range ?? diagnostic.at)}`;
}
