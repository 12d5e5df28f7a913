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
      environment: relocateEnvironment(change.environment, relocate),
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
  const { place, related, environments, fix } = finding;
  return {
    ...finding,
    place: moved(place, relocate),
    related: related.map((other) => ({ ...other, place: moved(other.place, relocate) })),
    environments: environments.map((name) => relocateEnvironment(name, relocate)),
    commands: finding.commands?.map((each) => ({
      ...each,
      environment: relocateEnvironment(each.environment, relocate),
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
    deployment: relocateEnvironment(explanation.deployment, relocate),
    loops: explanation.loops.map(relocateLoop),
    unchecked: explanation.unchecked.map((each) => moved(each, relocate)),
  };
}

export function relocateDeployment(deployment: ListedDeployment, relocate: Relocation): ListedDeployment {
  return {
    ...deployment,
    name: relocateEnvironment(deployment.name, relocate),
    directory: relocate(deployment.directory),
    root: unlessRemote(relocate)(deployment.root),
    varFiles: deployment.varFiles.map(relocate),
  };
}

/**
 * An environment is named `ROOT[ with FILE[, FILE...]][ in workspace NAME]`. A path can hold those words too, so a
 * file is known by lying under the root, or else by its extension.
 */
function relocateEnvironment(name: string, relocate: Relocation): string {
  const [workspace = ""] = / in workspace [^/]+$/.exec(name) ?? [];
  const paths = name.slice(0, name.length - workspace.length);
  const [, root = paths, files] = /^(.+?) with (\1\/.+)$/s.exec(paths) ?? /^(.+?) with (.+\.\w+)$/s.exec(paths) ?? [];
  const varFiles = files?.split(/(?<=\.\w+), /).map(relocate);
  return `${relocate(root)}${varFiles ? ` with ${varFiles.join(", ")}` : ""}${workspace}`;
}

/** `SOURCE//PATH` is the same from anywhere. */
function unlessRemote(relocate: Relocation): Relocation {
  return (path) => (path.includes("//") ? path : relocate(path));
}

function inDeployments<Item extends { readonly deployments: readonly string[] }>(
  item: Item,
  relocate: Relocation,
): Item {
  return { ...item, deployments: item.deployments.map((name) => relocateEnvironment(name, relocate)) };
}

function moved<Located extends { readonly path: string }>(located: Located, relocate: Relocation): Located {
  return { ...located, path: relocate(located.path) };
}
