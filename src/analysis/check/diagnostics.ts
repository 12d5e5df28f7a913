import { groupBy, type Group } from "../../base/collections";
import { lazy, memoizedOnArgument } from "../../base/memoized";
import { listOf, prose } from "../../base/prose";
import type { Fault, Run } from "../../eval";
import { isMounted, packageOf } from "../../project/packages";
import { SEVERITY_RANK } from "../../report/finding";
import { RULES } from "../../rules";
import { RuleContext } from "../../rules/support/context";
import type { Diagnostic, Rule } from "../../rules/support/rule";
import { absentFileBehind } from "./absent-files";
import { atOwnCode, concernsCaller } from "./package-faults";
import { blanksBehind, placeholdersBehind } from "./placeholders";
import type { Target } from "./revision";
import { allowingNewerPackages } from "./stale-packages";

/** A diagnostic, with the rule and the evaluation that gave it. */
export interface TargetDiagnostic extends Diagnostic {
  readonly rule: Rule;
  readonly of: Target;
  /** The diagnostics that it stands for, in every target, if it is several parts joined. */
  readonly parts?: readonly TargetDiagnostic[];
}

function appliesTo({ checksProbes, dependsOnState, reportsDestruction }: Rule, { pass, deployment }: Run): boolean {
  if (pass === "probe") return checksProbes === true;
  const test = deployment?.test;
  return !test || !(reportsDestruction === true || (dependsOnState && test.hasComputedValues));
}

function diagnosticsIn(context: RuleContext, target: Target): TargetDiagnostic[] {
  const { run } = context;
  if (run.limit) return [];
  const rules = RULES.filter((rule) => appliesTo(rule, run));
  return rules
    .flatMap((rule) =>
      [...(rule.check?.(context) ?? []), ...(rule.explain?.(context.faults(rule), context) ?? [])].map(
        (diagnostic): TargetDiagnostic => ({
          ...diagnostic,
          fixes: diagnostic.fixes && lazy(diagnostic.fixes),
          rule,
          of: target,
        }),
      ),
    )
    .filter((diagnostic) => concernsCaller(diagnostic, () => context.base !== undefined))
    .flatMap((diagnostic) => allowingPlaceholders(diagnostic, context) ?? [])
    .map(allowingBlanks)
    .flatMap((diagnostic) => atOwnCode(allowingNewerPackages(allowingGeneratedFiles(softened(diagnostic, run)))) ?? []);
}

export function diagnosticsInRuns(
  [run, ...probes]: readonly [Run, ...Run[]],
  target: Target,
  base?: () => Run | undefined,
  isDeployed?: boolean,
): { context: RuleContext; diagnostics: TargetDiagnostic[] } {
  const context = new RuleContext(run, base, isDeployed);
  const diagnostics = [context, ...probes.map((probe) => new RuleContext(probe))].flatMap((each) =>
    diagnosticsIn(each, target),
  );
  return { context, diagnostics };
}

/** The failures behind a diagnostic that stop the plan of its run. None if it is latent, or about code that plans. */
export function failuresOf({ cell, rule, argument }: TargetDiagnostic): readonly Fault[] {
  if (rule.dependsOnState || !cell.failed) return [];
  return failuresByArgument(cell.instance.run).get(argumentKey(cell, argument)) ?? [];
}

const failuresByArgument = memoizedOnArgument(({ log }: Run) =>
  groupBy(
    log.faults.filter(({ latent }) => !latent),
    ({ scope }) => argumentKey(scope.cell, scope.argument),
  ),
);

function argumentKey({ instance, source }: TargetDiagnostic["cell"], argument: string): string {
  return `${instance.module.directory} ${source.address} ${argument}`;
}

function allowingPlaceholders(diagnostic: TargetDiagnostic, context: RuleContext): TargetDiagnostic | undefined {
  const { deployment } = context.run;
  const names =
    deployment && diagnostic.severity === "error" ? placeholdersBehind(failuresOf(diagnostic), () => context.base) : [];
  if (names.length === 0) return diagnostic;
  if (names.every((name) => deployment?.setInSomeDeployment?.has(name))) return undefined;
  const variables = listOf(names.map((name) => `var.${name}`));
  return {
    ...diagnostic,
    severity: "warning",
    detail: prose`${diagnostic.detail} That holds only with the empty default of ${variables}, which looks like a placeholder.`,
  };
}

function allowingBlanks(diagnostic: TargetDiagnostic): TargetDiagnostic {
  const names = diagnostic.severity === "error" ? blanksBehind(failuresOf(diagnostic)) : [];
  if (names.length === 0) return diagnostic;
  const variables = listOf(names.map((name) => `var.${name}`));
  return {
    ...diagnostic,
    severity: "warning",
    detail: prose`${diagnostic.detail} That holds unless something fills in ${variables}, whose value looks like a placeholder.`,
  };
}

function softened(diagnostic: TargetDiagnostic, { pass, deployment }: Run): TargetDiagnostic {
  if (diagnostic.severity !== "error") return diagnostic;
  if (pass === "probe") return { ...diagnostic, severity: "warning" };
  if (deployment?.found.certainty !== "guess") return diagnostic;
  return {
    ...diagnostic,
    severity: "warning",
    detail: prose`${diagnostic.detail} ${deployment.found.reason}`,
  };
}

function allowingGeneratedFiles(diagnostic: TargetDiagnostic): TargetDiagnostic {
  const path = diagnostic.severity === "error" ? absentFileBehind(failuresOf(diagnostic)) : undefined;
  if (path === undefined) return diagnostic;
  return {
    ...diagnostic,
    severity: "warning",
    detail: prose`${diagnostic.detail} That holds unless something creates ${path}, which is not in the repository.`,
  };
}

/** What identifies a finding across revisions, less the module's directory. It has no line number. */
export function siteOf({ rule, cell, argument, subject }: TargetDiagnostic): string {
  return JSON.stringify([rule.id, cell.source.address, argument, subject ?? ""]);
}

export function directoryOf({ cell }: TargetDiagnostic): string {
  const { directory, run } = cell.instance;
  // A root that Terragrunt downloads lies elsewhere in each version, so it goes by its unit.
  const top = isMounted(directory) ? packageOf(directory) : undefined;
  return top && run.deployment
    ? `${run.deployment.directory}/.terraform/root${directory.slice(top.length)}`
    : directory;
}

export function mostTellingFirst(diagnostics: readonly TargetDiagnostic[]): TargetDiagnostic[] {
  const weight = ({ severity, of }: TargetDiagnostic): number =>
    SEVERITY_RANK[severity] * 2 + Number(of.deployment !== undefined);
  const extent = ({ brief, occurrences = [] }: TargetDiagnostic): number => (brief ? occurrences.length : 0);
  return diagnostics.toSorted((a, b) => weight(b) - weight(a) || extent(b) - extent(a));
}

/** One cause is one finding, however many instances, callers or passes meet it. */
export function byCause(diagnostics: readonly TargetDiagnostic[]): Group<TargetDiagnostic>[] {
  const ordered = mostTellingFirst(diagnostics);
  return [
    ...groupBy(ordered, ({ rule, at, subject }) => JSON.stringify([rule.id, at.path, at.start, subject])).values(),
  ];
}
