import { posix } from "node:path";
import { distinct } from "../../base/collections";
import type { Range } from "../../base/range";
import type { GivenValue } from "../../project/deployment";
import type { Loader } from "../../project/loader";
import { isDownloaded } from "../../project/packages";
import { membersOf, type Value } from "../../values/value";
import { ConfigFile } from "./config-file";
import { extraArgumentsOf, type Argument } from "./extra-arguments";
import { Files, locate, type Copy } from "./files";
import { environmentVariableIn } from "./functions";
import { generatedBy, type Generated } from "./generate";
import { inputsOf } from "./inputs";
import { unseenPartOf } from "./merge";
import { isTrue, Reading, textOf, type Assumption } from "./reading";
import { sourceOf, type Source } from "./source";

/** Where a unit or a stack is, and what the stack that generates it gives it. */
export interface Site {
  /** The path of its file. For one that is generated, the repository has no file there. */
  readonly path: string;
  readonly copies: readonly Copy[];
  readonly values?: Value;
  /** The nearest `source` in the repository's own stack files that leads to it. */
  readonly namedAt?: Range;
}

/** Nobody can edit a unit or a stack that was downloaded, so what is in one is shown where it is named. */
export function inRepository(at: Range, { namedAt }: Site): Range {
  return isDownloaded(at.path) ? (namedAt ?? at) : at;
}

/** All that Terragrunt hands to Terraform. */
export interface Configuration {
  /** Undefined if the unit's own folder is the module. */
  readonly source?: Source & { readonly at: Range };
  /** The source is a stand-in for a version of it that we cannot tell. */
  readonly runsOtherVersion?: boolean;
  readonly generated: readonly Generated[];
  readonly inputs: ReadonlyMap<string, GivenValue>;
  readonly nullInputs: ReadonlyMap<string, GivenValue>;
  /** Present if there may be inputs besides those. */
  readonly otherInputs?: Value;
  readonly environment: readonly Argument[];
  readonly commandLine: readonly Argument[];
  /** The files that it includes. */
  readonly included: readonly string[];
  /** It has an include that we cannot read, which may set anything. */
  readonly lacksInclude: boolean;
  /** `exclude`, or the older `skip`, keeps it out of `run --all plan`. */
  readonly isExcluded: boolean;
}

export interface Evaluated {
  readonly site: Site;
  readonly reading: Reading;
  /** The files that each attempt read. The outcome holds for as long as they stay the same. */
  readonly views: readonly Files[];
}

export interface Unit extends Evaluated {
  /** Undefined if its file does not parse. */
  readonly configuration?: Configuration;
}

/**
 * A path such as `"../${get_env("STAGE")}.tfvars"` leads nowhere by itself. If the name of just one of the unit's
 * folders makes it lead to a file, as `prod` does in `live/prod/app`, that is taken for the variable's value.
 */
export function unitAt(site: Site, loader: Loader): Unit {
  const plain = evaluated(site, loader);
  const names = [...plain.reading.lackedByPaths].flatMap((lack) => environmentVariableIn(lack) ?? []);
  if (names.length === 0) return plain;
  const folders = distinct(posix.dirname(site.path).split("/"));
  const trials = names.map((name) => folders.map((value) => evaluated(site, loader, { name, value })));
  const known = new Set(plain.reading.files.paths);
  const fits = ({ reading: { files, assumed } }: Unit): boolean =>
    files.paths.some((path) => !known.has(path) && path.includes(assumed?.value ?? ""));
  const [chosen = plain] = trials.map((units) => units.filter(fits)).find(({ length }) => length === 1) ?? [];
  return { ...withLocalSource(chosen, plain), views: [plain, ...trials.flat()].flatMap(({ views }) => views) };
}

/** Production often runs a release of the code that other stages run from its folder. That code is its next release. */
function withLocalSource(chosen: Unit, plain: Unit): Unit {
  const [{ configuration }, source] = [chosen, plain.configuration?.source];
  if (configuration?.source?.kind !== "opaque" || source?.kind !== "local") return chosen;
  return { ...chosen, configuration: { ...configuration, source, runsOtherVersion: true } };
}

function evaluated(site: Site, loader: Loader, assumed?: Assumption): Unit {
  const directory = posix.dirname(site.path);
  const reading = new Reading(new Files(loader, site.copies), directory, assumed);
  const views = [reading.files];
  const body = reading.bodyOf(site.path);
  if (!body) return { site, reading, views };
  const file = new ConfigFile(reading, site.path, body, { values: site.values });
  const { source } = file;
  const { asText, nulls } = inputsOf(file);
  const configuration = {
    source: source && { ...sourceOf(source, directory), at: source.expr.range },
    generated: generatedBy(file),
    inputs: asText,
    nullInputs: nulls,
    otherInputs: unseenPartOf(file.inputs()),
    ...extraArgumentsOf(file),
    included: file.includes().flatMap((include) => include.file?.path ?? []),
    lacksInclude: file.mergedIncludes.some((include) => !include.file),
    isExcluded: isExcluded(file),
  };
  // Reading them now tells that a change to one reaches the unit, even before its module is in hand.
  for (const argument of configuration.commandLine) {
    const path = argument.kind === "var-file" ? locate(directory, argument.path) : undefined;
    if (path !== undefined) reading.files.read(path);
  }
  return { site, reading, views, configuration };
}

function isExcluded({ layers }: ConfigFile): boolean {
  const settings = layers.flatMap((file) => {
    const skip = file.body.attributes.get("skip");
    const excludes = file.blocks("exclude").map((block) => {
      const actions = file.argument(block, "actions");
      const hasPlan = actions && membersOf(actions).some((action) => /^(all|plan$)/.test(textOf(action) ?? ""));
      return hasPlan === true && isTrue(file.argument(block, "if"));
    });
    return skip ? [isTrue(file.evaluate(skip.value)), ...excludes] : excludes;
  });
  return settings.at(-1) ?? false;
}
