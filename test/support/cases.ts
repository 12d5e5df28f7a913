import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

const CASES = join(import.meta.dirname, "../cases");

const readJson = (path: string) => JSON.parse(readFileSync(path, "utf8"));

const fixes = readJson(join(CASES, "fixes.json"));

/** Each recorded case, with what `case.json` says, real Terraform's verdicts, and the safety of its fix if it has one. */
export const cases = ["basic", "reports"].flatMap((set) =>
  readdirSync(join(CASES, set)).map((name) => {
    const directory = join(CASES, set, name);
    const about = readJson(join(directory, "case.json"));
    const side = (which: string) => ({
      directory: join(directory, which),
      verdict: readJson(join(directory, `${which}.oracle.json`)),
    });
    const safety = ["safe", "unsafe"].find((each) => fixes[each].includes(name));
    return { name, set, safety, ...about, good: side("good"), bad: about.kind === "clean" ? undefined : side("bad") };
  }),
);

export function textsIn(directory: string): Record<string, string> {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [path.slice(directory.length + 1).replaceAll("\\", "/"), readFileSync(path, "utf8")]),
  );
}

export const needsNoProvider = ({ good, bad }) =>
  [good, bad ?? good].every(
    ({ directory }) =>
      !/^(resource|data) "(?!terraform_data)|required_providers/m.test(Object.values(textsIn(directory)).join("\n")),
  );
