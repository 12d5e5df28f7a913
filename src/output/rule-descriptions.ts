import { RULES } from "../rules";
import type { Rule } from "../rules/support/rule";

export type RuleDescription = Pick<Rule, "usualSeverity" | "summary"> & { readonly id: string };

/** Every rule that a finding can name. The last four come from the analysis, and say that code was not checked. */
export const RULE_DESCRIPTIONS: readonly RuleDescription[] = [
  ...RULES,
  {
    id: "unchecked",
    usualSeverity: "warning",
    summary: "A changed var, data or Terragrunt file, or submodule, that nothing reads",
  },
  { id: "syntax", usualSeverity: "error", summary: "A file that does not parse" },
  { id: "limit", usualSeverity: "error", summary: "Input past what tfloop will read or evaluate" },
  { id: "internal-error", usualSeverity: "error", summary: "A module on which tfloop itself failed" },
];
