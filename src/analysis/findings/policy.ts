import { SEVERITY_RANK } from "../../report/finding";
import type { Range } from "../../base/range";
import { NO_CONFIG, type Config } from "../../settings/config";
import { Ignores } from "./ignores";
import type { Revision } from "../check/revision";
import type { Sighting } from "../check/diagnostics";

/** What the configuration and the ignore comments make of a revision's findings. */
export class Policy {
  readonly ignores: Ignores;
  private readonly config: Config;

  constructor({ workspace, settings }: Revision) {
    this.ignores = new Ignores(workspace);
    this.config = settings.config ?? NO_CONFIG;
  }

  reports({ path }: Range): boolean {
    return !this.config.excludes(path);
  }

  apply(sightings: readonly Sighting[]): Sighting[] {
    return sightings.flatMap((sighting) => {
      const wanted = this.config.rules.get(sighting.rule) ?? sighting.severity;
      if (wanted === "off" || !this.reports(sighting.at) || this.ignores.covers(sighting)) return [];
      // A notice is where a rule is unsure, and raising the rule does not make it sure.
      const isRaisedNotice = sighting.severity === "notice" && SEVERITY_RANK[wanted] > SEVERITY_RANK.notice;
      return [isRaisedNotice || wanted === sighting.severity ? sighting : { ...sighting, severity: wanted }];
    });
  }
}
