import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { commitAll, ENV, loopOver } from "./cli/run";
import { scratch } from "./cli/scratch";
import { builtPath } from "./support/built";

const PROJECT = join(import.meta.dirname, "..");

const linkedTo = (instance: string) =>
  loopOver('toset(["a"])', "host") + loopOver('toset(["a"])', "link").replace("each.value", `${instance}.id`);

/** On Windows, npm and the commands that it installs are batch files. */
const shell = process.platform === "win32";

/** Offline and with an empty cache, so an install that wants any other package fails. */
function npm(cwd: string, ...args: string[]): string {
  const env = { ...ENV, npm_config_offline: "true", npm_config_cache: scratch(), npm_config_update_notifier: "false" };
  return execFileSync("npm", args, { cwd, env, shell, encoding: "utf8", stdio: "pipe" }).trim();
}

/** What a release holds for npm, with a fresh build. It has no sources, so nothing can be built from it. */
function release(): string {
  const directory = scratch();
  for (const file of ["package.json", "package-lock.json", ".gitignore", ".gitattributes", "LICENSE"]) {
    cpSync(join(PROJECT, file), join(directory, file));
  }
  cpSync(builtPath("."), join(directory, "dist"), { recursive: true });
  writeFileSync(join(directory, "dist/libraries/yaml.js.cache"), "left by a run in the checkout");
  commitAll(directory);
  return directory;
}

test.each([
  ["the tarball", (directory: string) => join(directory, npm(directory, "pack"))],
  // npm installs every devDependency of a git package that has a script named build, prepare, prepack or install.
  ["a git URL", (directory: string) => `git+${pathToFileURL(directory).href}`],
])("installed from %s, with no registry and no build, tfloop fixes a file", (_, specifier) => {
  const prefix = scratch();
  npm(prefix, "install", "--global", "--allow-git=root", "--prefix", prefix, specifier(release()));
  expect(readdirSync(prefix, { recursive: true }).filter((path) => path.endsWith(".cache"))).toEqual([]);

  const cwd = scratch({ "main.tf": linkedTo("terraform_data.host") });
  const command = join(prefix, shell ? "tfloop.cmd" : "bin/tfloop");
  expect(spawnSync(command, ["check", "--fix"], { cwd, env: ENV, shell, encoding: "utf8" })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Applied 1 fix"),
  });
  expect(readFileSync(join(cwd, "main.tf"), "utf8")).toBe(linkedTo("terraform_data.host[each.key]"));
});
