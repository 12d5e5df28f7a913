import { posix } from "node:path";
import { memoizedWeakly } from "../../base/memoized";
import { prose, type Prose } from "../../base/prose";
import { isEncrypted } from "../../files/encrypted";
import { ancestorsOf } from "../../files/paths";
import type { CallFailure } from "../../functions/contract";
import { jsonText } from "../../functions/json";
import type { Body } from "../../hcl/ast";
import { opaqueFrom } from "../../values/pending";
import { OPAQUE, STRING, listType } from "../../values/type";
import { bool, isWhollyKnown, list, object, opaque, string, type Value } from "../../values/value";
import type { ConfigFile } from "./config-file";
import { absolute, CHECKOUT, locate } from "./files";
import { hasUnseenKeys, mayBeMap, shallowMerge } from "./merge";
import { constantOf, textOf } from "./reading";

/** Undefined leaves the call to Terraform's function of that name. */
type Implementation = (file: ConfigFile, args: readonly Value[]) => Value | CallFailure | undefined;

const failure = (reason: Prose): CallFailure => ({ kind: "failure", reason });
const relative = (from: string, to: string): string => posix.relative(absolute(from), absolute(to)) || ".";

/** The variable that an opaque value lacks, if that is what it lacks. */
export const environmentVariableIn = (lack: string): string | undefined => /^get_env\("(\w+)"\)$/.exec(lack)?.[1];

/** A default is only a guess, and our own environment is not the pipeline's. */
const getEnv: Implementation = ({ reading }, [name]) => {
  const text = textOf(name);
  if (text === undefined) return opaque(STRING, "get_env()");
  const assumed = reading.assumed?.name === text ? reading.assumed.value : undefined;
  return assumed === undefined ? opaque(STRING, `get_env("${text}")`) : string(assumed);
};

function aboutInclude(answer: (unit: string, included: string) => string): Implementation {
  return (file, [label]) => {
    const included = file.includedDirectory(textOf(label));
    return included === undefined ? opaque(STRING, "an include") : string(answer(file.directory, included));
  };
}

/** For a function whose first argument is a path. */
function onPath(
  answer: (file: ConfigFile, path: string, rest: readonly Value[]) => ReturnType<Implementation>,
): Implementation {
  return (file, [path, ...rest]) => {
    if (path?.kind === "string") return answer(file, path.value, rest);
    if (path) file.reading.noteOpaquePath(path);
    return opaqueFrom(path ? [path] : []);
  };
}

/** A pipeline may write a data file before it runs Terragrunt, but it hardly writes Terragrunt's own. */
const isConfiguration = (path: string): boolean => path.endsWith(".hcl");
const missing = (path: string): Value => opaque(OPAQUE, `the file ${posix.basename(path)}`);

function findInParentFolders(file: ConfigFile, name: string, [fallback]: readonly Value[]): Value | CallFailure {
  const { files } = file.reading;
  for (const directory of ancestorsOf(file.directory).slice(1)) {
    const path = locate(directory, `./${name}`);
    if (path === undefined) break;
    const isThere = files.read(path) !== undefined || (!isConfiguration(name) && files.hasDirectory(path));
    if (isThere) return string(absolute(path));
  }
  if (fallback) return fallback;
  return isConfiguration(name) ? failure(prose`no folder above ${file.directory} has ${name}`) : missing(name);
}

const readTerragruntConfig = onPath((file, given, [fallback]) => {
  const { files } = file.reading;
  const located = locate(file.directory, given);
  if (located === undefined) return missing(given);
  const path = files.hasDirectory(located) ? posix.join(located, "terragrunt.hcl") : located;
  if (files.read(path) === undefined) return fallback ?? failure(prose`there is no file ${path}`);
  return files.isUntracked(path) ? missing(path) : file.other(path);
});

/** Lets `jsondecode(read_tfvars_file(path))` give the file's own values, which know the lines that they are on. */
const documents = new WeakMap<Value["type"], Value>();

