import { join } from "node:path";
import { gitHost, registry } from "./hosts";
import { machine } from "./machine";
import { repository, type Files } from "./packages";
import { serve } from "./servers";

export const REGISTRY = "registry.example.com";

/** Serves each module's versions as `registry.example.com/acme/NAME/any`, and as tags of `git.example.com/acme/NAME.git`. */
export async function catalogue(modules: Record<string, Record<string, Files>>) {
  const local = await machine();
  const git = await serve(gitHost(local.remotes));
  const locations = Object.entries(modules).map(([name, versions]) => {
    const tags = Object.entries(versions).map(([version, files]) => [`tags/v${version}`, files]);
    repository(join(local.remotes, `acme/${name}.git`), Object.fromEntries(tags));
    const each = Object.keys(versions).map((version) => [version, gitSource(name, version)]);
    return [`acme/${name}/any`, Object.fromEntries(each)];
  });
  const index = await serve(registry(Object.fromEntries(locations)));
  local.registryAt(REGISTRY, index.url);
  local.rewrite("https://git.example.com/", `${git.url}/`);
  /** The paths that any server has been asked for since the last call. */
  const asked = () => [index, git, local.proxy].flatMap(({ requests }) => requests.splice(0).map(({ url }) => url));
  return { ...local, asked, logins: () => [...index.logins(), ...git.logins()] };
}

export const gitSource = (name: string, version: string, subdirectory = "") =>
  `git::https://git.example.com/acme/${name}.git${subdirectory}?ref=v${version}`;

export const registryCall = (name: string, version: string, more = "", label = name) =>
  `module "${label}" {\n  source  = "${REGISTRY}/acme/${name}/any"\n  version = "${version}"\n  ${more}\n}\n`;

/** A module that loops over `var.names`, with this for a key. */
export const keyedBy = (key: string) => ({
  "main.tf": `variable "names" {
  type = list(string)
}
resource "terraform_data" "item" {
  for_each = { for index, name in var.names : ${key} => name }
  input    = each.value
}
`,
});
