import { homedir } from "node:os";
import { join } from "node:path";
import { readUserFile } from "./cli-config";
import { basicAuthorization } from "./http";

/** The login that `.netrc` has for this very host. Its `default` entry would go to any host, and is not used. */
export function netrcAuthorization({ host, hostname }: URL): string | undefined {
  const file = process.env.NETRC || join(homedir(), process.platform === "win32" ? "_netrc" : ".netrc");
  const text = readUserFile(file).replace(/^\s*#.*/gm, "");
  const entries: Map<string, string>[] = [];
  for (const [, key = "default", value = ""] of text.matchAll(/\b(machine|login|password)\s+(\S+)|\bdefault\b/g)) {
    if (key === "machine" || key === "default") entries.push(new Map());
    entries.at(-1)?.set(key, value);
  }
  const entry = entries.find((each) => [host, hostname].includes(each.get("machine")?.toLowerCase() ?? ""));
  return entry && basicAuthorization(entry.get("login") ?? "", entry.get("password") ?? "");
}
