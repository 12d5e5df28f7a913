import { listDeployments } from "../analysis";
import { deploymentsJson } from "../output/json";
import { relocateDeployment } from "../output/relocate";
import { deploymentsText } from "../output/text/deployments";
import { terminalOf } from "./terminal";
import { configuredSettings, openWorkingCopy, type FileOptions } from "./working-copy";

export const ROOTS_FORMATS = ["text", "json"] as const;

export interface RootsOptions extends FileOptions {
  readonly format: (typeof ROOTS_FORMATS)[number];
}

export async function runRoots(paths: readonly [string, ...string[]], options: RootsOptions): Promise<void> {
  const copy = openWorkingCopy(paths, options);
  const { deployments, unchecked } = await listDeployments(copy.tree, await configuredSettings(copy));
  const list = {
    deployments: deployments.map((deployment) => relocateDeployment(deployment, copy.relocate)),
    unchecked: unchecked.map((unit) => ({ ...unit, directory: copy.relocate(unit.directory) })),
  };
  process.stdout.write(
    options.format === "json" ? deploymentsJson(list) : deploymentsText(list, terminalOf(process.stdout)),
  );
}
