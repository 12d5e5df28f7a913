import { posix } from "node:path";
import { memoized, memoizedWeakly } from "../base/memoized";
import type { Block, Expression } from "../hcl/ast";
import { argumentOf, blocksOfType, literalString, stringField } from "../hcl/queries";
import { withoutRegistry } from "../providers";
import type { Loader } from "./loader";
import type { Declaration, Module } from "./module";

/** A version constraint, or the version that a lock file chose. */
export interface Requirement {
  readonly source: string;
  readonly constraint: string;
}

const BUILT_IN = "terraform.io/builtin/terraform";

/** The source, such as `hashicorp/aws`, of the provider that serves a resource. */
export function providerSource(module: Module, { type, block }: Declaration): string {
  let reference = argumentOf(block, "provider");
  if (reference?.kind === "index") reference = reference.collection;
  if (reference?.kind === "attribute") reference = reference.object;
  const name = reference?.kind === "variable" ? reference.name : (literalString(reference) ?? type).split(/[._]/)[0];
  return sourceNamed(module, name ?? "");
}

export function providerRequirements(module: Module): Requirement[] {
  const declared = [...requiredProviders(module)].map(([name, entry]) => ({
    source: sourceNamed(module, name),
    constraint: literalString(entry) ?? stringField(entry, "version") ?? "",
  }));
  return [...declared, ...versionsIn(module.otherBlocks, (name) => sourceNamed(module, name))];
}

/** Terraform reads the lock file of the root alone. One in a called module is left over from running there. */
export function lockedProviders(loader: Loader, root: string): Requirement[] {
  const lockFile = loader.parse(posix.join(root, ".terraform.lock.hcl"));
  return versionsIn(lockFile?.kind === "body" ? lockFile.blocks : [], withoutRegistry);
}

function versionsIn(blocks: readonly Block[], sourceOfLabel: (label: string) => string): Requirement[] {
  return blocksOfType(blocks, "provider").map((block) => ({
    source: sourceOfLabel(block.labels[0] ?? ""),
    constraint: literalString(argumentOf(block, "version")) ?? "",
  }));
}

/** Every `required_version` of the module, as one constraint. */
export function requiredVersion(module: Module): string {
  return blocksOfType(module.otherBlocks, "terraform")
    .flatMap((block) => literalString(argumentOf(block, "required_version")) ?? [])
    .join(",");
}

function sourceNamed(module: Module, name: string): string {
  return sourcesIn(module)(name);
}

const sourcesIn = memoizedWeakly((module: Module) =>
  memoized((name: string): string => {
    const source = stringField(requiredProviders(module).get(name), "source");
    if (source !== undefined) return withoutRegistry(source.includes("/") ? source : `hashicorp/${source}`);
    return name === "terraform" ? BUILT_IN : `hashicorp/${name}`;
  }),
);

const requiredProviders = memoizedWeakly((module: Module): Map<string, Expression> => {
  const blocks = blocksOfType(module.otherBlocks, "terraform").flatMap(({ body }) =>
    blocksOfType(body.blocks, "required_providers"),
  );
  return new Map(blocks.flatMap(({ body }) => [...body.attributes].map(([name, { value }]) => [name, value] as const)));
});
