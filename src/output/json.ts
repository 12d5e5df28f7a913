import { plainText } from "../base/prose";
import { placeOf } from "../base/range";
import { nameText } from "../report/deployment-name";
import type { DeploymentList } from "../report/deployments";
import type { ExplainedLoop, Explanation } from "../report/explanation";
import type { Finding } from "../report/finding";
import type { Fix } from "../report/fix";
import type { Action, ChangedBlock, Report } from "../report/report";
import { shellLine } from "./commands";
import { uncheckedSentence } from "./coverage";
import { visibleJson } from "./visible";
import { howToIgnore } from "./wording";

/** The keys `environment` and `environments` name deployments. Scripts read them, so they keep their names. */
export function reportJson(report: Report): string {
  const { findings, existing, changes, addedIgnores, unchecked = [], modules, loops, sources } = report;
  return visibleJson({
    findings: findings.map((finding) => findingData(finding, sources)),
    existing,
    changes: changes?.map(changeData),
    addedIgnores: addedIgnores?.map(({ place, rules, reason }) => ({ ...place, rules, reason })),
    inputs: report.inputs?.map(({ path, deployments }) => ({ path, deployments: deployments.map(nameText) })),
    undecided: report.undecided?.map(({ address, place, lacks, remedy, deployments }) => ({
      address,
      ...place,
      lacks,
      remedy: plainText(remedy),
      deployments: deployments.map(nameText),
    })),
    unchecked: unchecked.map((file) => ({ ...file, why: undefined, message: plainText(uncheckedSentence(file)) })),
    modules,
    loops,
  });
}

export function deploymentsJson({ deployments, unchecked }: DeploymentList): string {
  return visibleJson({
    deployments: deployments.map((deployment) => ({
      ...deployment,
      name: nameText(deployment.name),
      reason: plainText(deployment.reason),
      opaque: deployment.opaque.map(({ variables, reason }) => ({ variables, reason: plainText(reason) })),
    })),
    unchecked: unchecked.map((unit) => ({ ...unit, reason: plainText(unit.reason) })),
  });
}

export function explanationJson({ deployment, instances, loops }: Explanation): string {
  return visibleJson({ deployment: nameText(deployment), instances, loops: loops.map(loopData) });
}

function findingData(finding: Finding, sources: ReadonlyMap<string, string>): object {
  const [headline, detail] = [plainText(finding.headline), plainText(finding.detail)];
  const ignore = howToIgnore(finding);
  return {
    rule: finding.rule,
    severity: finding.severity,
    ...finding.place,
    address: finding.address,
    message: `${headline}. ${detail}`.trimEnd(),
    headline,
    hint: finding.hint && plainText(finding.hint),
    commands: finding.commands?.map(({ deployment, lines }) => ({
      environment: nameText(deployment),
      lines: lines.map(shellLine),
    })),
    ignore: ignore && plainText(ignore),
    related: finding.related.map(({ place, message }) => ({ ...place, message: plainText(message) })),
    environments: finding.deployments.map(nameText),
    fingerprint: finding.fingerprint,
    gates: finding.gates,
    fix: finding.fix && fixData(finding.fix, sources),
  };
}

function changeData({ deployment, address, instances }: ChangedBlock): object {
  const count = (...actions: Action[]): number =>
    instances.filter(({ action, lacks }) => lacks !== "keys" && actions.includes(action)).length;
  const [added, removed, moved] = [count("add", "import"), count("destroy"), count("move")];
  return { environment: nameText(deployment), address, added, removed, moved, instances };
}

function fixData(fix: Fix, sources: ReadonlyMap<string, string>): object {
  return {
    title: plainText(fix.title),
    safety: fix.safety,
    effect: fix.effect && plainText(fix.effect),
    edits: fix.edits.map((edit) => ({ ...placeOf(edit, sources.get(edit.path) ?? ""), ...edit })),
    destroys: fix.destroys,
    diffOnly: fix.diffOnly,
    uncovers: fix.uncovers.map(plainText),
  };
}

function loopData({ address, kind, place, outcome, reason, elements }: ExplainedLoop): object {
  return {
    address,
    kind,
    ...place,
    outcome,
    reason: reason && plainText(reason),
    elements: elements.map((element) => ({ ...element, blocks: element.blocks.map(loopData) })),
  };
}
