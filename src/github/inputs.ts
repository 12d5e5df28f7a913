import { getInput, getMultilineInput } from "@actions/core";
import { posix } from "node:path";
import { UsageError } from "../base/usage-error";
import { FAIL_ON, type FailOn } from "../report/report";

export interface ActionInputs {
  readonly token: string;
  readonly paths: readonly string[];
  readonly varFiles: readonly string[];
  readonly config?: string;
  readonly failOn: FailOn;
  readonly comment: boolean;
  readonly download: boolean;
  readonly sarifFile?: string;
}

/** The runner fills in action.yml's defaults, except where a workflow passes an empty value. */
export function readInputs(): ActionInputs {
  const token = getInput("github-token");
  if (token === "") throw new UsageError("The input `github-token` is empty. Leave it out to use the job's token.");
  const paths = pathList("paths");
  const config = getInput("config");
  return {
    token,
    paths: paths.length > 0 ? paths : ["."],
    varFiles: pathList("var-files"),
    config: config === "" ? undefined : treePath("config", config),
    failOn: choice("fail-on", FAIL_ON, "error"),
    comment: choice("comment", ["true", "false"], "true") === "true",
    download: choice("download", ["true", "false"], "true") === "true",
    sarifFile: getInput("sarif-file") || undefined,
  };
}

function pathList(name: string): string[] {
  const written = getMultilineInput(name).filter((line) => line !== "");
  return written.map((line) => treePath(name, line));
}

function treePath(name: string, line: string): string {
  const path = posix.join(line, ".").replace(/(?<=.)\/$/, "");
  if (!posix.isAbsolute(path) && path.split("/")[0] !== "..") return path;
  throw new UsageError(`The input \`${name}\` takes paths relative to the top of the repository, not \`${line}\`.`);
}

function choice<T extends string>(name: string, choices: readonly T[], whenEmpty: T): T {
  const written = getInput(name) || whenEmpty;
  const chosen = choices.find((candidate) => candidate === written.toLowerCase());
  if (chosen !== undefined) return chosen;
  throw new UsageError(`The input \`${name}\` is \`${written}\`, and must be one of: ${choices.join(", ")}.`);
}
