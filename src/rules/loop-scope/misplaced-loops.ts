import { prose } from "../../base/prose";
import { calledModule, hasBothLoops, type ExpandedBlock } from "../../eval";
import type { Declaration } from "../../project/module";
import { switchAsFilter } from "../invalid-collection/switches";
import type { RuleContext } from "../support/context";
import type { Diagnostic } from "../support/rule";
import { ownProviderOf, settingsThatRead, valuesReadAtDestroy } from "../support/static-arguments";

type Complaint = Omit<Diagnostic, "severity" | "cell">;

const REFUSED = prose`Terraform refuses to load the module.`;

/** What Terraform rejects in a looped block before it evaluates anything. */
export function misplacedIn(block: ExpandedBlock, context: RuleContext): Diagnostic[] {
  const { declaration, header } = block;
  if (!header) return [];
  const complaints = [
    bothLoops(declaration, context),
    ownProvider(block),
    readAtDestroy(declaration),
    ...earlyReads(declaration, context),
  ];
  return complaints.flatMap((complaint) => (complaint ? [{ ...complaint, severity: "error", cell: header }] : []));
}

function bothLoops(declaration: Declaration, context: RuleContext): Complaint | undefined {
  const count = declaration.block.body.attributes.get("count");
  if (!count || !hasBothLoops(declaration)) return undefined;
  return {
    at: count.range,
    argument: "count",
    headline: prose`${declaration.address} has both ${"count"} and ${"for_each"}`,
    detail: prose`A block takes one loop. ${REFUSED}`,
    hint: prose`For a loop in a loop, build one map with an entry for each combination, and give that to ${"for_each"}.`,
    fixes: () => [switchAsFilter(declaration, context)],
  };
}

function ownProvider(block: ExpandedBlock): Complaint | undefined {
  const { mode, loop, address } = block.declaration;
  const called = mode === "module" ? calledModule(block) : undefined;
  const provider = called && ownProviderOf(called);
  if (!provider || !loop) return undefined;
  return {
    at: loop.range,
    argument: loop.name,
    subject: "provider",
    headline: prose`${address} cannot have ${loop.name}, because its module configures a provider`,
    detail: prose`A provider configuration cannot be repeated. ${REFUSED}`,
    hint: prose`Move the ${"provider"} block to the caller, and hand it on with ${"providers"}.`,
    related: [{ at: provider.header, message: prose`the provider is configured here` }],
  };
}

function readAtDestroy(declaration: Declaration): Complaint | undefined {
  const [read] = declaration.loop?.name === "for_each" ? valuesReadAtDestroy(declaration) : [];
  return (
    read && {
      at: read.range,
      argument: "provisioner",
      subject: "destroy",
      headline: prose`${"each.value"} is not defined when an instance is destroyed`,
      detail: prose`The element may be gone by then, so such a provisioner reads only ${"self"} and ${"each.key"}. ${REFUSED}`,
      hint: prose`Keep the value in an argument of the resource, and read it through ${"self"}.`,
    }
  );
}

function earlyReads(declaration: Declaration, context: RuleContext): Complaint[] {
  return settingsThatRead(declaration).map(({ read, argument }) => ({
    at: read.range,
    argument,
    headline: prose`${argument} cannot read ${context.text(read)}`,
    detail: prose`Terraform settles it for the whole block, before it runs any loop, and rejects the reference.`,
    hint: prose`Write the value out. To vary it, split the collection between two blocks.`,
  }));
}
