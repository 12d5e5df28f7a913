import type { Prose } from "../base/prose";
import { nameText, shortNameText } from "../report/deployment-name";
import type { Finding } from "../report/finding";
import { visible } from "./visible";

const MAX_LINES = 100;

/** A command for a POSIX shell, in which the user's text stays text. */
export function shellLine(command: Prose): string {
  return command.map((part) => (typeof part === "string" ? part : `'${part.code.replaceAll("'", "'\\''")}'`)).join("");
}

/** A finding's commands, under a comment for each deployment. */
export function commandLines({ commands = [] }: Finding): string[] {
  const all = commands.flatMap(({ deployment, lines }) => [
    `# In ${nameText(deployment) === "." ? "the root module, on its own values" : shortNameText(deployment)}`,
    ...lines.map(shellLine),
  ]);
  const rest = all.length > MAX_LINES ? ["# This is not all. The JSON report has the rest."] : [];
  return [...all.slice(0, MAX_LINES), ...rest].map(visible);
}
