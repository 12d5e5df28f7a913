import { setSecret } from "@actions/core";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../base/usage-error";
import { git } from "../files/git";

export function checkoutDirectory(): string {
  const workspace = process.env.GITHUB_WORKSPACE ?? process.cwd();
  if (existsSync(join(workspace, ".git"))) return workspace;
  throw new UsageError(
    "The workspace holds no git repository. Run `actions/checkout` before tfloop, with no `path`, on a runner that has git.",
  );
}

/** For every git process that we start, since a partial clone fetches as it reads. The token is never stored. */
export function authenticateGit(serverUrl: string, token: string): void {
  const credentials = Buffer.from(`x-access-token:${token}`).toString("base64");
  setSecret(credentials);
  const header = `http.${new URL(serverUrl).origin}/.extraheader`;
  const settings = [
    // The empty value drops a header that the checkout step stored: GitHub rejects a request with two.
    [header, ""],
    [header, `Authorization: basic ${credentials}`],
  ];
  const inherited = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  for (const [index, [key, value]] of settings.entries()) {
    process.env[`GIT_CONFIG_KEY_${inherited + index}`] = key;
    process.env[`GIT_CONFIG_VALUE_${inherited + index}`] = value;
  }
  process.env.GIT_CONFIG_COUNT = String(inherited + settings.length);
}

export function isShallow(checkout: string): boolean {
  return git(checkout, ["rev-parse", "--is-shallow-repository"]) === "true";
}
