import { analyze, type Settings } from "../../src/analysis";
import { Revision } from "../../src/analysis/check/revision";
import type { FileTree } from "../../src/files/file-tree";
import { memoryTree } from "../../src/files/overlay-tree";
import { Loader } from "../../src/project/loader";
import { nameText } from "../../src/report/deployment-name";
import type { Files } from "./rule";

const ALL = { paths: ["."], varFiles: [] };

/** The name of each deployment, with a mark on those that are guesses. */
export function deploymentNames(files: Files, settings: Partial<Settings> = {}, tree: FileTree = memoryTree(files)) {
  return new Revision(new Loader(tree), { ...ALL, ...settings })
    .targetsIn()
    .flatMap(({ deployment }) =>
      deployment ? nameText(deployment.name) + (deployment.found.certainty === "guess" ? "?" : "") : [],
    );
}

/** The severity and rule of each error and warning. */
export async function verdicts(files: Files) {
  const { findings } = await analyze(memoryTree(files), ALL);
  return findings.filter(({ severity }) => severity !== "notice").map(({ severity, rule }) => `${severity} ${rule}`);
}

/** A loop that fails if the list repeats an item. */
export const keyedBy = (list: string) => `resource "terraform_data" "net" {
  for_each = { for zone in ${list} : zone => zone }
  input    = each.value
}
`;
