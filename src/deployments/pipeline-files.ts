import { posix } from "node:path";
import { memoized, memoizedByText, memoizedWeakly } from "../base/memoized";
import { childPath, pathWithin } from "../files/paths";
import type { Loader } from "../project/loader";
import { parseYaml } from "../settings/config-yaml";
import { environmentVariablesIn, readCommandLine, withPlaceholders, type CommandLine } from "./command-line";
import { hasPlaceholder } from "../files/path-patterns";

/** A workflow, Makefile or script that gives Terraform values. It is read as text, and never run. */
export interface Pipeline {
  readonly path: string;
  /** The names after `TF_VAR_`. */
  readonly setInEnvironment: readonly string[];
  /** Each has a `directory`, from the top of the tree, only if that is certain. */
  readonly commands: readonly CommandLine[];
}

const MAKEFILE = /^((GNU)?[Mm]akefile|[Jj]ustfile|Taskfile\.ya?ml)$/;
const SCRIPT =
  /\.(sh|bash|zsh|ps1|mk|groovy)$|^(Jenkinsfile|Dockerfile|\.envrc$)|^\.?(gitlab-ci|travis|drone|mise)\.|(pipelines?|buildspec|cloudbuild|compose)[\w.-]*\.ya?ml$/;
const PIPELINE_FOLDER =
  /^\.(github|gitlab|gitea|circleci|buildkite|azuredevops|devops)$|^\.?(ci|cicd|scripts?|bin|make|tools|hack|(azure-)?pipelines?)$/;
/** In such a folder, a program may also have no extension. */
const IN_PIPELINE_FOLDER = /\.(ya?ml|py|rb)$|^[^.]+$/;
const FOLDER_DEPTH = 3;

/** The pipelines in a directory and its folders of scripts. Looking no further keeps a large repository cheap. */
export const pipelinesIn = memoizedWeakly((loader: Loader) =>
  memoized((directory: string): Pipeline[] =>
    pipelineFilesIn(loader, directory).flatMap((path) => {
      const text = loader.tree.read(path) ?? "";
      return text.includes("TF_VAR_") || text.includes("-var") ? [pipelineOf(path, text, loader)] : [];
    }),
  ),
);

export function pipelineFilesIn(loader: Loader, directory: string, depth = 0): string[] {
  return (loader.tree.list(directory) ?? []).flatMap(({ name, kind }) => {
    const path = childPath(directory, name);
    if (kind === "file")
      return MAKEFILE.test(name) || SCRIPT.test(name) || (depth > 0 && IN_PIPELINE_FOLDER.test(name)) ? [path] : [];
    const isEntered = depth === 0 ? PIPELINE_FOLDER.test(name) : depth < FOLDER_DEPTH && name !== "node_modules";
    return isEntered ? pipelineFilesIn(loader, path, depth + 1) : [];
  });
}

function pipelineOf(path: string, text: string, loader: Loader): Pipeline {
  const folder = posix.dirname(path);
  // Make runs where its file is. A script may be run from anywhere, unless it lies among the Terraform files.
  const isRunInPlace = MAKEFILE.test(posix.basename(path)) || loader.configFiles(folder).length > 0;
  const steps = (folder === ".github/workflows" && text.includes("-var") ? workflowSteps(text) : undefined) ?? [
    { script: text, directory: isRunInPlace ? folder : undefined },
  ];
  return { path, setInEnvironment: environmentVariablesIn(withoutComments(text)), commands: steps.flatMap(commandsIn) };
}

const withoutComments = (text: string): string => text.replace(/^[ \t]*#.*/gm, "");

interface Step {
  readonly script: string;
  readonly directory?: string;
}

function commandsIn({ script, directory: start }: Step): CommandLine[] {
  const lines = withoutComments(script)
    .replace(/[\\`]\r?\n/g, " ")
    .split(/\r?\n|&&|;/);
  const moves = lines.filter((line) => CHANGE_OF_DIRECTORY.test(line)).length;
  let directory = start;
  return lines.flatMap((line) => {
    const [, entered] = CHANGE_OF_DIRECTORY.exec(line) ?? [];
    // After several, only running the script would tell where it is.
    if (entered !== undefined) directory = moves > 1 ? undefined : within(start, entered.replace(/["']/g, ""));
    // Packer has the same options.
    if (!line.includes("-var") || /\bpacker\s+(build|validate)\b/.test(line)) return [];
    const command = readCommandLine(line);
    // `ARGS = -var x=1` may be used anywhere.
    const isCommand = /\b(plan|apply|destroy|import|refresh)\b/.test(line);
    return [{ ...command, directory: isCommand ? within(directory, command.directory ?? ".") : undefined }];
  });
}

const CHANGE_OF_DIRECTORY = /(?:^|[\s(@])(?:cd|pushd)\s+(\S+)/;

function within(directory: string | undefined, relative: string): string | undefined {
  const isLiteral = !hasPlaceholder(withPlaceholders(relative)) && !relative.includes("$");
  return directory !== undefined && isLiteral ? pathWithin(directory, relative) : undefined;
}

/** Every text of a GitHub workflow. Only `run` has a known directory. */
const workflowSteps = memoizedByText((text: string): Step[] | undefined => {
  const stepsIn = (node: unknown, outer: string | undefined): Step[] => {
    if (typeof node === "string") return [{ script: node }];
    if (typeof node !== "object" || node === null) return [];
    const { defaults, run, ...rest } = node as Record<string, unknown> & {
      defaults?: { run?: Record<string, unknown> };
    };
    const named = rest["working-directory"] ?? defaults?.run?.["working-directory"];
    const directory = typeof named === "string" ? within(".", named) : outer;
    const own = typeof run === "string" ? [{ script: run, directory }] : stepsIn(run, directory);
    return [...own, ...Object.values(rest).flatMap((child) => stepsIn(child, directory))];
  };
  const parsed = parseYaml(text);
  return "data" in parsed ? stepsIn(parsed.data, ".") : undefined;
});
