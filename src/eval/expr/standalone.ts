import type { FileTree } from "../../files/file-tree";
import { pathWithin } from "../../files/paths";
import { callFunction } from "../../functions";
import type { CallFailure } from "../../functions/contract";
import type { Expression } from "../../hcl/ast";
import type { Value } from "../../values/value";
import type { Budget } from "./budget";
import { CallSite } from "./call-site";
import { evaluate } from "./expression";
import type { Host } from "./host";
import type { Fault } from "./records";
import { fail, Log, scopeOf } from "./scope";

/** The surroundings of an expression that lies in no module, as in a Terragrunt file. */
export interface Surroundings {
  readonly tree: FileTree;
  /** Where `file()` and its like start from. */
  readonly directory: string;
  /** The place in the tree of a path that such a function is given, if there is more to it than joining the two. */
  readonly locate?: (path: string) => string | undefined;
  /** Expressions that share one are limited together. */
  readonly budget: Budget;
  /** The value of `local` or, given an attribute, of `local.region` alone, so that locals can read each other. */
  readonly resolve: (name: string, attribute?: string) => Value | undefined;
  /** They come before Terraform's own, to which they leave a call by giving undefined. */
  readonly functions?: { get(name: string): ((args: readonly Value[]) => Value | CallFailure | undefined) | undefined };
}

/** Throws `LimitExceeded` when the budget runs out. */
export function evaluateStandalone(
  expr: Expression,
  { tree, directory, budget, resolve, functions, locate = (path) => pathWithin(directory, path) }: Surroundings,
): { readonly value: Value; readonly faults: readonly Fault[] } {
  const log = new Log();
  const host: Host = {
    budget,
    checksDeadCode: false,
    get failed() {
      return log.fails;
    },
    // Outside a module nothing checks names beforehand, so `try()` catches an unknown one.
    resolveName: (name, scope) => resolve(name.name) ?? fail(scope, name, { kind: "undeclared", root: name.name }),
    resolveReference: (step) =>
      step.kind === "attribute" && step.object.kind === "variable" ? resolve(step.object.name, step.name) : undefined,
    hasSchema: () => false,
    call: ({ name, range }, args, scope) =>
      functions?.get(name)?.(args) ?? callFunction(name, args, new CallSite(range, scope, tree, locate)),
    textOf: ({ path, start, end }) => tree.read(path)?.slice(start, end) ?? `${start}`,
    reject: (fault) => log.faults.push(fault),
  };
  return { value: evaluate(expr, scopeOf(host, log)), faults: log.faults };
}
