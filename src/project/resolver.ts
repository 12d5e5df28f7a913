import { posix } from "node:path";
import { argumentOf, literalString } from "../hcl/queries";
import { isLocalSource, OPENTOFU_REGISTRY, TERRAFORM_REGISTRY, type RemoteCall } from "../remote";
import { installedModule } from "./installed";
import type { Loader } from "./loader";
import { sourceOf, type Declaration, type Module } from "./module";
import type { ModuleRequest } from "./packages";

/** A module call, as one root reaches it. */
export interface ReachedCall {
  /** The root's directory. */
  readonly root: string;
  /** The names of the calls from the root, this one last: `eks.kms`. */
  readonly key: string;
  readonly caller: Module;
  readonly call: Declaration;
}

/** The module that a call names: a local one, else the copy that `terraform init` made, else our own. */
export function resolveCall(loader: Loader, { root, key, caller, call }: ReachedCall): Module | undefined {
  const request = requestOf(call);
  if (!request) return loader.localModule(caller, call);
  const installed = installedModule(loader, root, key, request);
  if (installed || loader.packages.whyWithheld(caller.directory, call.name)) return installed;
  return remoteModule(loader, remoteCall(loader, root, fileNaming(call), request));
}

/** Undefined for a local call, and where the source or the version is not written out. */
export function requestOf(call: Declaration): ModuleRequest | undefined {
  const source = sourceOf(call);
  const written = argumentOf(call.block, "version");
  const version = literalString(written);
  const isRemote = source !== "" && source !== "." && source !== ".." && !isLocalSource(source);
  return isRemote && (written === undefined || version !== undefined) ? { source, version } : undefined;
}

/** The file that chooses the source. Terragrunt lays a unit's files over a package, so it may not be the module's own. */
export function fileNaming({ block }: Declaration): string {
  return (argumentOf(block, "source") ?? block).range.path;
}

/** What to ask the downloader for, when the code at `path` makes this request. */
export function remoteCall(loader: Loader, root: string, path: string, request: ModuleRequest): RemoteCall {
  return {
    ...request,
    trusted: loader.packages.trustsCallsIn(path),
    defaultRegistry: registryOf(loader, root),
  };
}

/** The module in a package that this run has resolved. */
export function remoteModule(loader: Loader, call: RemoteCall): Module | undefined {
  const directory = loader.packages.resultOf(call);
  return typeof directory === "string" ? loader.module(directory) : undefined;
}

/** The host of `namespace/name/system`, which depends on the program that runs the root. */
export function registryOf(loader: Loader, root: string): string {
  return usesOpenTofu(loader, root) ? OPENTOFU_REGISTRY : TERRAFORM_REGISTRY;
}

/** True when the root's files show it. */
export function usesOpenTofu(loader: Loader, root: string): boolean {
  return (
    locksFrom(OPENTOFU_REGISTRY, loader, root) || loader.configFiles(root).some((path) => /\.tofu(\.json)?$/.test(path))
  );
}

/** True when the root's lock file shows it. Most roots show neither program. */
export function usesTerraform(loader: Loader, root: string): boolean {
  return locksFrom(TERRAFORM_REGISTRY, loader, root);
}

function locksFrom(registry: string, { tree }: Loader, root: string): boolean {
  return tree.read(posix.join(root, ".terraform.lock.hcl"))?.includes(`"${registry}/`) === true;
}
