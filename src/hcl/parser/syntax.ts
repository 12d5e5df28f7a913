import type { Body, ParseFailure } from "../ast";
import { parseJsonConfig, parseJsonVariables } from "./json";
import { parseConfig } from "./parse";

export type Syntax = "hcl" | "json-config" | "json-variables";

export const PARSERS: Readonly<Record<Syntax, (path: string, text: string) => Body | ParseFailure>> = {
  hcl: parseConfig,
  "json-config": parseJsonConfig,
  "json-variables": parseJsonVariables,
};

export function syntaxNamedBy(name: string): Syntax {
  if (/\.(tf|tofu)\.json$/.test(name)) return "json-config";
  return name.endsWith(".json") ? "json-variables" : "hcl";
}

export function isConfigFile(path: string): boolean {
  return /(^|\/)[^./][^/]*\.(tf|tofu)(\.json)?$/.test(path);
}
