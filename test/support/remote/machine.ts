import { appendFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { RemoteModules, type RemoteOptions, type RemoteResult } from "../../../src/remote";
import { answering, serve } from "./servers";

/** An empty home for one test, with no way out: ssh fails, and every host but loopback goes to a proxy that refuses. */
export async function machine() {
  const home = mkdtempSync(join(tmpdir(), "tfloop-remote-"));
  const proxy = await serve(answering(502));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });

  const inherited = /^(GIT_|TF_|TERRAFORM_|XDG_|SSL_CERT|NETRC|APPDATA)|proxy$/i;
  for (const name of Object.keys(process.env)) if (inherited.test(name)) vi.stubEnv(name, undefined);
  const variables = {
    HOME: home,
    USERPROFILE: home,
    CHECKPOINT_DISABLE: "1",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_SSH_COMMAND: "false",
    http_proxy: proxy.url,
    https_proxy: proxy.url,
    no_proxy: "127.0.0.1",
  };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);

  const append = (path: string, text: string) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    appendFileSync(join(home, path), text);
  };
  return {
    home,
    proxy,
    /** For a program that does not inherit this process's environment. */
    env: { ...variables, GIT_CONFIG_GLOBAL: join(home, ".gitconfig"), XDG_CACHE_HOME: join(home, ".cache") },
    append,
    cache: join(home, ".cache/tfloop/modules"),
    /** A folder for repositories. */
    remotes: join(home, "remotes"),
    rewrite: (from: string, to: string) => append(".gitconfig", `[url "${to}"]\n  insteadOf = ${from}\n`),
    registryAt: (host: string, origin: string) =>
      append(".terraformrc", `host "${host}" {\n  services = { "modules.v1" = "${origin}/v1/modules/" }\n}\n`),
  };
}

/** One call in a new run. Unless the options have a policy, the base makes the same call. */
export async function download(source: string, options: Partial<RemoteOptions> & { version?: string } = {}) {
  const remote = new RemoteModules({ trust: { sources: [source] }, ...options });
  const [result] = await remote.download([{ source, version: options.version }]);
  return result as RemoteResult;
}

export const UNTRUSTED = { trust: { sources: [] } };

export function packageOf(result: RemoteResult | undefined) {
  if (result?.kind !== "package") throw new Error(`Not downloaded: ${result?.message}`);
  return result;
}

export function textOf(result: RemoteResult | undefined, file = "main.tf") {
  const { directory, subdirectory } = packageOf(result);
  return readFileSync(join(directory, subdirectory, file), "utf8");
}

/** The name and text of every file under a directory. */
export function everythingIn(directory: string) {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return paths.map((path) => path + readFileSync(path, "latin1")).join("\n");
}
