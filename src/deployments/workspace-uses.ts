import { localNameOf } from "../addresses/references";
import { reachable } from "../base/collections";
import { memoized, memoizedWeakly } from "../base/memoized";
import type { Body, Call, Expression } from "../hcl/ast";
import { dottedName, literalString } from "../hcl/queries";
import { childrenOf, descendants, unwrap } from "../hcl/walk";
import type { Module } from "../project/module";
import { blocksIn } from "../project/queries";

/** A place in the code that may tell the names of workspaces. */
export interface WorkspaceUse {
  readonly kind: "key" | "comparison" | "member" | "file";
  /** It holds the workspace's name whole, perhaps with text around it. */
  readonly name: Expression;
  /** The map, the other side of the comparison, or the list. For a file, its path again. */
  readonly among: Expression;
  /** A workspace that it does not name fails `always`, `perhaps` where a condition or loop decides, or `never`. */
  readonly fails: "always" | "perhaps" | "never";
}

const WORKSPACE = ["terraform.workspace", "tofu.workspace"];
const KEEPS_TEXT = new Set(["format", "join", "tostring", "abspath"]);
const READS_FILE = new Set(["file", "templatefile", "filebase64"]);

/** `trimprefix(terraform.workspace, "app-")` and its like, which take off text that can be put back. */
function isTrim({ name, args }: Call): boolean {
  return name === "trimprefix" || name === "trimsuffix" || (name === "replace" && literalString(args[2]) === "");
}

/** What `lower(name)` or `replace(name, "_", "-")` alters. A name with none of it comes through whole. */
function alteredBy({ name, args }: Call): RegExp | undefined {
  const separator = name === "replace" ? literalString(args[1]) : undefined;
  if (separator !== undefined) return /^[-_. ]$/.test(separator) ? new RegExp(`[${separator}]`) : undefined;
  return name === "lower" ? /[A-Z]/ : undefined;
}

/**
 * Follows the workspace's name through one module. `inputs` are the variables that are given it, as `var.NAME`.
 * With `followsTrims`, what is left of the name after a trim counts as the name.
 */
class WorkspaceUses {
  constructor(
    private readonly module: Module,
    private readonly inputs: readonly string[],
    private readonly followsTrims: boolean,
  ) {}

  /** The first local value that trims the name. */
  firstTrim(): Call | undefined {
    return [...this.module.locals.values()]
      .flatMap(({ value }) => descendants(value).filter((node) => node.kind === "call"))
      .find((call) => isTrim(call) && call.args.slice(0, 1).some(this.holdsName));
  }

  readonly all = memoized((fails: WorkspaceUse["fails"]): readonly WorkspaceUse[] => {
    const found: WorkspaceUse[] = [];
    for (const { value } of this.module.locals.values()) this.collect(value, fails, found);
    for (const { body } of blocksIn(this.module)) this.collectInBody(body, fails, found);
    return found;
  });

  /** A test for the names that reach this expression as they are. */
  unalteredIn(expr: Expression): (name: string) => boolean {
    const partsOf = (node: Expression): readonly Expression[] => {
      const local = this.module.locals.get(localNameOf(node) ?? "");
      return local ? [local.value] : childrenOf(node).filter(this.dependsOnName);
    };
    const altered = [...reachable([expr], partsOf)].flatMap((node) => (node.kind === "call" && alteredBy(node)) || []);
    return (name) => !altered.some((each) => each.test(name));
  }

  /** True where the name arrives whole. One that is cut up or rewritten cannot be told from what it becomes. */
  readonly holdsName = this.following((expr, holds) => {
    if (expr.kind === "conditional") return holds(expr.whenTrue) || holds(expr.whenFalse);
    if (expr.kind === "call" && alteredBy(expr)) return expr.args.slice(0, 1).some(holds);
    if (expr.kind === "call" && isTrim(expr)) return this.followsTrims && expr.args.slice(0, 1).some(holds);
    const keepsText = expr.kind === "call" ? KEEPS_TEXT.has(expr.name) : ["template", "tuple"].includes(expr.kind);
    return keepsText && childrenOf(expr).some(holds);
  });

