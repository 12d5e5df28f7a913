import { analyze } from "../../src/analysis";
import { memoryTree } from "../../src/files/overlay-tree";

export function reportOn(files, { base, renames = {}, ...settings }: Record<string, unknown> = {}) {
  const change = base && {
    base: memoryTree(base),
    paths: Object.keys({ ...base, ...files }).filter((path) => base[path] !== files[path]),
    renames: new Map(Object.entries(renames)),
  };
  return analyze(memoryTree(files), { paths: ["."], varFiles: [], ...settings }, change);
}

/** Each error and warning as `severity rule path:line`. */
export async function resultOf(files, options = {}) {
  const { findings } = await reportOn(files, options);
  return findings
    .filter(({ severity }) => severity !== "notice")
    .map(({ severity, rule, place }) => `${severity} ${rule} ${place.path}:${place.line}`);
}

/** Fails on line 10 for any member of `var.names` but "a". */
export const LOOKUP = `variable "names" {
  type    = set(string)
  default = []
}
locals {
  sizes = { a = 1 }
}
resource "terraform_data" "item" {
  for_each = var.names
  input    = local.sizes[each.key]
}
`;

export const call = (source, more = "") => `module "m" {\n  source = "${source}"\n  ${more}\n}\n`;
