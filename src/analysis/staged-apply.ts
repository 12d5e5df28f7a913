import { prose } from "../model/prose";
import type { Baseline } from "./baseline";
import { directoryOf, siteOf, type Sighting } from "./sightings";

/** A deployment with unknown keys can only have been applied in stages, so its team can apply the next one so too. */
export function allowingStagedApplies(sightings: readonly Sighting[], baseline: Baseline | undefined): Sighting[] {
  return sightings.map((sighting) => {
    const { rule, severity, of, detail } = sighting;
    if (!baseline || severity !== "error" || !rule.startsWith("unknown-") || !of.environment) return sighting;
    if (baseline.sameAtBase(sighting).length > 0) return sighting;
    const { revision } = baseline;
    const other = revision
      .subjectsIn([...revision.outline.leadingTo([directoryOf(sighting)])])
      .find((old) => old.environment && baseline.sightingsOf(old).some((each) => siteOf(each) === siteOf(sighting)));
    if (!other?.environment) return sighting;
    return {
      ...sighting,
      severity: "warning",
      detail: prose`${detail} ${other.environment.name} already has this, so it is probably applied in stages.`,
    };
  });
}
