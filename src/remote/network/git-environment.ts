import { devNull } from "node:os";
import type { Context } from "./context";
import { basicAuthorization } from "./http";
import { run, type Exit } from "./process";

export type GitSetting = readonly [key: string, value: string];

export interface GitCommand {
  readonly args: readonly string[];
  readonly host: string;
  /** With the user's configuration, keys and helpers. Without it, git has no credential of any kind. */
  readonly asUser: boolean;
  /** Passed in the environment, which other users cannot read. */
  readonly settings?: readonly GitSetting[];
  readonly repository?: string;
  readonly written?: () => number;
}

/** What git needs in order to start and to reach the internet. */
const NEUTRAL_VARIABLES =
  /^(path|pathext|systemroot|comspec|tmp|temp|tmpdir|ld_library_path|git_exec_path|(https?|all|no)_proxy|ssl_cert_(file|dir)|git_ssl_ca(info|path)|curl_ca_bundle)$/i;

/** Git sets these for its hooks, and they would lead it to the repository that is being checked. */
const LOCATIONS =
  /^GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|NAMESPACE|SHALLOW_FILE|QUARANTINE_PATH|\w*OBJECT_DIRECTOR\w+)$/;

/** `HOME` is where curl finds `.netrc`. */
const NO_CONFIGURATION = {
  HOME: devNull,
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_ATTR_NOSYSTEM: "1",
};

const NO_QUESTIONS = { GIT_TERMINAL_PROMPT: "0", GCM_INTERACTIVE: "never", SSH_ASKPASS_REQUIRE: "never" };

const ALWAYS: readonly GitSetting[] = [
  ["core.hooksPath", devNull],
  ["core.fsmonitor", "false"],
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
  // One pack is quick to measure while it arrives.
  ["fetch.unpackLimit", "1"],
];

export function jobAuthorization(token: string): string {
  return basicAuthorization("x-access-token", token);
}

export function runGit(context: Context, command: GitCommand): Promise<Exit> {
  const { args, host, asUser, settings = [], repository = devNull, written } = command;
  const isKept = (name: string): boolean => (asUser ? !LOCATIONS.test(name) : NEUTRAL_VARIABLES.test(name));
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => isKept(name))),
    ...(asUser ? {} : NO_CONFIGURATION),
    ...NO_QUESTIONS,
    GIT_DIR: repository,
    LC_ALL: "C",
    GIT_HTTP_LOW_SPEED_LIMIT: "1",
    GIT_HTTP_LOW_SPEED_TIME: String(Math.ceil(context.limits.silenceMs / 1000)),
  };
  const all = [...(asUser ? inheritedSettings(context) : []), ...ALWAYS, ...settings];
  env.GIT_CONFIG_COUNT = String(all.length);
  for (const [index, [key, value]] of all.entries()) {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  return run(context, { program: "git", args, env, host, written });
}

/** Without the job's token, which the action sets for its own git commands. It would displace a token that reads more. */
function inheritedSettings({ job }: Context): GitSetting[] {
  const { env } = process;
  const settings = Array.from({ length: Number(env.GIT_CONFIG_COUNT ?? 0) }, (_, index): GitSetting => [
    env[`GIT_CONFIG_KEY_${index}`] ?? "",
    env[`GIT_CONFIG_VALUE_${index}`] ?? "",
  ]);
  if (!job) return settings;
  const header = `authorization: ${jobAuthorization(job.token)}`.toLowerCase();
  const holdsToken = (index: number): boolean => settings[index]?.[1].toLowerCase() === header;
  // The empty value before it drops the user's own headers.
  return settings.filter(([, value], index) => !holdsToken(index) && !(value === "" && holdsToken(index + 1)));
}
