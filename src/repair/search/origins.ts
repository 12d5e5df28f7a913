import { localNameOf, variableNameOf } from "../../addresses/references";
import { reachable } from "../../base/collections";
import { contains } from "../../base/range";
import { lookUp, type Cell, type Scope } from "../../eval";
import type { Call, Expression } from "../../hcl/ast";
import { argumentOf, attributesIn, branchesOf, dottedName, literalString } from "../../hcl/queries";
import { descendants, rootOf, stepBase, unwrap } from "../../hcl/walk";
import { ancestorsOf, referencesTo } from "../../project/queries";
import { iteratorsAt } from "../loops";
import type { Failure, Site } from "../suspect";

const MAX_SITES = 200;

/** These hand on the members of their arguments. */
const KEEP_MEMBERS = new Set([
  ...["merge", "concat", "coalesce", "coalescelist", "try", "setunion", "values", "slice", "reverse"],
  ...["toset", "tolist", "tomap", "distinct", "compact", "sort", "sensitive", "nonsensitive"],
]);
const PICK_A_MEMBER = new Set(["lookup", "element", "one"]);

/** The operands and all that they come from, through loops, locals and module calls. The nearest come first. */
export function originsOf(operands: readonly Site[], failure: Failure): Site[] {
  const sites = [...operands];
  for (const site of sites) {
    // One step into a list of data may give thousands.
    for (const next of sites.length < MAX_SITES ? stepBack(site, failure).slice(0, MAX_SITES - sites.length) : [])
      if (!sites.some(({ expr, path }) => expr === next.expr && path.length === next.path.length)) sites.push(next);
  }
  return sites;
}

function stepBack(site: Site, failure: Failure): Site[] {
  const { expr, path } = site;
  const to = (inner: Expression, steps: Site["path"]): Site => ({ ...site, ...UNSEEN, expr: inner, path: steps });
  const named = definitionOf(site, failure);
  if (named) return [named];
  if (unwrap(expr) !== expr || expr.kind === "conditional")
    return branchesOf(expr).map((branch) => ({ ...site, expr: branch }));
  const [step, ...rest] = path;
  switch (expr.kind) {
    case "attribute": {
      // `var`, `each` and a resource's type are no values.
      const object = to(expr.object, [expr.name, ...path]);
      return expr.object.kind !== "variable" || definitionOf(object, failure) ? [object] : [];
    }
    case "index":
      return [to(expr.collection, [literalString(expr.key), ...path])];
    case "call":
      return argumentsBehind(expr, path).map(([argument, steps]) => to(argument, steps));
    case "for":
      if (path.length === 0) return [];
      return [to(expr.value, expr.groups ? rest.slice(1) : rest)];
    case "tuple":
      return path.length > 0 ? expr.items.map((item) => to(item, rest)) : [];
    case "object":
      return expr.items
        .filter(({ key }) => path.length > 0 && (step === undefined || (literalString(key) ?? step) === step))
        .map(({ value }) => to(value, rest));
    default:
      return [];
  }
}

const UNSEEN = { value: undefined, loop: undefined };

function argumentsBehind({ name, args, expandsLast }: Call, path: Site["path"]): [Expression, Site["path"]][] {
  const [first] = args;
  if (first && PICK_A_MEMBER.has(name)) return [[first, [literalString(args[1]), ...path]]];
  if (path.length === 0) return name === "try" ? args.map((arg) => [arg, path]) : [];
  if (first && name === "flatten") return leavesOf(first).map((leaf) => [leaf, leaf === first ? path : path.slice(1)]);
  if (!KEEP_MEMBERS.has(name)) return [];
  return args.map((arg) => [arg, expandsLast && arg === args.at(-1) ? [undefined, ...path] : path]);
}

/** What is left of nested lists once they are flattened. */
function leavesOf(expr: Expression): Expression[] {
  return branchesOf(expr).flatMap((branch) => {
    const members = branch.kind === "tuple" ? branch.items : branch.kind === "for" && !branch.key ? [branch.value] : [];
    return members.length > 0 ? members.flatMap(leavesOf) : [branch];
  });
}

