// Terraform orders the parts of a module call by what their code refers to, before it knows any instance. So a
// looped call can be in a cycle that no evaluation runs into: with no instances, or through an input that no output reads.
import { groupBy, reachable } from "../../base/collections";
import { memoized, memoizedWeakly } from "../../base/memoized";
import type { Attribute, Body, Expression } from "../../hcl/ast";
import { argumentOf, attributesIn, dottedName, generatedType } from "../../hcl/queries";
import { rootOf, stepBase, walkInScope } from "../../hcl/walk";
import { callsIn, isMetaArgument, META_BLOCKS, type Declaration, type Module } from "../../project/module";
import { resolveCall } from "../../project/resolver";
import { NULL } from "../../values/value";
import { MAX_MODULE_DEPTH } from "../expr/limits";
import { Log, failRegardless, scopeOf } from "../expr/scope";
import { Cell } from "./cell";
import type { ModuleInstance } from "./module-instance";
import { declarationAt } from "./references";

/** A variable, local or resource, a whole call, or a part of a call: `in NAME`, `out NAME` or `expand`. */
type Node = string;

interface Edge {
  readonly to: Node;
  readonly expr?: Expression;
}

/** The variables of a called module that one of its outputs depends on. */
type InputsBehind = (call: Declaration, output: string) => readonly string[];

export function checkCallCycles(instance: ModuleInstance): void {
  const { module, run } = instance;
  for (const call of suspectsIn(module)) {
    const path = instance.callers.map(({ block }) => block.declaration.name);
    const edges = graphOf(module, inputsBehindIn(instance, module, path));
    const [cycle] = argumentsOf(call).flatMap((attribute) => {
      const way = wayBack(partOf(call, attribute), edges);
      return way ? [{ attribute, way }] : [];
    });
    if (!cycle) continue;

    const { name: argument, range, value } = cycle.attribute;
    const { address } = call;
    const cell = new Cell(
      instance,
      { kind: "argument", address, argument, range, expr: value, declaration: call },
      () => NULL,
    );
    const others = cycle.way.flatMap(({ to }) => cellFor(to.split(" ")[0] ?? "", instance) ?? []);
    for (const other of others) cell.addRead(other);
    // The evaluation may have run into the same cycle, at a place that says less.
    run.log.keepFaults(
      (fault) =>
        fault.kind !== "cycle" ||
        !fault.cells.some((member) => member.instance === instance && member.source.declaration === call),
    );
    const scope = scopeOf(cell, new Log<Cell>(), argument);
    failRegardless(scope, cycle.way[0]?.expr ?? value, { kind: "cycle", cells: [cell, ...others] });
  }
}

function cellFor(address: string, instance: ModuleInstance): Cell | undefined {
  return instance.cells.get(address) ?? instance.cells.get(`${address} stand-in`);
}

/** The looped calls that lead to a cycle if every output depends on every input. Nearly always there is none. */
const suspectsIn = memoizedWeakly((module: Module): Declaration[] => {
  const calls = callsIn(module).filter(({ loop }) => loop);
  const edges = graphOf(module, (call) => argumentsOf(call).map(({ name }) => name));
  const starts = calls.map(({ address }) => address);
  const cyclic = leadingToCycles(starts, (node) => edges(node).map(({ to }) => to));
  return calls.filter(({ address }) => cyclic.has(address));
});

/** What is left of a graph once every node that needs nothing more has been taken away. */
function leadingToCycles(starts: readonly Node[], next: (node: Node) => Node[]): Set<Node> {
  const needs = new Map([...reachable(starts, next)].map((node) => [node, new Set(next(node))]));
  const edges = [...needs].flatMap(([from, targets]) => [...targets].map((to) => ({ from, to })));
  const arriving = groupBy(edges, ({ to }) => to);
  const settled = reachable(
    [...needs.keys()].filter((node) => needs.get(node)?.size === 0),
    (node) =>
      (arriving.get(node) ?? []).flatMap(({ from }) => {
        const left = needs.get(from);
        return left?.delete(node) && left.size === 0 ? [from] : [];
      }),
  );
  return new Set([...needs.keys()].filter((node) => !settled.has(node)));
}

const argumentsOf = (call: Declaration): Attribute[] =>
  [...call.block.body.attributes.values()].filter((each) => each === call.loop || !isMetaArgument(call, each.name));

