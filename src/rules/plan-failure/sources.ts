import { prose } from "../../base/prose";
import { calledModule, type ExpandedBlock } from "../../eval";
import { seemsAbsent } from "../../files/absent";
import { ancestorsOf } from "../../files/paths";
import { argumentOf } from "../../hcl/queries";
import { isExample } from "../../project/examples";
import { isMounted } from "../../project/packages";
import type { RuleContext } from "../support/context";
import { unless } from "../support/errors";
import type { Diagnostic } from "../support/rule";

/** A local `source` that leads nowhere. A directory that was never in the repository may come from another checkout. */
export function* missingSource(call: ExpandedBlock, context: RuleContext): Iterable<Diagnostic> {
  if (calledModule(call)) return;
  const { project } = context.run;
  const { loader } = project;
  const { declaration } = call;
  const caller = call.module.module;
  const directory = loader.localDirectoryOf(caller, declaration);
  if (directory === undefined || isMounted(caller.directory) || !seemsAbsent(loader.tree, directory)) return;
  // A submodule that is not checked out is an empty directory.
  if (ancestorsOf(directory).some((each) => loader.tree.list(each)?.length === 0)) return;
  const cell = context.cellOf(call);
  const source = argumentOf(declaration.block, "source");
  if (!cell || !source) return;

  const diagnostic: Diagnostic = {
    severity: "error",
    at: source.range,
    cell,
    argument: "source",
    headline: prose`The source of ${declaration.address} does not exist`,
    detail: prose`The repository has no directory ${directory}, so ${"terraform init"} fails.`,
    hint: prose`Correct the path, or restore the module.`,
  };
  // Examples are often written for the place that they are copied to, and Terragrunt lays a unit's files over a module.
  const mayBeCopied = isExample(loader, caller.directory) || project.isRunByTerragrunt(caller);
  if (project.isRemoved(directory)) yield diagnostic;
  else if (!mayBeCopied) yield unless(prose`a pipeline puts the module there`, diagnostic);
}
