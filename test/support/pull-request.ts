import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, sep } from "node:path";
import { onTestFinished } from "vitest";
import type { Edit } from "../../src/report/fix";
import { HostedPull } from "./github/hosted-pull";
import { BASE_BRANCH, Origin, type Files } from "./github/origin";
import { runAction, type RunOptions } from "./github/runner";
import { GitHubServer } from "./github/server";

export { suggestionsIn } from "./github/hosted-pull";

/**
 * A pull request that changes `head` over `base`, on a loopback GitHub that lasts until the test ends.
 * `run()` runs the built action on it, `pull` holds its comments and commits their suggestions,
 * and `origin` takes pushes and has the head's files in its `directory`.
 */
export async function openPullRequest({ base = {}, head }: { base?: Files; head: Files }) {
  const scratch = mkdtempSync(join(tmpdir(), "tfloop-pull-"));
  const origin = new Origin(join(scratch, "origin"), base);
  origin.commit(head);
  const pull = new HostedPull(origin);
  const github = new GitHubServer(pull);
  await github.start();
  onTestFinished(() => {
    github.stop();
    rmSync(scratch, { recursive: true });
  });
  // GitHub's payloads can go on naming this commit after the base branch has moved.
  const job = { scratch, origin, github, recordedBase: origin.sha(BASE_BRANCH) };
  return { origin, pull, github, run: (options?: RunOptions) => runAction(job, options) };
}

export function filesIn(directory: string): Record<string, string> {
  const entries = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(
    paths.map((path) => [relative(directory, path).replaceAll(sep, "/"), readFileSync(path, "utf8")]),
  );
}

interface ReportedFinding {
  rule: string;
  severity: string;
  path: string;
  line: number;
  fingerprint: string;
  environments: string[];
  fix?: { edits: Edit[] };
}

/** The findings in a run's `report-file`. */
export function findingsOf({ outputs }: { outputs: Record<string, string> }): ReportedFinding[] {
  return JSON.parse(readFileSync(outputs["report-file"], "utf8")).findings;
}