  /** `terraform.workspace == "default" ? "dev" : terraform.workspace` lets in a name that no map has. */
  private readonly isUnconditional = this.following(
    (expr, holds) => expr.kind !== "conditional" && childrenOf(expr).some(holds),
  );

  private readonly dependsOnName = this.following((expr, holds) => childrenOf(expr).some(holds));

  /** Whether a lookup fails in code behind a guard, such as `count = terraform.workspace == "prod" ? 1 : 0`. */
  behind(guard: Expression | undefined, fails: WorkspaceUse["fails"]): WorkspaceUse["fails"] {
    if (!guard || fails === "never") return fails;
    return this.dependsOnName(guard) ? "never" : "perhaps";
  }

  /** A test that holds for the name itself, looks through locals, and leaves other expressions to `test`. */
  private following(
    test: (expr: Expression, holds: (inner: Expression) => boolean) => boolean,
  ): (expr: Expression) => boolean {
    const entered = new Set<string>();
    const holdsForLocal = memoized((name: string): boolean => {
      const value = this.module.locals.get(name)?.value;
      if (!value || entered.has(name) || entered.size > MAX_LOCALS_FOLLOWED) return false;
      entered.add(name);
      const result = holds(value);
      entered.delete(name);
      return result;
    });
    const holds = (outer: Expression): boolean => {
      const expr = unwrap(outer);
      const name = dottedName(expr) ?? "";
      if (WORKSPACE.includes(name) || this.inputs.includes(name)) return true;
      const local = localNameOf(expr);
      return local === undefined ? test(expr, holds) : holdsForLocal(local);
    };
    return holds;
  }

  private collectInBody({ attributes, blocks }: Body, fails: WorkspaceUse["fails"], found: WorkspaceUse[]): void {
    const loop = attributes.get("for_each") ?? attributes.get("count");
    const inside = this.behind(loop?.value, fails);
    for (const each of attributes.values()) this.collect(each.value, each === loop ? fails : inside, found);
    for (const { body } of blocks) this.collectInBody(body, inside, found);
  }

  private collect(expr: Expression, fails: WorkspaceUse["fails"], found: WorkspaceUse[]): void {
    for (const use of usesAt(expr, fails)) {
      if (!this.holdsName(use.name)) continue;
      found.push(use.fails === "always" && !this.isUnconditional(use.name) ? { ...use, fails: "perhaps" } : use);
    }
    const isCaught = expr.kind === "call" && (expr.name === "try" || expr.name === "can");
    const guard = expr.kind === "for" ? expr.collection : "condition" in expr ? expr.condition : undefined;
    const inside = isCaught ? "never" : this.behind(guard, fails);
    for (const child of childrenOf(expr)) this.collect(child, child === guard ? fails : inside, found);
  }
}

const followed = memoizedWeakly<Module, Map<string, WorkspaceUses>>(() => new Map());

/** The uses depend on the code alone, so all the deployments of a root share them. */
export function workspaceUses(module: Module, inputs: readonly string[] = [], followsTrims = false): WorkspaceUses {
  const create = (): WorkspaceUses => new WorkspaceUses(module, inputs, followsTrims);
  return memoized(create, followed(module))([followsTrims, ...inputs].join());
}

const MAX_LOCALS_FOLLOWED = 50;

/** What the expression would tell, if its `name` were the workspace's. */
function usesAt(expr: Expression, fails: WorkspaceUse["fails"]): WorkspaceUse[] {
  if (expr.kind === "index") return [{ kind: "key", name: expr.key, among: expr.collection, fails }];
  if (expr.kind === "binary" && (expr.operator === "==" || expr.operator === "!="))
    return [
      { kind: "comparison", name: expr.left, among: expr.right, fails: "never" },
      { kind: "comparison", name: expr.right, among: expr.left, fails: "never" },
    ];
  const [first, second, fallback] = expr.kind === "call" ? expr.args : [];
  if (expr.kind !== "call" || !first) return [];
  if (READS_FILE.has(expr.name)) return [{ kind: "file", name: first, among: first, fails }];
  if (expr.name === "lookup" && second)
    return [{ kind: "key", name: second, among: first, fails: fallback ? "never" : fails }];
  return expr.name === "contains" && second ? [{ kind: "member", name: second, among: first, fails: "never" }] : [];
}
