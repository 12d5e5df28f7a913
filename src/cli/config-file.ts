import { RULE_IDS, type Settings } from "../analysis";
import { plainText } from "../base/prose";
import type { Change } from "../files/file-tree";
import { visibleLines } from "../output/visible";
import { loadConfig } from "../settings/load-config";
import type { CheckedFiles } from "./project";

/** The project's settings with its configuration file. Standard error says where that is not the one in force. */
export async function configuredSettings(
  { configFile, tree, settings }: CheckedFiles,
  change?: Change,
): Promise<Settings> {
  const { config, notes } = await loadConfig(configFile, RULE_IDS, tree, change?.base);
  for (const note of notes) process.stderr.write(visibleLines(`note: ${plainText(note)}\n`));
  return { ...settings, config };
}
