import { prose } from "../../base/prose";
import type { Environment } from "../../deployments/var-files";
import type { Baseline } from "./baseline";
import { isAboutUnknowns, siteOf, type Sighting } from "../check/diagnostics";

const HOLDS_NO_STATE = /(^|\/)_?(examples?|templates?|tests?|fixtures)(\/|$)/;

/** A deployment with unknown keys can only have been applied in stages, so its team can apply the next one so too. */
export function allowingStagedApplies(sightings: readonly Sighting[], baseline: Baseline | undefined): Sighting[] {
  const precedents = new Map<string, Environment | undefined>();
  return sightings.map((sighting) => {
    const { rule, severity, detail } = sighting;
    if (!baseline || severity !== "error" || !isAboutUnknowns(rule)) return sighting;
    if (baseline.sameAtBase(sighting).length > 0) return sighting;
    const key = codeOf(sighting);
    if (!precedents.has(key)) precedents.set(key, precedentFor(sighting, baseline));
    const other = precedents.get(key);
    if (!other) return sighting;
    return {
      ...sighting,
      severity: "warning",
      detail: prose`${detail} ${other.name} already has this, so it is probably applied in stages.`,
    };
  });
}

/** A deployment that has the same finding at the base, in the same module or in a copy of its code. */
function precedentFor(sighting: Sighting, baseline: Baseline): Environment | undefined {
  const { outline, workspace } = baseline.revision;
  const text = sighting.cell.module.run.textOf(sighting.at);
  const holders = outline.modules.filter((directory) =>
    workspace.configFiles(directory).some((path) => workspace.tree.read(path)?.includes(text)),
  );
  // Keys that are unknown in every plan are an error at the base too, and no staging helps.
  const isSame = (old: Sighting): boolean => old.severity !== "error" && codeOf(old) === codeOf(sighting);
  for (const directory of outline.leadingTo(holders)) {
    if (HOLDS_NO_STATE.test(directory)) continue;
    const found = baseline.revision
      .subjectsIn([directory])
      .find((old) => old.environment && baseline.sightingsOf(old).some(isSame));
    if (found) return found.environment;
  }
  return undefined;
}

function codeOf(sighting: Sighting): string {
  const { source, module } = sighting.cell;
  return `${siteOf(sighting)} ${module.run.textOf(source.expr?.range ?? sighting.at)}`;
}
