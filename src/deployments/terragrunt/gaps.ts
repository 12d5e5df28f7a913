import { prose, type Prose } from "../../base/prose";
import type { Range } from "../../base/range";
import { REMOTE_ROOT, type Gap } from "../../project/deployment";
import type { Loader } from "../../project/loader";
import { withoutCredentials } from "../../report/credentials";
import { filesReadBy, remoteCallOf } from "./deployment";
import type { Source } from "./source";
import type { Stack } from "./stack";
import type { Survey } from "./survey";
import type { Unit } from "./unit";

/** The units and stacks that we cannot check, or only in part. */
export function gapsIn({ units, stacks, unseen }: Survey, loader: Loader, isChecked: (unit: Unit) => boolean): Gap[] {
  return [
    ...stacks.flatMap(({ stack, stacks: above }) => faultsOf(stack, above, true)),
    ...unseen.map(({ member: { directory, source }, stacks: above }) => lackOf(source, directory, filesReadBy(above))),
    ...units.flatMap(({ unit, stacks: above }) => {
      const [{ directory }, hasDeployment] = [unit.reading, isChecked(unit)];
      const faults = faultsOf(unit, above, hasDeployment);
      if (hasDeployment || faults.length > 0) return faults;
      const source = unit.configuration?.source ?? { kind: "local", directory, isInferred: false, at: startOf(unit) };
      const call = remoteCallOf(unit, loader);
      const result = call && loader.packages.resultOf(call);
      const gap = lackOf(source, directory, filesReadBy([...above, unit]));
      if (typeof result === "object") return [{ ...gap, reason: prose`${gap.reason}, and ${[result.message]}` }];
      const isOneSided = loader.packages.whyWithheld(directory, REMOTE_ROOT) !== undefined;
      return [isOneSided ? { ...gap, reason: prose`the source that it has at the base could not be downloaded` } : gap];
    }),
  ];
}

const startOf = ({ site, reading }: Unit | Stack): Range => ({
  path: reading.files.stored(site.path),
  start: 0,
  end: 0,
});

function faultsOf(evaluated: Unit | Stack, above: readonly Stack[], isPartial: boolean): Gap[] {
  const { directory, problems, unparsed } = evaluated.reading;
  if (problems.length + unparsed.length === 0) return [];
  const gap = { directory, isPartial, files: filesReadBy([...above, evaluated]) };
  return [
    ...unparsed.map((at): Gap => ({ ...gap, cause: "syntax", at, reason: prose`${at.path} does not parse` })),
    ...problems.map(({ at, reason, isCertain }): Gap => ({
      ...gap,
      cause: isCertain ? "failure" : "fault",
      at,
      reason,
    })),
  ];
}

function lackOf(source: Source & { readonly at: Range }, directory: string, files: readonly string[]): Gap {
  return {
    directory,
    cause: source.kind === "local" ? "fault" : "source",
    at: source.at,
    reason: whyUnseen(source),
    isPartial: false,
    files,
  };
}

function whyUnseen(source: Source): Prose {
  switch (source.kind) {
    case "remote":
      return prose`its source, ${withoutCredentials(source.address)}, is not in the repository`;
    case "outside":
      return prose`its source lies outside the repository`;
    case "local":
      return prose`${source.directory} holds no code that it could run`;
    case "opaque":
      return source.because ? prose`its source depends on ${source.because}` : prose`tfloop cannot tell its source`;
  }
}
