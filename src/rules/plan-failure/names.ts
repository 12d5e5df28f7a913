import { distinct, groupBy, type Group } from "../../base/collections";
import { listOf, prose, type Prose } from "../../base/prose";
import { scopeIn, type Fault, type ModuleInstance, type Run } from "../../eval";
import { isWithin } from "../../files/paths";
import { assignmentsIn, varFilesOf } from "../../project/deployment";
import type { Module } from "../../project/module";
import { meantAddress } from "../../repair/catalogue/names";
import { repairsFor } from "../../repair/search";
import type { RuleContext } from "../support/context";
import { unless } from "../support/errors";
import type { Diagnostic } from "../support/rule";
import { allowingFragments, makesBlocks, moduleAtBase, REJECTED } from "./proof";
import { isDeclared, undeclaredIn, type Reference } from "./references";
import { unseenDeclarer } from "./unseen-files";

/** More than this, in a module that we have no earlier state of, is a missing file and not a slip. */
const MAX_SLIPS = 3;

const NOUNS: Readonly<Record<string, string>> = {
  var: "variable",
  local: "local",
  module: "module call",
  data: "data source",
  ephemeral: "ephemeral resource",
};

const nounOf = (address: string): string => NOUNS[address.split(".")[0] ?? ""] ?? "resource";

/** One finding for each name that the module reads and does not declare. */
export function* undeclaredNames(instance: ModuleInstance, context: RuleContext): Iterable<Diagnostic> {
  const { module, caller } = instance;
  const { project, deployment } = context.run;
  // Only a unit shows what Terragrunt generates beside the module.
  const mayBeWrapped = !caller && project.hasTerragrunt && deployment?.found.finder !== "terragrunt";
  if (undeclaredIn(module).length === 0 || (mayBeWrapped && project.isRunByTerragrunt(module))) return;

  const inLoops = new Set(context.loopFaults.flatMap(({ kind, expr }) => (kind === "undeclared" ? [expr] : [])));
  const byName = groupBy(undeclaredIn(module), ({ address }) => address);
  const before = moduleAtBase(instance, context);
  const lacked = distinct(undeclaredIn(before ?? module).map(({ address }) => address));
  const unexplained: Group<Reference>[] = [];
  for (const [address, reads] of byName) {
    // A root's deployments show what sets its variables.
    const isLeftToValues = !deployment && address.startsWith("var.") && project.graph.roots.has(module.directory);
    if (isLeftToValues || reads.some(({ expr }) => inLoops.has(expr))) continue;
    const wasDeclared = before !== undefined && isDeclared(address, before);
    const name = address.slice(address.lastIndexOf(".") + 1);
    const unseen = mayBeWrapped
      ? prose`Terragrunt may generate one`
      : ((caller ? undefined : setFromOutside(address, context.run)) ??
        unseenDeclarer(name, module, project, caller ? [] : deployment?.files));
    const isSlip = meantAddress(address, module) !== undefined;
    const wasWhole = before !== undefined && lacked.length === 0;
    if (unseen) {
      if (module.failures.length === 0 && (wasDeclared || wasWhole || isSlip))
        yield unless(prose`another file declares it: ${unseen}`, undeclared(reads, instance, context));
    } else if (wasDeclared || !suggestsMissingFile(address, lacked, before)) {
      yield allowingFragments(undeclared(reads, instance, context), instance, context);
    } else if (before && !lacked.includes(address)) {
      const reason = prose`a file is added before the plan, as it must be for ${listOf(lacked, 3)}`;
      yield unless(reason, undeclared(reads, instance, context));
    } else {
      unexplained.push(reads);
    }
  }
  const [first, ...others] = unexplained;
  if (first) yield missingFile([first, ...others], instance);
}

/** Values that are kept away from a root often come with a file that declares them. */
function setFromOutside(address: string, { deployment, project, root }: Run): Prose | undefined {
  const name = address.replace(/^var\./, "");
  if (!deployment?.setInSomeDeployment?.has(name) || deployment.found.finder === "terragrunt") return undefined;
  const isOwn = (path: string): boolean =>
    isWithin(root.module.directory, path) && assignmentsIn(project.loader, path).has(name);
  const own = [...varFilesOf(deployment), ...project.graph.files.varFiles()];
  return own.some(isOwn) ? undefined : prose`a var file outside the root sets it`;
}

/** The base is deployed, so something does declare the names that it lacks. */
function suggestsMissingFile(address: string, lacked: readonly string[], before: Module | undefined): boolean {
  return before ? lacked.some((other) => nounOf(other) === nounOf(address)) : lacked.length > MAX_SLIPS;
}

function undeclared(reads: Group<Reference>, instance: ModuleInstance, context: RuleContext): Diagnostic {
  const faultOf = ({ expr, address, owner }: Reference): Group<Fault> => {
    const dot = address.lastIndexOf(".");
    const [root, name] = [address.slice(0, dot), address.slice(dot + 1)];
    return [{ kind: "undeclared", root, name, expr, scope: scopeIn(instance, owner) }];
  };
  const reached = reads.find(({ dynamics }) => makesBlocks(dynamics, instance, context));
  const first = reached ?? reads[0];
  const others = reads.filter((read) => read !== first);
  const { address, expr } = first;
  const faults = faultOf(first);
  const meant = meantAddress(address, instance.module);
  const noun: Prose = [nounOf(address)];
  const diagnostic: Diagnostic = {
    severity: "error",
    at: expr.range,
    cell: faults[0].scope.cell,
    argument: "",
    subject: address,
    headline: prose`${address} is not declared`,
    detail: prose`The module has no such ${noun}. ${REJECTED}`,
    hint: meant ? prose`Did you mean ${meant}?` : prose`Declare the ${noun}, or correct the name.`,
    related: others.map((read) => ({ at: read.expr.range, message: prose`it is read here too` })),
    fixes: () => repairsFor(faults, context, others.map(faultOf)),
  };
  return reached ? diagnostic : unless(prose`the ${"dynamic"} block around it stays empty`, diagnostic);
}

function missingFile(names: Group<Group<Reference>>, instance: ModuleInstance): Diagnostic {
  const [[{ expr, owner }]] = names;
  return {
    severity: "warning",
    at: expr.range,
    cell: scopeIn(instance, { ...owner, address: "", declaration: undefined }).cell,
    argument: "",
    subject: "undeclared",
    headline: prose`This module reads names that it does not declare`,
    detail: prose`It lacks ${listOf(names.map(([{ address }]) => address))}. ${"terraform plan"} fails unless a file that declares them is added first.`,
    related: names.slice(1).map(([read]) => ({ at: read.expr.range, message: prose`${read.address} is read here` })),
  };
}

export function* repeatedNames(instance: ModuleInstance, context: RuleContext): Iterable<Diagnostic> {
  const { ambiguous, variables, locals, outputs, declarations } = instance.module;
  for (const address of ambiguous) {
    const [kind, name = ""] = address.split(".");
    const block = kind === "var" ? variables.get(name) : kind === "output" ? outputs.get(name) : undefined;
    const at = (block ?? declarations.get(address)?.block)?.labelsRange ?? locals.get(name)?.nameRange;
    if (!at) continue;
    const diagnostic: Diagnostic = {
      severity: "error",
      at,
      cell: scopeIn(instance, { kind: "argument", address, range: at }).cell,
      argument: "",
      subject: "repeated",
      headline: prose`${address} is declared twice`,
      detail: prose`Terraform reads all the files of a directory as one module. ${REJECTED}`,
      hint: prose`Remove or rename one of them.`,
    };
    yield allowingFragments(diagnostic, instance, context);
  }
}
