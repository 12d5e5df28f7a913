import { namesOf } from "../../addresses/references";
import { groupBy, type Group } from "../../base/collections";
import { listOf, prose } from "../../base/prose";
import { calledModule, declarationAt, lookUp, moduleOf, type ExpandedBlock, type Fault } from "../../eval";
import { freeVariables, stepBase } from "../../hcl/walk";
import { isDownloaded } from "../../project/packages";
import { rootVariablesBehind } from "../support/chain";
import type { RuleContext } from "../support/context";
import { errorFor, unless } from "../support/errors";
import { lockOf } from "../support/lock";
import { isClaimedBy, type Diagnostic, type Rule } from "../support/rule";
import { meantName } from "../../base/spelling";
import { USE_OTHER_VERSION } from "./calls";
import { failedCondition } from "./conditions";
import { lacksItsValues } from "./proof";
import { unseenDeclarer } from "./unseen-files";

/** The faults that no loop has a part in, each in the words of the rule that would report it inside one. */
export function* failingExpressions(loopRules: readonly Rule[], context: RuleContext): Iterable<Diagnostic> {
  if (context.otherFaults.length === 0) return;
  // An undeclared local is found with the other names, wherever it is read.
  const own = context.otherFaults.filter((fault) => !(fault.kind === "undeclared" && fault.root === "local"));
  const groups = [...groupBy(own, ({ expr }) => expr).values()].flatMap((same) => [
    ...groupBy(same, (fault) => loopRules.find((rule) => isClaimedBy(rule, fault, context))),
  ]);
  // Each instance may enter a cycle at another place, and its rule makes one finding of them.
  const batches = groupBy(groups, ([, faults]) => (faults[0].kind === "cycle" ? "cycles" : faults));
  for (const batch of batches.values()) {
    const [[rule, faults]] = batch;
    const diagnostics =
      ownWords(faults, context) ??
      rule?.explain?.(
        batch.map(([, each]) => each),
        context,
      ) ??
      [];
    for (const diagnostic of diagnostics) yield* asProven(diagnostic, faults, context);
  }
}

function ownWords(faults: Group<Fault>, context: RuleContext): Diagnostic[] | undefined {
  const [fault] = faults;
  if (fault.kind === "condition") return failedCondition(faults as Group<Fault<"condition">>, context);
  const call = callRead(fault);
  const module = call && calledModule(call);
  if (fault.kind !== "no-attribute" || !call || !module) return undefined;
  const { name } = fault;
  const outputs = [...module.outputs.keys()];
  const meant = meantName(name, outputs);
  const diagnostic = errorFor(faults, context, {
    subject: name,
    headline: prose`${call.declaration.address} has no output ${name}`,
    detail: outputs.length > 0 ? prose`It has only ${listOf(outputs)}.` : prose`It has none.`,
    hint: meant
      ? prose`Did you mean ${meant}?`
      : prose`Read another output, or ${isDownloaded(module.directory) ? USE_OTHER_VERSION : prose`add this one to the module`}.`,
  });
  const unseen = unseenDeclarer(name, module, context.run.project);
  if (!unseen) return [diagnostic];
  return meant ? [unless(prose`another file of the module declares it: ${unseen}`, diagnostic)] : [];
}

/** The call in `module.net.id`. */
function callRead({ expr, scope }: Fault): ExpandedBlock | undefined {
  const read = declarationAt(stepBase(expr) ?? expr, moduleOf(scope));
  return read?.mode === "module" && !read.loop ? scope.cell.instance.blocks.get(read) : undefined;
}

function asProven(diagnostic: Diagnostic, faults: Group<Fault>, { run }: RuleContext): Diagnostic[] {
  const [fault] = faults;
  const { kind, scope, latent } = fault;
  if (latent && !failsValidation(fault)) {
    // Code that has never run tends to repeat its mistake.
    const sharedCause = kind === "no-attribute" ? `${scope.cell.source.address} ${fault.name}` : diagnostic.sharedCause;
    return [{ ...diagnostic, severity: "warning", sharedCause }];
  }
  const { declaration } = scope.cell.source;
  const isProviderType = kind === "wrong-type" && fault.use === "argument" && declaration !== undefined;
  const proven =
    isProviderType && diagnostic.severity === "error" && lockOf(declaration, scope.cell.instance) === "none"
      ? unless(prose`your version of the provider takes that, and no lock file shows which it is`, diagnostic)
      : diagnostic;
  if (kind === "cycle" || kind === "undeclared" || !lacksItsValues(run)) return [proven];

  // The pass with types reports it if it fails whatever they hold.
  const isOnDefault = ({ expr, scope: { cell } }: Fault): boolean =>
    rootVariablesBehind(expr, cell).some(({ value }) => value?.kind !== "opaque");
  return faults.every(isOnDefault) ? [] : [proven];
}

/** Before it counts a block's instances, Terraform checks its arguments against the types of the variables. */
function failsValidation(fault: Fault): boolean {
  const { expr, scope } = fault;
  if (scope.assumption ?? scope.splatItem ?? scope.binding?.loop ?? scope.binding?.dynamic) return false;
  if (freeVariables(expr).length === 0) return expr.kind !== "call" || !expr.name.includes("file");
  const isByType =
    fault.kind === "no-attribute" || (fault.kind === "wrong-type" && ["argument", "input"].includes(fault.use));
  return isByType && namesOf(expr)[0] === "var" && !lookUp(scope, "var");
}
