import type { DeploymentName } from "../report/deployment-name";
import type { ListedDeployment } from "../report/deployments";
import type { ExplainedLoop, Explanation } from "../report/explanation";
import type { Finding } from "../report/finding";
import type { Report } from "../report/report";

/** Turns a path in the tree into the path that the reader should see. */
export type Relocation = (path: string) => string;

export function relocateReport(report: Report, relocate: Relocation): Report {
  return {
    ...report,
    findings: report.findings.map((finding) => relocateFinding(finding, relocate)),
    changes: report.changes?.map((change) => ({
      ...change,
      deployment: relocateName(change.deployment, relocate),
    })),
    addedIgnores: report.addedIgnores?.map((ignore) => ({ ...ignore, place: moved(ignore.place, relocate) })),
    inputs: report.inputs?.map((input) => inDeployments(moved(input, relocate), relocate)),
    undecided: report.undecided?.map((loop) =>
      inDeployments({ ...loop, place: moved(loop.place, relocate) }, relocate),
    ),
    unchecked: report.unchecked?.map((file) => moved(file, relocate)),
    sources: new Map([...report.sources].map(([path, text]) => [relocate(path), text])),
  };
}

export function relocateFinding(finding: Finding, relocate: Relocation): Finding {
  const { place, related, fix } = finding;
  return {
    ...inDeployments(finding, relocate),
    place: moved(place, relocate),
    related: related.map((other) => ({ ...other, place: moved(other.place, relocate) })),
    commands: finding.commands?.map((each) => ({
      ...each,
      deployment: relocateName(each.deployment, relocate),
    })),
    fix: fix && {
      ...fix,
      edits: fix.edits.map((edit) => moved(edit, relocate)),
      alternativeEdits: fix.alternativeEdits?.map((edit) => moved(edit, relocate)),
    },
  };
}

export function relocateExplanation(explanation: Explanation, relocate: Relocation): Explanation {
  const relocateLoop = (loop: ExplainedLoop): ExplainedLoop => ({
    ...loop,
    place: moved(loop.place, unlessRemote(relocate)),
    elements: loop.elements.map((element) => ({ ...element, blocks: element.blocks.map(relocateLoop) })),
  });
  return {
    ...explanation,
    deployment: relocateName(explanation.deployment, relocate),
    loops: explanation.loops.map(relocateLoop),
    unchecked: explanation.unchecked.map((each) => moved(each, relocate)),
  };
}

export function relocateDeployment(deployment: ListedDeployment, relocate: Relocation): ListedDeployment {
  return {
    ...deployment,
    name: relocateName(deployment.name, relocate),
    directory: relocate(deployment.directory),
    root: unlessRemote(relocate)(deployment.root),
    varFiles: deployment.varFiles.map(relocate),
  };
}

function relocateName(name: DeploymentName, relocate: Relocation): DeploymentName {
  return { ...name, directory: relocate(name.directory), files: name.files.map(relocate) };
}

/** `SOURCE//PATH` is the same from anywhere. */
function unlessRemote(relocate: Relocation): Relocation {
  return (path) => (path.includes("//") ? path : relocate(path));
}

function inDeployments<Item extends { readonly deployments: readonly DeploymentName[] }>(
  item: Item,
  relocate: Relocation,
): Item {
  return { ...item, deployments: item.deployments.map((name) => relocateName(name, relocate)) };
}

function moved<Located extends { readonly path: string }>(located: Located, relocate: Relocation): Located {
  return { ...located, path: relocate(located.path) };
}