const documentOf = memoizedWeakly((body: Body): Value => {
  const values = object([...body.attributes].map(([name, { value }]) => [name, constantOf(value)]));
  if (!isWhollyKnown(values)) return opaque(STRING, "read_tfvars_file()");
  // Its type is the one part of a value that stays the same object as it is passed along.
  const type = { ...STRING };
  documents.set(type, values);
  return { ...string(jsonText(values)), type };
});

const readTfvarsFile = onPath(({ reading, directory }, given) => {
  const path = locate(directory, given);
  if (path === undefined || !reading.files.bytes(path) || isEncrypted(reading.files.read(path) ?? ""))
    return missing(given);
  const body = reading.bodyOf(path);
  return body ? documentOf(body) : missing(given);
});

const commands = (...names: string[]): Implementation => {
  const value = list(STRING, names.map(string));
  return () => value;
};
const CHANGING_STATE = ["apply", "destroy", "import", "plan", "refresh"];

/** These run programs, or depend on the run. */
const OPAQUE_TEXTS = [
  ...["run_cmd", "sops_decrypt_file", "get_platform", "get_working_dir", "get_terraform_command"],
  ...["get_aws_account_id", "get_aws_account_alias", "get_aws_caller_identity_arn", "get_aws_caller_identity_user_id"],
  ...["get_terragrunt_source_cli_flag", "timestamp", "uuid", "bcrypt"],
];

export const FUNCTIONS: ReadonlyMap<string, Implementation> = new Map<string, Implementation>([
  ...OPAQUE_TEXTS.map((name): [string, Implementation] => [name, () => opaque(STRING, `${name}()`)]),
  ...["file", "templatefile", "fileset"].map((name): [string, Implementation] => [name, onPath(() => undefined)]),
  ["get_env", getEnv],
  ["get_terraform_cli_args", () => opaque(listType(STRING), "get_terraform_cli_args()")],
  [
    "get_terraform_commands_that_need_vars",
    commands("apply", "console", "destroy", "import", "plan", "push", "refresh"),
  ],
  ["get_terraform_commands_that_need_locking", commands(...CHANGING_STATE, "taint", "untaint")],
  ["get_terraform_commands_that_need_input", commands("apply", "import", "init", "plan", "refresh")],
  ["get_terraform_commands_that_need_parallelism", commands("apply", "plan", "destroy")],
  ["get_terragrunt_dir", ({ directory }) => string(absolute(directory))],
  ["get_original_terragrunt_dir", ({ reading }) => string(absolute(reading.directory))],
  ["get_repo_root", () => string(absolute("."))],
  ["get_path_from_repo_root", ({ directory }) => string(directory)],
  ["get_path_to_repo_root", ({ directory }) => string(relative(directory, "."))],
  ["get_parent_terragrunt_dir", aboutInclude((_, included) => absolute(included))],
  ["path_relative_to_include", aboutInclude((unit, included) => relative(included, unit))],
  ["path_relative_from_include", aboutInclude(relative)],
  [
    "find_in_parent_folders",
    (file, args) => onPath(findInParentFolders)(file, args.length > 0 ? args : [string("terragrunt.hcl")]),
  ],
  ["read_terragrunt_config", readTerragruntConfig],
  ["read_tfvars_file", readTfvarsFile],
  ["mark_as_read", (_, [path]) => path],
  ["jsondecode", (_, [text]) => text && documents.get(text.type)],
  ["merge", (_, maps) => (maps.some(hasUnseenKeys) && maps.every(mayBeMap) ? shallowMerge(maps) : undefined)],
  ["basename", (_, [path]) => (textOf(path) === `/${CHECKOUT}` ? opaque(STRING, "the checkout's name") : undefined)],
  [
    "abspath",
    onPath((file, given) => {
      const path = locate(posix.dirname(file.path), given);
      return path === undefined ? opaque(STRING, "abspath()") : string(absolute(path));
    }),
  ],
  [
    "fileexists",
    onPath(({ path: caller, reading }, given) => {
      const path = locate(posix.dirname(caller), given);
      return path !== undefined && isConfiguration(path) ? bool(reading.files.read(path) !== undefined) : undefined;
    }),
  ],
]);
