import { posix } from "node:path";
import { prose } from "../../base/prose";
import type { Range } from "../../base/range";
import { pathWithin } from "../../files/paths";
import { argumentOf } from "../../hcl/queries";
import type { Loader } from "../../project/loader";
import { ConfigFile } from "./config-file";
import { Files } from "./files";
import { throughJson } from "./inputs";
import { isTrue, Reading, textOf } from "./reading";
import { sourceOf, type Source } from "./source";
import { inRepository, type Evaluated, type Site } from "./unit";

export const UNIT_FILES = ["terragrunt.hcl", "terragrunt.hcl.json"];
export const STACK_FILE = "terragrunt.stack.hcl";
export const GENERATED_FOLDER = ".terragrunt-stack";

/** A `unit` or `stack` block. */
export interface Member {
  readonly kind: "unit" | "stack";
  /** Where it is generated. */
  readonly directory: string;
  readonly source: Source & { readonly at: Range };
  /** Undefined if we do not have its source. */
  readonly site?: Site;
}

export interface Stack extends Evaluated {
  readonly members: readonly Member[];
}

/** What `terragrunt stack generate` would make of one stack file. */
export function stackAt(site: Site, loader: Loader): Stack {
  const from = posix.dirname(site.path);
  const reading = new Reading(new Files(loader, site.copies), from);
  const body = reading.bodyOf(site.path);
  const file = body && new ConfigFile(reading, site.path, body, { values: site.values });
  const members = (["unit", "stack"] as const).flatMap((kind) =>
    (file?.blocks(kind) ?? []).flatMap((block): Member[] => {
      if (!file) return [];
      const [expr, path] = [argumentOf(block, "source"), textOf(file.argument(block, "path"))];
      const isBeside = isTrue(file.argument(block, "no_dot_terragrunt_stack"));
      const parent = isBeside ? from : posix.join(from, GENERATED_FOLDER);
      const directory = path === undefined ? undefined : pathWithin(parent, path);
      if (!expr || directory === undefined) {
        reading.problems.push({ at: block.labelsRange, reason: prose`tfloop cannot tell where this is generated` });
        return [];
      }
      const source = { ...sourceOf({ file, expr }, from), at: inRepository(expr.range, site) };
      const { files } = reading;
      const folder =
        source.kind === "remote"
          ? files.downloaded(source.call)
          : source.kind === "local"
            ? source.directory
            : undefined;
      if (folder === undefined) return [{ kind, directory, source }];
      const name = (kind === "unit" ? UNIT_FILES : [STACK_FILE]).find(
        (each) => files.read(posix.join(folder, each)) !== undefined,
      );
      if (name === undefined) return [{ kind, directory, source }];
      const values = file.argument(block, "values");
      const copies = [{ at: directory, of: files.stored(folder) }, ...site.copies];
      const member = {
        path: posix.join(directory, name),
        copies,
        values: values && throughJson(values),
        namedAt: source.at,
      };
      return [{ kind, directory, source, site: member }];
    }),
  );
  return { site, reading, views: [reading.files], members };
}
