import { prose, type Prose } from "../../base/prose";
import type { Range } from "../../base/range";
import { REMOTE_ROOT, type Gap } from "../../project/deployment";
import type { Loader } from "../../project/loader";
import { isDownloaded } from "../../project/packages";
import { redactSource } from "../../remote";
import { filesReadBy } from "./deployment";
import type { Source } from "./source";
import type { Stack } from "./stack";
import type { Survey } from "./survey";
import { inRepository, type Unit } from "./unit";

/** The units and stacks that we cannot check, or only in part. */
export function gapsIn({ units, stacks, unseen }: Survey, loader: Loader, isChecked: (unit: Unit) => boolean): Gap[] {
  const lackOf = (source: Source, at: Range, directory: string, evaluated: readonly (Stack | Unit)[]): Gap => ({
    directory,
    // With no source and no code, it may be a parent that nothing includes yet.
    cause: source.kind === "local" && source.directory !== directory ? "fault" : "source",
    at,
    ...whyUnseen(source, directory, loader),
    isPartial: false,
    files: filesReadBy(evaluated),
  });
  return [
    ...stacks.flatMap(({ stack, stacks: above }) => faultsOf(stack, above, true)),
    ...unseen.map(({ member: { directory, source }, stacks: above }) => lackOf(source, source.at, directory, above)),
    ...units.flatMap(({ unit, stacks: above }) => {
      const [{ directory }, hasDeployment] = [unit.reading, isChecked(unit)];
      const faults = faultsOf(unit, above, hasDeployment);
      if (hasDeployment || faults.length > 0) return faults;
      const source = unit.configuration?.source ?? { kind: "local", directory, isInferred: false, at: startOf(unit) };
      return [lackOf(source, inRepository(source.at, unit.site), directory, [...above, unit])];
    }),
  ];
}

const startOf = ({ site, reading }: Unit | Stack): Range => ({
  path: reading.files.stored(site.path),
  start: 0,
  end: 0,
});

function faultsOf(evaluated: Unit | Stack, above: readonly Stack[], isPartial: boolean): Gap[] {
  const { reading, site } = evaluated;
  const { directory, problems, unparsed } = reading;
  if (problems.length + unparsed.length === 0) return [];
  const gap = { directory, isPartial, files: filesReadBy([...above, evaluated]) };
  const mayQuoteSecrets = gap.files.some((path) => reading.files.isUntracked(path));
  return [
    ...unparsed.map((at): Gap => ({
      ...gap,
      cause: isDownloaded(at.path) ? "source" : "syntax",
      at: inRepository(at, site),
      reason: isDownloaded(at.path) ? prose`a file of the source does not parse` : prose`${at.path} does not parse`,
    })),
    ...problems.map(({ at, reason, unquoted = reason, isCertain }): Gap => ({
      ...gap,
      cause: isCertain ? "failure" : "fault",
      at: inRepository(at, site),
      reason: prose`${isDownloaded(at.path) ? prose`in the source, ` : []}${mayQuoteSecrets ? unquoted : reason}`,
    })),
  ];
}

function whyUnseen(source: Source, directory: string, { packages }: Loader): Pick<Gap, "reason" | "remote"> {
  switch (source.kind) {
    case "remote": {
      const because = (cause: string, reason: Prose): Pick<Gap, "reason" | "remote"> => ({
        reason,
        remote: { source: redactSource(source.call.source), cause },
      });
      const result = packages.resultOf(source.call);
      if (result === undefined) return because("not-cached", prose`it has not been downloaded`);
      if (typeof result === "object") return because(result.cause, [result.message]);
      return packages.whyWithheld(directory, REMOTE_ROOT)
        ? because("one-sided", prose`the source at the base could not be downloaded`)
        : because("not-found", prose`it holds no code to run`);
    }
    case "outside":
      return { reason: prose`the source lies outside the repository` };
    case "local":
      return { reason: prose`${source.directory} holds no code to run` };
    case "opaque":
      return {
        reason: source.because ? prose`the source depends on ${source.because}` : prose`tfloop cannot tell the source`,
      };
  }
}
