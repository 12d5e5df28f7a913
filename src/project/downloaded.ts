import { posix } from "node:path";
import { pathWithin } from "../files/paths";
import type { Expression } from "../hcl/ast";
import { argumentOf, literalString } from "../hcl/queries";
import type { Loader } from "./loader";
import type { Declaration, Module } from "./module";
import { allowsVersion } from "./versions";

/** The copy that `terraform init` made for the call at `key` (`vpc`, `eks.kms`), if it is of this source and version. */
export function downloadedModule(loader: Loader, root: string, key: string, call: Declaration): Module | undefined {
  const manifest = loader.parse(posix.join(root, ".terraform/modules/modules.json"));
  const records = manifest?.kind === "body" ? manifest.attributes.get("Modules")?.value : undefined;
  const record = records?.kind === "tuple" ? records.items.find((item) => field(item, "Key") === key) : undefined;
  if (record === undefined) return undefined;

  const source = literalString(argumentOf(call.block, "source"));
  const recorded = field(record, "Source");
  if (recorded !== source && recorded.replace(/^registry\.(terraform\.io|opentofu\.org)\//, "") !== source)
    return undefined;
  const constraint = literalString(argumentOf(call.block, "version"));
  if (constraint !== undefined && !allowsVersion(constraint, field(record, "Version"))) return undefined;

  const directory = pathWithin(root, field(record, "Dir").replaceAll("\\", "/"));
  return directory !== undefined && isDownloaded(directory) ? loader.module(directory) : undefined;
}

export function isDownloaded(path: string): boolean {
  return /(^|\/)\.terraform\//.test(path);
}

function field(record: Expression, name: string): string {
  const item = record.kind === "object" ? record.items.find(({ key }) => literalString(key) === name) : undefined;
  return literalString(item?.value) ?? "";
}
