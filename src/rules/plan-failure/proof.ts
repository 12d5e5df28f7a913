// How sure a failure is.
import { prose } from "../../base/prose";
import type { ModuleInstance, Run } from "../../eval";
import { blocksOfType, type Dynamic } from "../../hcl/queries";
import { assignedIn, getsValuesElsewhere } from "../../project/deployment";
import { isExample } from "../../project/examples";
import type { Module } from "../../project/module";
import type { RuleContext } from "../support/context";
import { unless } from "../support/errors";
import type { Diagnostic } from "../support/rule";

export const REJECTED = prose`${"terraform plan"} fails, whatever the values are.`;

/** The module as the base of a change has it. */
export function moduleAtBase({ address }: ModuleInstance, { base }: RuleContext): Module | undefined {
  return base?.modules.find((each) => each.address.withoutKeys === address.withoutKeys)?.module;
}

const AMONG_PIECES = /(^|\/)_?(fragments|mixins|partials|snippets)(\/|$)/;

/** Nothing calls the directory, and it holds pieces for a test or for people to copy, rather than something to plan. */
export function allowingFragments(diagnostic: Diagnostic, instance: ModuleInstance, { run }: RuleContext): Diagnostic {
  const { module } = instance;
  const { directory, declarations } = module;
  const isUncalled = directory !== "." && run.project.graph.roots.has(directory);
  const isFragment =
    isUncalled &&
    run.deployment?.found.certainty !== "stated" &&
    (AMONG_PIECES.test(directory) ||
      (!isSetUpToRun(module) && (declarations.size === 0 || isExample(run.project.loader, directory))));
  return isFragment ? unless(prose`these files are pieces that are copied elsewhere`, diagnostic) : diagnostic;
}

/** Terraform looks at the names in a `dynamic` block's content only when there is a block to make. */
export function makesBlocks(dynamics: readonly Dynamic[], instance: ModuleInstance, context: RuleContext): boolean {
  return dynamics.every(({ forEach }) => context.factAt("dynamic", forEach?.value, instance)?.expanded.blocks.length);
}

/** Nothing gives the root a value, and it either needs one or is kept among modules. Its defaults then prove little. */
export function lacksItsValues({ deployment, project, root: { module } }: Run): boolean {
  if (!deployment) return false;
  if (getsValuesElsewhere(project.loader, deployment)) return true;
  return isAmongModules(module) && !isSetUpToRun(module) && assignedIn(project.loader, deployment).length === 0;
}

/** False for what may be a module for others to call, though the repository has no call of it. */
export function isSurelyRoot(run: Run): boolean {
  const { deployment, project, root } = run;
  if (!deployment || deployment.test) return false;
  if (deployment.found.certainty === "stated" || isSetUpToRun(root.module)) return true;
  return !lacksItsValues(run) && project.setByCallers(root.module).length === 0;
}

const isAmongModules = ({ directory }: Module): boolean => /(^|\/)[\w-]*modules?\//.test(directory);

function isSetUpToRun({ otherBlocks }: Module): boolean {
  const settings = blocksOfType(otherBlocks, "terraform").flatMap(({ body }) => body.blocks);
  return [...otherBlocks, ...settings].some(({ type }) => ["provider", "backend", "cloud"].includes(type));
}
