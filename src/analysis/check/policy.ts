import { SEVERITY_RANK, type Severity } from "../../report/finding";
import { RULES } from "../../rules";
import { NO_CONFIG, type Config } from "../../settings/config";
import type { TargetDiagnostic } from "./diagnostics";
import { Ignores } from "./ignores";
import type { Revision } from "./revision";

/** The rules whose level the configuration may set. */
export const RULE_IDS: readonly string[] = [...RULES.map(({ id }) => id), "unchecked"];

/** What the configuration and the ignore comments make of a revision's findings. */
export class Policy {
  readonly ignores: Ignores;
  private readonly config: Config;

  constructor({ loader, settings }: Revision) {
    this.ignores = new Ignores(loader);
    this.config = settings.config ?? NO_CONFIG;
  }

  reports(path: string): boolean {
    return !this.config.excludes(path);
  }

  /** What the configuration sets a rule to, if anything. */
  levelOf(rule: string): Severity | "off" | undefined {
    return this.config.rules.get(rule);
  }

  apply(diagnostics: readonly TargetDiagnostic[]): TargetDiagnostic[] {
    return diagnostics.flatMap((diagnostic) => {
      const wanted = this.levelOf(diagnostic.rule.id) ?? diagnostic.severity;
      if (wanted === "off" || !this.reports(diagnostic.at.path) || this.ignores.covers(diagnostic)) return [];
      // A notice is where a rule is unsure, and raising the rule does not make it sure.
      const isRaisedNotice = diagnostic.severity === "notice" && SEVERITY_RANK[wanted] > SEVERITY_RANK.notice;
      return [isRaisedNotice || wanted === diagnostic.severity ? diagnostic : { ...diagnostic, severity: wanted }];
    });
  }
}
