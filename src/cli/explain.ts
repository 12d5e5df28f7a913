import { explain } from "../analysis";
import { prose } from "../base/prose";
import { uncheckedSentences } from "../output/coverage";
import { explanationJson } from "../output/json";
import { relocateExplanation } from "../output/relocate";
import { explanationText } from "../output/text/explanation";
import { nameText } from "../report/deployment-name";
import { configuredSettings, openWorkingCopy, type FileOptions } from "./working-copy";
import { terminalOf, withProgress, writeNote } from "./terminal";

export const EXPLAIN_FORMATS = ["text", "json"] as const;

export interface ExplainOptions extends FileOptions {
  readonly format: (typeof EXPLAIN_FORMATS)[number];
}

export async function runExplain(
  directory: string,
  address: string | undefined,
  options: ExplainOptions,
): Promise<void> {
  const copy = openWorkingCopy([directory], options);
  const settings = await configuredSettings(copy);
  const explanation = relocateExplanation(
    await withProgress(process.stderr, (onProgress) => explain(copy.tree, { ...settings, onProgress }, address)),
    copy.relocate,
  );
  if (explanation.deployments > 1)
    writeNote(
      prose`This is ${nameText(explanation.deployment)}, the first of ${explanation.deployments} deployments that ${"tfloop roots"} lists. Choose another with ${"--var-file"} or ${"--workspace"}.`,
    );
  for (const sentence of uncheckedSentences(explanation.unchecked)) writeNote(sentence);
  process.stdout.write(
    options.format === "json" ? explanationJson(explanation) : explanationText(explanation, terminalOf(process.stdout)),
  );
}
