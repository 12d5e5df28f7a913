import type { Body, ParseFailure } from "../ast";
import { parseJsonConfig, parseJsonTerragrunt, parseJsonVariables } from "./json";
import { parseConfig } from "./parse";

export type Syntax = "hcl" | "json-config" | "json-variables" | "json-terragrunt";

export const PARSERS: Readonly<Record<Syntax, (path: string, text: string) => Body | ParseFailure>> = {
  hcl: parseConfig,
  "json-config": parseJsonConfig,
  "json-variables": parseJsonVariables,
  "json-terragrunt": parseJsonTerragrunt,
};

export function syntaxNamedBy(name: string): Syntax {
  if (/\.(tf|tofu)\.json$/.test(name)) return "json-config";
  if (name.endsWith(".hcl.json")) return "json-terragrunt";
  return name.endsWith(".json") ? "json-variables" : "hcl";
}

export function isConfigFile(path: string): boolean {
  return /(^|\/)[^./][^/]*\.(tf|tofu)(\.json)?$/.test(path);
}

/** Terragrunt may include a file of any name, so this is all HCL that is not Terraform's own. */
export function isTerragruntSyntax(name: string): boolean {
  return /(?<!\.(?:tftest|tofutest|tfmock|lock))\.hcl(\.json)?$/.test(name);
}