/** For a name: the loop that it is an element of, or the local, argument or output that gives it its value. */
function definitionOf(site: Site, { scope, evaluation }: Failure): Site | undefined {
  const { expr, instance, declaration, path } = site;
  const { module, caller } = instance;
  const name = dottedName(expr) ?? "";
  const inLoop = (loop?: Expression): Site => ({
    ...site,
    path: [undefined, ...path],
    isReadConditionally: site.isReadConditionally === true || maySkip(site, loop, scope),
  });
  if (expr.kind === "variable") {
    const loop = ancestorsOf(expr, module).find((node) => node.kind === "for" && node.valueName.name === name);
    if (loop?.kind !== "for") return undefined;
    return {
      ...inLoop(loop),
      loop: "for",
      expr: loop.collection,
      value: evaluation.factAt("for", loop, instance)?.collection,
    };
  }
  if (name === "each.value" && declaration?.loop)
    return {
      ...inLoop(),
      loop: "for_each",
      expr: declaration.loop.value,
      value: instance.blocks.get(declaration)?.collection,
    };
  const dynamic = name.endsWith(".value")
    ? lookUp(scope, name.slice(0, -".value".length))?.dynamic?.forEach
    : undefined;
  if (dynamic) {
    const value = evaluation.factAt("dynamic", dynamic.value, instance)?.expanded.collection;
    return { ...inLoop(), loop: "dynamic", expr: dynamic.value, value };
  }
  const local = module.locals.get(localNameOf(expr) ?? "");
  if (local) {
    const shared = site.shared ?? (referencesTo(name, module).length > 1 ? name : undefined);
    const { isReadConditionally } = site;
    return { instance, path, shared, isReadConditionally, expr: local.value, value: instance.cells.get(name)?.value };
  }
  const given = caller && argumentOf(caller.block.declaration.block, variableNameOf(expr) ?? "");
  if (given)
    return { ...site, instance: caller.block.module, declaration: caller.block.declaration, expr: given, shared: name };
  return outputOf(site);
}

/** A round of the loop may not read its element here: in a branch, or in an inner loop that may be empty. */
function maySkip({ expr, instance }: Site, loop: Expression | undefined, scope: Scope): boolean {
  const around = ancestorsOf(expr, instance.module);
  const isInBranch = (loop ? around.slice(0, around.indexOf(loop)) : around).some(
    (node) =>
      (node.kind === "conditional" && !contains(node.condition.range, expr.range)) ||
      (node.kind === "for" && !contains(node.collection.range, expr.range)),
  );
  const { name, dynamic } = iteratorsAt(scope)[0] ?? {};
  const content = !loop && name !== rootOf(expr)?.name ? dynamic?.content : undefined;
  return isInBranch || (content !== undefined && contains(content.range, expr.range));
}

function outputOf(site: Site): Site | undefined {
  const { expr, instance } = site;
  if (expr.kind !== "attribute") return undefined;
  const address = dottedName(expr.object) ?? dottedName(stepBase(expr.object) ?? expr.object);
  const call = instance.module.declarations.get(address ?? "");
  const child = call && instance.blocks.get(call)?.instances[0]?.child;
  const value = child?.cells.get(`output.${expr.name}`)?.source.expr;
  return (
    child && value && { ...site, instance: child, declaration: undefined, expr: value, shared: `output.${expr.name}` }
  );
}

/** Every part of the code that a cell reads. An unknown or a sensitive mark can come from any of them, whatever its shape. */
export function inputsOf(cells: readonly Cell[]): Site[] {
  const isOwn = (cell: Cell): boolean => cell.source.kind !== "resource" || cells.includes(cell);
  return [...reachable(cells, ({ reads }) => [...reads].filter(isOwn))].flatMap(({ source, instance }) => {
    const { expr, declaration } = source;
    const wholes = expr ? [expr] : declaration ? attributesIn(declaration.block.body).map(({ value }) => value) : [];
    return wholes.flatMap(descendants).map((part) => ({ expr: part, instance, declaration, path: [] }));
  });
}
