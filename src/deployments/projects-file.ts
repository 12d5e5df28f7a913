import { prose, type Prose } from "../base/prose";
import { pathWithin } from "../files/paths";
import type { ConfigProblem } from "../settings/config";
import { fieldsOf, isFields, parseYaml, type Fields } from "../settings/config-yaml";
import { environmentVariablesIn, readCommandLine, type CommandLine } from "./command-line";

/** An entry of `projects` in `atlantis.yaml` or `digger.yml`, which have these keys in common. */
export interface ListedProject extends CommandLine {
  readonly directory: string;
  readonly name?: string;
  readonly workspace?: string;
  /** The names after `TF_VAR_` in its workflow. */
  readonly setInEnvironment: readonly string[];
  /** Its workflow lives on the server, or runs commands of its own, so it may set anything. */
  readonly isCustom: boolean;
}

export interface ProjectsFile {
  readonly projects: readonly ListedProject[];
  readonly problems: readonly ConfigProblem[];
}

const textOf = (value: unknown): string | undefined =>
  typeof value === "string" || typeof value === "number" ? String(value) : undefined;

/** A faulty entry costs that entry alone. Keys that do not bear on values are the tool's own business. */
export function readProjects(text: string): ProjectsFile {
  const parsed = parseYaml(text);
  if ("cause" in parsed) return { projects: [], problems: [parsed] };
  const { data } = parsed;
  const problem = (at: readonly PropertyKey[], cause: Prose): ConfigProblem => ({ line: parsed.lineAt(at), cause });
  if (data !== null && !isFields(data))
    return { projects: [], problems: [problem([], prose`The file must be a mapping, with the key ${"projects"}.`)] };
  const entries = fieldsOf(data).projects ?? [];
  if (!Array.isArray(entries))
    return { projects: [], problems: [problem(["projects"], prose`${"projects"} must be a list.`)] };

  const [projects, problems]: [ListedProject[], ConfigProblem[]] = [[], []];
  for (const [index, entry] of entries.entries()) {
    const read = projectOf(fieldsOf(entry), fieldsOf(fieldsOf(data).workflows));
    if ("cause" in read) problems.push(problem(["projects", index], read.cause));
    else if (fieldsOf(entry).terragrunt !== true) projects.push(read);
  }
  return { projects, problems };
}

function projectOf(entry: Fields, workflows: Fields): ListedProject | { cause: Prose } {
  const wrong = ["dir", "name", "workspace", "workflow"].find((key) => textOf(entry[key] ?? "") === undefined);
  if (wrong) return { cause: prose`A project's ${wrong} must be a string.` };
  const [dir, name, workspace, chosen] = [entry.dir, entry.name, entry.workspace, entry.workflow].map(textOf);
  if (dir === undefined) return { cause: prose`A project has no ${"dir"}.` };
  const directory = pathWithin(".", dir.replace(/^\/+/, ""));
  if (directory === undefined) return { cause: prose`${dir} is outside the repository.` };

  const workflow = workflows[chosen ?? "default"];
  const listed = fieldsOf(fieldsOf(workflow).plan).steps ?? [];
  if (!Array.isArray(listed))
    return { cause: prose`The ${"steps"} of the workflow ${chosen ?? "default"} must be a list.` };
  const steps = listed.map(fieldsOf);
  const args = steps.flatMap((step) =>
    "plan" in step ? (fieldsOf(step.plan).extra_args ?? step.extra_args ?? []) : planCommandOf(step),
  );
  const settings = [...steps.map(({ env }) => env), ...Object.values(fieldsOf(fieldsOf(workflow).env_vars)).flat()];
  const names = settings.map((each) => textOf(fieldsOf(each).name) ?? "");
  const known: Fields = {
    ...Object.fromEntries(names.map((each, index) => [each, fieldsOf(settings[index]).value])),
    WORKSPACE: workspace ?? "default",
    PROJECT_NAME: name,
  };
  const line = args
    .map(textOf)
    .join(" ")
    .replace(
      /\$\{(\w+)\}|\$(\w+)/g,
      (whole, braced?: string, bare?: string) => textOf(known[braced ?? bare ?? ""]) ?? whole,
    );
  return {
    ...readCommandLine(line),
    directory,
    name,
    workspace,
    setInEnvironment: environmentVariablesIn(names.join(" ")),
    isCustom:
      (chosen !== undefined && workflow === undefined) ||
      steps.some((step) => "run" in step || "multienv" in step) ||
      names.some((each) => /^TF_(CLI_ARGS|WORKSPACE)/.test(each)),
  };
}

/** The command of a `run` step, if it is one plan in the project's own directory. */
function planCommandOf({ run }: Fields): string[] {
  const script = (textOf(run) ?? textOf(fieldsOf(run).command) ?? "").replace(/\\\r?\n/g, " ");
  const plans = script.split(/\n|&&|;/).filter((line) => /\b(terraform|tofu)\S*\s+plan\b/.test(line));
  return plans.length === 1 && !/\b(cd|pushd)\s/.test(script) ? plans : [];
}
