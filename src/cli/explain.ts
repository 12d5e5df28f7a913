import { explain } from "../analysis";
import { explanationJson } from "../output/json";
import { relocateExplanation } from "../output/relocate";
import { explanationText } from "../output/text/explanation";
import { configuredSettings, openProject, type ProjectOptions } from "./project";
import { terminalOf } from "./stream-terminal";

export const EXPLAIN_FORMATS = ["text", "json"] as const;

export interface ExplainOptions extends ProjectOptions {
  readonly format: (typeof EXPLAIN_FORMATS)[number];
}

export async function runExplain(
  directory: string,
  address: string | undefined,
  options: ExplainOptions,
): Promise<void> {
  const project = openProject([directory], options);
  const settings = await configuredSettings(project);
  const explanation = relocateExplanation(await explain(project.tree, settings, address), project.relocate);
  process.stdout.write(
    options.format === "json" ? explanationJson(explanation) : explanationText(explanation, terminalOf(process.stdout)),
  );
}
