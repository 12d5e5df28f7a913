import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { canonicalHost } from "../support/address";
import { codeOf, DownloadError } from "../support/failure";

/** What Terraform's CLI configuration says of registries, by host. */
export interface CliConfig {
  readonly tokens: ReadonlyMap<string, string>;
  /** `modules.v1` of each `host` block. */
  readonly moduleServices: ReadonlyMap<string, string>;
}

export function readCliConfig(): CliConfig {
  const tokens = new Map<string, string>();
  const moduleServices = new Map<string, string>();
  for (const { path, value } of configFiles().flatMap((file) => stringsIn(readUserFile(file)))) {
    const [block, label = "", ...rest] = path;
    const host = canonicalHost(label);
    if (host === undefined) continue;
    if (block === "credentials" && rest.join(" ") === "token") tokens.set(host, value);
    if (block === "host" && rest.join(" ") === "services modules.v1") moduleServices.set(host, value);
  }
  for (const [name, token] of Object.entries(process.env)) {
    const host = /^TF_TOKEN_(.+)/.exec(name)?.[1]?.replaceAll("__", "-").replaceAll("_", ".");
    if (host && token) tokens.set(canonicalHost(host) ?? host, token.trim());
  }
  return { tokens, moduleServices };
}

/** A later file overrides an earlier one. OpenTofu's own come first. */
function configFiles(): string[] {
  const { TF_CLI_CONFIG_FILE, TERRAFORM_CONFIG, APPDATA, XDG_CONFIG_HOME } = process.env;
  const chosen = TF_CLI_CONFIG_FILE || TERRAFORM_CONFIG;
  if (chosen) return [chosen];

  const tofu = join(XDG_CONFIG_HOME || join(homedir(), ".config"), "opentofu");
  const names = APPDATA ? ["tofu.rc", "terraform.rc", "terraform.d"] : [".tofurc", ".terraformrc", ".terraform.d"];
  const [tofuFile = "", file = "", directory = ""] = names.map((name) => join(APPDATA || homedir(), name));
  return [join(tofu, "tofurc"), ...tfrcFiles(tofu), tofuFile, file, ...tfrcFiles(directory)];
}

function tfrcFiles(directory: string): string[] {
  const names = existsSync(directory) ? readdirSync(directory).sort() : [];
  return names.filter((name) => /\.tfrc(\.json)?$/.test(name)).map((name) => join(directory, name));
}

/** Empty for a file that does not exist. */
export function readUserFile(path: string): string {
  try {
    return existsSync(path) ? readFileSync(path, "utf8") : "";
  } catch (error) {
    throw new DownloadError("local", `${path} cannot be read (${codeOf(error) ?? "no cause given"})`);
  }
}

const TOKEN = /#.*|\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|[\w.-]+|[{}[\]=:,]/g;

/**
 * Each value of a file, with the keys and labels that lead to it. These files are JSON or the first version of HCL,
 * which the parser of `.tf` files refuses: `dev_overrides { "acme/cloud" = "/src" }`.
 */
function stringsIn(text: string): { path: string[]; value: string }[] {
  const found: { path: string[]; value: string }[] = [];
  const open: string[][] = [];
  let keys: string[] = [];
  let expectsValue = false;
  for (const [token] of text.matchAll(TOKEN)) {
    if (/^[#/]/.test(token)) continue;
    if (token === "=" || token === ":") {
      expectsValue = true;
      continue;
    }
    const word = token.replace(/^"|"$/g, "").replace(/\\(["\\/])/g, "$1");
    if (token === "{" || token === "[") open.push(keys);
    else if (token === "}" || token === "]") open.pop();
    else if (expectsValue) found.push({ path: [...open.flat(), ...keys], value: word });
    keys = expectsValue || /^[{}[\],]/.test(token) ? [] : [...keys, word];
    expectsValue = false;
  }
  return found;
}
