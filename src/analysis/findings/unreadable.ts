import { posix } from "node:path";
import { memoized, memoizedWeakly } from "../../base/memoized";
import { prose } from "../../base/prose";
import { projectsFiles } from "../../deployments/atlantis";
import type { Change } from "../../files/file-tree";
import { syntaxError, type SyntaxProblem } from "../../hcl/parser/authority";
import { isConfigFile, isTerragruntSyntax, syntaxNamedBy } from "../../hcl/parser/syntax";
import { isVarFile } from "../../project/file-index";
import type { Loader } from "../../project/loader";
import type { Revision } from "../check/revision";
import type { Unchecked } from "./unchecked";

const syntaxErrorsIn = memoizedWeakly((loader: Loader) =>
  memoized((path: string) => syntaxError(path, loader.tree.read(path) ?? "", loader.parse(path, syntaxNamedBy(path)))),
);

/** Gives HashiCorp's parser the changed files now, so that it reads them while the targets are evaluated. */
export function readAhead({ loader, graph }: Revision, { paths }: Change): void {
  for (const path of paths.filter((each) => isConfigFile(each) || isVarFile(each)))
    if (graph.has(posix.dirname(path)) && loader.parse(path)?.kind === "body")
      // `unreadableFiles` meets any fault again.
      syntaxErrorsIn(loader)(path).catch(() => undefined);
}

/** HashiCorp's parser has the last word on the files that ours rejects, and on those in `changed`. */
export async function unreadableFiles(
  loader: Loader,
  paths: Iterable<string>,
  changed: ReadonlySet<string>,
): Promise<Unchecked[]> {
  const found: Unchecked[] = [];
  for (const path of paths) {
    const parsed = loader.parse(path);
    const failure = parsed?.kind === "failure" ? parsed : undefined;
    if (failure?.cause === "limit") {
      found.push({
        rule: "limit",
        severity: "error",
        at: failure.range,
        headline: prose`This file is past a limit, and was not checked`,
        detail: prose`${failure.message}`,
      });
      continue;
    }
    if (!failure && !changed.has(path)) continue;
    const error: SyntaxProblem | undefined =
      failure?.cause === "encoding" ? failure : await syntaxErrorsIn(loader)(path);
    const tool = isTerragruntSyntax(path) ? "Terragrunt" : "Terraform";
    if (error) {
      const detail = prose`${[error.isQuoted ? `${tool} reports:` : "The cause:"]} ${error.message} Nothing in this file was checked.`;
      found.push({
        rule: "syntax",
        severity: "error",
        at: error.range,
        headline: prose`${[tool]} cannot read this file`,
        detail,
      });
    } else if (failure) {
      const detail = prose`${[tool]} accepts it, so the gap is in tfloop: ${failure.message} Nothing in this file was checked.`;
      found.push({
        rule: "syntax",
        severity: "warning",
        at: failure.range,
        headline: prose`tfloop cannot read this file`,
        detail,
      });
    }
  }
  return found;
}

/** Terraform does not read `atlantis.yaml` or `digger.yml`, so a fault in one costs us deployments and blocks nothing. */
export function faultyProjects(loader: Loader): Unchecked[] {
  return projectsFiles(loader).flatMap(({ path, problems }) =>
    problems.map(({ line, cause }): Unchecked => {
      const lines = (loader.tree.read(path) ?? "").split(/(?<=\n)/, line);
      const start = lines.slice(0, -1).join("").length;
      return {
        rule: "syntax",
        severity: "warning",
        at: { path, start, end: start + (lines.at(-1)?.trimEnd().length ?? 0) },
        headline: prose`tfloop cannot read the projects in this file`,
        detail: prose`${cause} Until that is mended, tfloop may miss their var files and workspaces.`,
      };
    }),
  );
}
