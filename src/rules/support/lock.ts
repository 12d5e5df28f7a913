import { prose, type Prose } from "../../base/prose";
import { allowedSchemas, nestedSchema, schemaOf, type Fault, type ModuleInstance } from "../../eval";
import type { Declaration } from "../../project/module";
import { lockedProviders, providerSource } from "../../project/providers";
import { compareVersions } from "../../project/versions";
import type { BlockSchema } from "../../providers";
import { convert } from "../../values/convert";

/** The release in the root's lock file, against the one that our schema is of. A team's own schemas are of theirs. */
export function lockOf(declaration: Declaration, instance: ModuleInstance): "none" | "older" | "same" | "newer" {
  const found = schemaOf(instance, declaration);
  if (!found) return "none";
  if (found.version === undefined) return "same";
  const { project, deployment, root } = instance.run;
  const source = providerSource(instance.module, declaration);
  const locked = lockedProviders(project.loader, (deployment ?? root.module).directory).find(
    (each) => each.source === source,
  );
  if (!locked?.constraint) return "none";
  const order = compareVersions(locked.constraint, found.version);
  return order < 0 ? "older" : order > 0 ? "newer" : "same";
}

/** Why the release of the provider that is run may take a value that our schema refuses, as a clause. */
export function releaseThatMayTake({ value, use, scope }: Fault<"wrong-type">): Prose | undefined {
  const { instance, source } = scope.cell;
  const { declaration } = source;
  if (use !== "argument" || !declaration || !schemaOf(instance, declaration)) return undefined;
  const lock = lockOf(declaration, instance);
  if (lock === "newer") return prose`the locked version of the provider, which is newer than tfloop, takes that`;
  const path = scope.argument.split(".");
  const other = (lock === "none" ? allowedSchemas(instance, declaration) : []).find(({ schema }) => {
    const type = path
      .slice(0, -1)
      .reduce<BlockSchema | undefined>(nestedSchema, schema)
      ?.attributes.get(path.at(-1) ?? "")?.type;
    return type !== undefined && convert(value, type).kind !== "mismatch";
  });
  return other?.version
    ? prose`you run a version of the provider that takes it, such as ${[other.version]}`
    : undefined;
}
