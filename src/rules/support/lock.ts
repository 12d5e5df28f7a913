import { schemaOf, type ModuleInstance } from "../../eval";
import type { Declaration } from "../../project/module";
import { lockedProviders, providerSource } from "../../project/providers";
import { compareVersions } from "../../project/versions";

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
