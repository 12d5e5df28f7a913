import { UsageError } from "../base/usage-error";
import { LimitExceeded } from "../eval";
import { changesByBlock } from "../plan/block-changes";
import { hiddenModulesOf } from "../plan/hidden-modules";
import type { Module } from "../project/module";
import type { DeploymentName } from "../report/deployment-name";
import type { ChangedBlock } from "../report/report";
import type { RuleContext } from "../rules/support/context";
import type { Baseline } from "./change/baseline";
import { ChangedCauses } from "./change/changed-causes";
import { modulesInReach, reachOf, readsChangedData } from "./change/reach";
import { diagnosticsInRuns, type TargetDiagnostic } from "./check/diagnostics";
import { LoopCount } from "./check/loop-count";
import type { Revision, Target } from "./check/revision";
import { ChangedInputs } from "./findings/changed-inputs";
import { internalError, pastLimit, type Coverage } from "./findings/unchecked";
import { UndecidedLoops } from "./findings/undecided-loops";
import { withholdCostlyPackages } from "./packages/opaque";
import { Secrets } from "./secrets";
import { noteOutcome } from "./verify/outcomes";
import { prepareToVerify } from "./verify/syntax";

/** What evaluating a revision's targets showed. */
export interface CheckResults extends Coverage {
  readonly diagnostics: TargetDiagnostic[];
  readonly changes: ChangedBlock[];
  readonly loops: LoopCount;
  readonly secrets: Secrets;
  /** Absent in an audit. */
  readonly changed?: { readonly causes: ChangedCauses; readonly inputs: ChangedInputs; readonly loops: UndecidedLoops };
  /** Deployed behind a call whose keys we lack. The roots come first, so this is complete before it is read. */
  readonly hidden: Set<Module>;
}

/** Evaluates every target, or with a baseline those that the change reaches. */
export function checkTargets(head: Revision, baseline?: Baseline): CheckResults {
  const secrets = new Secrets(head.loader);
  const causes = baseline && new ChangedCauses(head.loader.tree, baseline.change);
  const result: CheckResults = {
    targets: [],
    diagnostics: [],
    unchecked: [],
    changes: [],
    loops: new LoopCount(),
    dataPaths: new Set(),
    secrets,
    changed: causes && {
      causes,
      inputs: new ChangedInputs(head, baseline.change),
      loops: new UndecidedLoops(causes, secrets),
    },
    hidden: new Set(),
  };
  const targets = head.targetsIn(baseline && modulesInReach(head, baseline));
  for (const [position, target] of targets.entries()) {
    head.settings.onProgress?.({
      stage: "evaluating",
      done: position,
      total: targets.length,
      path: target.module.directory,
    });
    try {
      check(target, head, baseline, result);
    } catch (error) {
      if (error instanceof UsageError) throw error;
      // A rule may ask for a value that the run had no use for, and so meet a limit.
      result.unchecked.push(error instanceof LimitExceeded ? pastLimit(error, target) : internalError(error, target));
    }
  }
  return result;
}

function check(target: Target, head: Revision, baseline: Baseline | undefined, result: CheckResults): void {
  const reach = baseline ? reachOf(target, head, baseline) : "code";
  if (reach === "none") return;
  let runs = head.runs(target);
  while (runs[0].limit && withholdCostlyPackages(runs[0])) runs = head.runs(target);
  const [run] = runs;
  if (baseline && reach === "data" && !readsChangedData(run, baseline)) return;

  result.targets.push(target);
  result.secrets.add(run);
  for (const { cells } of run.modules)
    cells.forEach(({ dataPaths }) => dataPaths?.forEach((path) => result.dataPaths.add(path)));
  result.changed?.inputs.add(target, run);
  result.changed?.loops.add(run);
  if (run.limit) result.unchecked.push(pastLimit(run.limit, target));
  if (target.deployment) result.loops.add(run);
  if (baseline && target.deployment) hiddenModulesOf(run).forEach((module) => result.hidden.add(module));
  const isDeployed = target.deployment !== undefined || result.hidden.has(target.module);
  const { context, diagnostics } = diagnosticsInRuns(runs, target, () => baseline?.runFor(target), isDeployed);
  noteOutcome(target, { run, diagnostics });
  prepareToVerify(diagnostics);
  for (const diagnostic of diagnostics) result.diagnostics.push(diagnostic);
  if (baseline && target.deployment?.holdsState)
    for (const block of maskedChanges(context, target.deployment.name, result.secrets)) result.changes.push(block);
  if (diagnostics.length === 0) baseline?.release(target);
}

function maskedChanges({ base, run }: RuleContext, deployment: DeploymentName, secrets: Secrets): ChangedBlock[] {
  const blocks = changesByBlock(base, run);
  if (blocks.size === 0) return [];
  const mask = secrets.maskKeys(base ? [run, base] : [run]);
  return [...blocks].map(([block, instances]) => ({
    deployment,
    address: mask(block.text),
    instances: instances.map((each) => ({
      ...each,
      address: mask(each.address),
      ...(each.from && { from: mask(each.from) }),
    })),
  }));
}
