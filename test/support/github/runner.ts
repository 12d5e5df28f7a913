import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import { builtPath } from "../built";
import { eventOn, type EventName } from "./events";
import { GIT_ENV, gitIn, type Origin } from "./origin";
import { REPOSITORY, type GitHubServer } from "./server";

const manifest = parse(readFileSync(join(import.meta.dirname, "../../../action.yml"), "utf8")) as {
  inputs: Record<string, { default?: string }>;
};

export interface RunOptions {
  readonly event?: EventName;
  readonly inputs?: Record<string, string>;
  /**
   * `shallow` is the default of `actions/checkout`, here with no credentials left behind. Its `filter` option gives
   * `partial`, and its `sparse-checkout` gives `sparse`, here with only the files at the top.
   */
  readonly checkout?: "shallow" | "full" | "partial" | "sparse" | "none";
  /** Stands for the steps between the checkout and the action. */
  readonly prepare?: (workspace: string) => void;
  readonly env?: Record<string, string>;
  /** An environment in which every host is on loopback. Without one, the input `download` is off. */
  readonly downloadsWith?: Record<string, string>;
  /** The bundle to run, in place of a fresh build. */
  readonly action?: string;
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

/** Runs the built action as GitHub's runner would. */
export async function runAction({ scratch, origin, github, recordedBase }: Job, options: RunOptions = {}) {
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
  options.prepare?.(workspace);

  const env = {
    ...GIT_ENV,
    ...inputVariables({
      "github-token": github.token.secret,
      ...options.inputs,
      ...(!options.downloadsWith && { download: "false" }),
    }),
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
    ...options.downloadsWith,
    ...options.env,
  };
  const callsBefore = github.calls.length;
  const clock = pathToFileURL(join(import.meta.dirname, "fast-clock.js")).href;
  // A fast clock would time every download out.
  const preload = options.downloadsWith ? [] : ["--import", clock];
  const child = spawn(process.execPath, [...preload, options.action ?? builtPath("action.js")], {
    cwd: workspace,
    env,
  });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  if (github.violations.length > 0) throw github.violations[0];

  const log = stdout + stderr;
  if (log.includes("tfloop crashed")) throw new Error(log);
  const calls = github.calls.slice(callsBefore);
  const outputs = readFileSync(outputFile, "utf8").matchAll(/^(.+)<<(.+)\n([^]*?)\n\2$/gm);
  return {
    exitCode: child.exitCode,
    log,
    workspace,
    calls,
    writes: calls.filter((call) => /create|update|mutation/.test(call)),
    annotations: log.split("\n").filter((line) => /^::(error|warning|notice) .*file=/.test(line)),
    outputs: Object.fromEntries([...outputs].map(([, name, , value]) => [name, value])),
    jobSummary: readFileSync(summaryFile, "utf8"),
  };
}

function inputVariables(given: Record<string, string>) {
  return Object.fromEntries(
    Object.entries(manifest.inputs).map(([name, input]) => [
      `INPUT_${name.toUpperCase()}`,
      given[name] ?? input.default ?? "",
    ]),
  );
}
