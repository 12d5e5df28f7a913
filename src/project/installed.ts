import { posix } from "node:path";
import { memoizedWeakly } from "../base/memoized";
import { pathWithin } from "../files/paths";
import type { Body, Expression } from "../hcl/ast";
import { stringField } from "../hcl/queries";
import { allowsModuleVersion, normalizeSource, OPENTOFU_REGISTRY, TERRAFORM_REGISTRY } from "../remote";
import type { Loader } from "./loader";
import type { Module } from "./module";
import { isDownloaded, type ModuleRequest } from "./packages";

/** What `terraform init` recorded of each call of a root, by its key: `vpc`, `eks.kms`. */
export function installedIn(loader: Loader, root: string): ReadonlyMap<string, Expression> | undefined {
  const manifest = loader.parse(posix.join(root, ".terraform/modules/modules.json"));
  return manifest?.kind === "body" ? recordsIn(manifest) : undefined;
}

const recordsIn = memoizedWeakly((manifest: Body): Map<string, Expression> => {
  const records = manifest.attributes.get("Modules")?.value;
  return new Map(records?.kind === "tuple" ? records.items.map((record) => [field(record, "Key"), record]) : []);
});

/** The copy that `terraform init` made for the call at `key`, if it is of this source and version. */
export function installedModule(loader: Loader, root: string, key: string, request: ModuleRequest): Module | undefined {
  const record = installedIn(loader, root)?.get(key);
  if (record === undefined) return undefined;

  const { source, version } = request;
  const recorded = normalizeSource(field(record, "Source"));
  if (![TERRAFORM_REGISTRY, OPENTOFU_REGISTRY].some((host) => normalizeSource(source, host) === recorded))
    return undefined;
  if (version !== undefined && !allowsModuleVersion(version, field(record, "Version"))) return undefined;

  const directory = pathWithin(root, field(record, "Dir").replaceAll("\\", "/"));
  return directory !== undefined && isDownloaded(directory) ? loader.module(directory) : undefined;
}

const field = (record: Expression, name: string): string => stringField(record, name) ?? "";
