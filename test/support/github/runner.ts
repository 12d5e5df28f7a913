import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import { builtPath } from "../built";
import { setUpJob, type Job, type JobOptions } from "./job";

const manifest = parse(readFileSync(join(import.meta.dirname, "../../../action.yml"), "utf8")) as {
  inputs: Record<string, { default?: string }>;
};

export interface RunOptions extends JobOptions {
  readonly inputs?: Record<string, string>;
  /** Stands for the steps between the checkout and the action. */
  readonly prepare?: (workspace: string) => void;
  readonly env?: Record<string, string>;
  /** An environment in which every host is on loopback. Without one, the input `download` is off. */
  readonly downloadsWith?: Record<string, string>;
  /** The bundle to run, in place of a fresh build. */
  readonly action?: string;
}

/** Runs the built action as GitHub's runner would. */
export async function runAction(job: Job, options: RunOptions = {}) {
  const { github } = job;
  const variables = setUpJob(job, options);
  const workspace = variables.GITHUB_WORKSPACE;
  options.prepare?.(workspace);

  const env = {
    ...variables,
    ...inputVariables({
      "github-token": github.token.secret,
      ...options.inputs,
      ...(!options.downloadsWith && { download: "false" }),
    }),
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
  const outputs = readFileSync(variables.GITHUB_OUTPUT, "utf8").matchAll(/^(.+)<<(.+)\n([^]*?)\n\2$/gm);
  return {
    exitCode: child.exitCode,
    log,
    workspace,
    calls,
    writes: calls.filter((call) => /create|update|mutation/.test(call)),
    annotations: log.split("\n").filter((line) => /^::(error|warning|notice) .*file=/.test(line)),
    outputs: Object.fromEntries([...outputs].map(([, name, , value]) => [name, value])),
    jobSummary: readFileSync(variables.GITHUB_STEP_SUMMARY, "utf8"),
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