const partOf = (call: Declaration, attribute: Attribute): Node =>
  `${call.address} ${attribute === call.loop ? "expand" : `in ${attribute.name}`}`;

/** A module that we cannot see into may give an output that depends on no input. */
function inputsBehindIn(instance: ModuleInstance, caller: Module, path: readonly string[]): InputsBehind {
  const { project, root } = instance.run;
  const graphIn = memoized((call: Declaration) => {
    const inner = [...path, call.name];
    const module = resolveCall(project.loader, { root: root.module.directory, key: inner.join("."), caller, call });
    if (!module || inner.length > MAX_MODULE_DEPTH) return undefined;
    return { module, edges: graphOf(module, inputsBehindIn(instance, module, inner)) };
  });
  return (call, output) => {
    const called = graphIn(call);
    const block = called?.module.outputs.get(output);
    const value = block && argumentOf(block, "value");
    if (!called || !value) return [];
    const targets = (edges: readonly Edge[]): Node[] => edges.map(({ to }) => to);
    const behind = reachable(targets(referencesOf(value, called.module)), (node) => targets(called.edges(node)));
    return [...called.module.variables.keys()].filter((name) => behind.has(`var.${name}`));
  };
}

function graphOf(module: Module, inputsBehind: InputsBehind): (node: Node) => readonly Edge[] {
  const of = (expr: Expression | undefined): readonly Edge[] => (expr ? referencesOf(expr, module) : []);
  return memoized((node: Node): readonly Edge[] => {
    const [address = "", part, name = ""] = node.split(" ");
    if (module.ambiguous.has(address)) return [];
    if (address.startsWith("local.")) return of(module.locals.get(address.slice("local.".length))?.value);
    const declaration = module.declarations.get(address);
    if (!declaration) return [];
    const { block, mode, loop } = declaration;
    if (mode !== "module") return attributesIn(withoutMetaBlocks(block.body)).flatMap(({ value }) => of(value));
    if (part === "expand") return of(loop?.value);
    const expand = { to: `${address} expand` };
    if (part === "in") return [...of(argumentOf(block, name)), expand];
    const inputs = part === "out" ? inputsBehind(declaration, name) : argumentsOf(declaration).map((each) => each.name);
    return [expand, ...inputs.map((input) => ({ to: `${address} in ${input}` }))];
  });
}

function withoutMetaBlocks(body: Body): Body {
  return { ...body, blocks: body.blocks.filter((block) => !META_BLOCKS.has(generatedType(block))) };
}

function referencesOf(whole: Expression, module: Module): Edge[] {
  const edges: Edge[] = [];
  walkInScope(whole, [], (expr, bound) => {
    const root = expr.kind === "attribute" ? rootOf(expr) : undefined;
    const to = root && !bound.includes(root.name) ? nodeAt(expr, module) : undefined;
    if (to) edges.push({ to, expr });
    return to !== undefined;
  });
  return edges;
}

function nodeAt(expr: Expression, module: Module): Node | undefined {
  const base = stepBase(expr);
  if (expr.kind !== "attribute" || !base) return undefined;
  if (base.kind === "variable" && (base.name === "var" || base.name === "local")) return dottedName(expr);
  // A reference depends on one output alone only when the instance key is a literal.
  const isKeyed = base.kind === "index" && (base.key.kind === "literal" || base.key.kind === "number");
  const call = declarationAt(isKeyed ? base.collection : base, module);
  return call?.mode === "module" ? `${call.address} out ${expr.name}` : declarationAt(expr, module)?.address;
}

/** The shortest way from a node back to itself. */
function wayBack(start: Node, edges: (node: Node) => readonly Edge[]): Edge[] | undefined {
  const arrivals = new Map<Node, { from: Node; edge: Edge }>();
  reachable([start], (from) =>
    edges(from).map((edge) => {
      if (!arrivals.has(edge.to)) arrivals.set(edge.to, { from, edge });
      return edge.to;
    }),
  );
  const way: Edge[] = [];
  for (let step = arrivals.get(start); step; step = step.from === start ? undefined : arrivals.get(step.from))
    way.push(step.edge);
  return way.length > 0 ? way.reverse() : undefined;
}
