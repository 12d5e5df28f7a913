import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { eventOn, type EventName } from "./events";
import { GIT_ENV, gitIn, type Origin } from "./origin";
import { REPOSITORY, type GitHubServer } from "./server";

export interface JobOptions {
  readonly event?: EventName;
  /**
   * `shallow` is the default of `actions/checkout`, here with no credentials left behind. Its `filter` option gives
   * `partial`, and its `sparse-checkout` gives `sparse`, here with only the files at the top.
   */
  readonly checkout?: "shallow" | "full" | "partial" | "sparse" | "none";
}

const FETCH_OPTIONS = {
  shallow: ["--depth=1"],
  full: [],
  partial: ["--depth=1", "--filter=tree:0"],
  sparse: ["--depth=1", "--filter=blob:none"],
};

export interface Job {
  readonly scratch: string;
  readonly origin: Origin;
  readonly github: GitHubServer;
  readonly recordedBase: string;
}

/** What GitHub's runner does before it starts the action. Gives the action's environment, without its inputs. */
export function setUpJob({ scratch, origin, github, recordedBase }: Job, options: JobOptions = {}) {
  const { event = "pull_request", checkout = "shallow" } = options;
  const temp = mkdtempSync(join(scratch, "run-"));
  const [workspace, eventFile, outputFile, summaryFile] = ["workspace", "event", "output", "summary"].map((name) =>
    join(temp, name),
  );
  const { payload, sha } = eventOn(origin, event, recordedBase);
  writeFileSync(eventFile, JSON.stringify(payload));
  writeFileSync(outputFile, "");
  writeFileSync(summaryFile, "");
  mkdirSync(workspace);
  if (checkout !== "none") {
    // The server shares this process, so it cannot answer until the checkout is done.
    gitIn(workspace, "init");
    gitIn(workspace, "remote", "add", "origin", pathToFileURL(origin.directory).href);
    gitIn(workspace, "fetch", ...FETCH_OPTIONS[checkout], "origin", sha);
    if (checkout === "sparse") gitIn(workspace, "sparse-checkout", "set");
    gitIn(workspace, "checkout", sha);
    gitIn(workspace, "remote", "set-url", "origin", `${github.url}/${REPOSITORY}`);
  }
  return {
    ...GIT_ENV,
    GITHUB_API_URL: github.apiUrl,
    GITHUB_SERVER_URL: github.url,
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_EVENT_NAME: event,
    GITHUB_EVENT_PATH: eventFile,
    GITHUB_SHA: sha,
    GITHUB_WORKSPACE: workspace,
    GITHUB_OUTPUT: outputFile,
    GITHUB_STEP_SUMMARY: summaryFile,
    RUNNER_TEMP: temp,
    XDG_CACHE_HOME: join(temp, "cache"),
  };
}
