import type { Address } from "../../addresses/address";
import { memoizedWeakly } from "../../base/memoized";
import { declarationAt, evaluateAside, type ExpandedBlock, type Instance, type ModuleInstance } from "../../eval";
import type { Expression, GetAttribute } from "../../hcl/ast";
import { argumentOf, attributesIn, literalString } from "../../hcl/queries";
import { childrenOf, freeVariables, unwrap } from "../../hcl/walk";
import { isMetaArgument } from "../../project/module";
import { hasOpaque, isWhollyKnown, type Value } from "../../values/value";
import { entriesIn, entriesOf } from "../entries";
import { argumentThatIsId } from "./names";

/**
 * A value, with each part that we lack replaced by where it comes from. It looks through locals and module inputs, so
 * `"${var.prefix}-logs"` is the same term wherever it is put together.
 */
export type Term =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "members"; readonly members: ReadonlyMap<string, Term> }
  /** An instance of a resource, or of a module that we cannot see into. */
  | { readonly kind: "reference"; readonly address: Address; readonly place?: Place }
  | { readonly kind: "formula"; readonly operator: string; readonly operands: readonly Term[] };

/** Where an expression is written: in one instance of a block, or elsewhere in its module. */
export interface Place {
  readonly block: ExpandedBlock;
  readonly instance?: Instance;
}

export const formula = (operator: string, operands: readonly Term[] = []): Term => ({
  kind: "formula",
  operator,
  operands,
});

export const NULL_TERM: Term = formula("null");
const text = (value: string): Term => ({ kind: "text", text: value });

const ROOTS = new Set(["var", "local", "module", "data", "path", "terraform", "each", "count"]);
const CONVERSIONS = new Set(["tostring", "tonumber", "tolist", "toset", "tomap", "sensitive", "nonsensitive"]);

/** `value` spares evaluating the expression again. */
export function termOf(written: Expression, place: Place, value: Value | undefined = valueOf(written, place)): Term {
  const exact = value && exactTerm(value, place.block.module);
  if (exact) return exact;
  const expr = unwrap(written);
  const inner = (each: Expression): Term => termOf(each, place);
  switch (expr.kind) {
    case "attribute":
      return namedTerm(expr, place) ?? selected(inner(expr.object), text(expr.name));
    case "index":
      return selected(inner(expr.collection), inner(expr.key));
    case "template":
      return joined(expr.parts.map(inner));
    case "tuple":
      return { kind: "members", members: new Map(expr.items.map((item, position) => [`${position}`, inner(item)])) };
    case "object": {
      const names = expr.items.map(({ key }) => literalString(key));
      if (names.includes(undefined)) break;
      return { kind: "members", members: new Map(expr.items.map((item, i) => [names[i] ?? "", inner(item.value)])) };
    }
    case "conditional": {
      const condition = valueOf(expr.condition, place);
      if (condition?.kind === "bool") return inner(condition.value ? expr.whenTrue : expr.whenFalse);
      break;
    }
    case "call":
      return CONVERSIONS.has(expr.name) && expr.args[0]
        ? inner(expr.args[0])
        : formula(expr.name, expr.args.map(inner));
    case "variable":
      return formula(expr.name);
    default:
  }
  return formula("operator" in expr ? expr.operator : expr.kind, childrenOf(expr).map(inner));
}

/** Undefined for an expression that reads the variable of a `for` or a `dynamic` around it. */
function valueOf(expr: Expression, { block, instance }: Place): Value | undefined {
  const isClosed = freeVariables(expr).every(({ name }) => ROOTS.has(name) || typesIn(block.module).has(name));
  return isClosed && !hasSplatItem(expr) ? evaluateAside(expr, block, instance) : undefined;
}

function hasSplatItem(expr: Expression): boolean {
  if (expr.kind === "attribute") return hasSplatItem(expr.object);
  return expr.kind === "index" ? hasSplatItem(expr.collection) : expr.kind === "splat-item";
}

const typesIn = memoizedWeakly(
  ({ module }: ModuleInstance) => new Set([...module.declarations.values()].map(({ type }) => type)),
);

const exactTerms = new WeakMap<object, Term | undefined>();

/** The term of a value in which every part is known, or is plainly an attribute of a resource. */
export function exactTerm(value: Value, module: ModuleInstance): Term | undefined {
  if (hasOpaque(value)) return undefined;
  if (value.kind === "null") return NULL_TERM;
  if (value.kind === "string" || value.kind === "number" || value.kind === "bool") return text(value.value.toString());
  if (value.kind === "sequence" || value.kind === "mapping") {
    // Every instance may be given one large map.
    const members = value.kind === "sequence" ? value.items : value.entries;
    if (exactTerms.has(members)) return exactTerms.get(members);
    const terms = new Map<string, Term>();
    for (const [name, member] of members.entries()) {
      const term = exactTerm(member, module);
      if (!term) break;
      terms.set(`${name}`, term);
    }
    const size = value.kind === "sequence" ? value.items.length : value.entries.size;
    exactTerms.set(members, terms.size === size ? { kind: "members", members: terms } : undefined);
    return exactTerms.get(members);
  }
  const [cause, another] = value.kind === "unknown" ? value.causes : [];
  const isComputed = ["template", "call", "binary", "conditional"].includes(value.origin?.kind ?? "");
  const place = cause?.attribute && !another && !isComputed && entriesOf(module.run).get(cause.attribute.of);
  return place ? selected({ kind: "reference", address: place.address, place }, text(cause.attribute.path)) : undefined;
}

/** `var.x`, `local.x`, `each.value`, or a resource or module call. Undefined for any other step. */
function namedTerm(expr: GetAttribute, place: Place): Term | undefined {
  const { block, instance } = place;
  const { module } = block;
  const declaration = declarationAt(expr, module.module);
  const named = declaration && module.blocks.get(declaration);
  if (named) return once(named, "", () => blockTerm(named));
  if (expr.object.kind !== "variable") return undefined;
  const { name } = expr;
  switch (expr.object.name) {
    case "var":
      return once(module, `var.${name}`, () => {
        const { caller } = module;
        const given = caller && argumentOf(caller.block.declaration.block, name);
        const value = given && caller.instance.body?.arguments.get(name);
        return given
          ? termOf(given, caller, value && isWhollyKnown(value) ? value : undefined)
          : formula(`var.${name}`);
      });
    case "local": {
      const local = module.module.locals.get(name);
      return local && once(module, `local.${name}`, () => termOf(local.value, { block }, module.local(name)?.value));
    }
    case "each":
      return name === "value" && instance?.key !== undefined
        ? selected(loopTerm(block), text(`${instance.key}`))
        : undefined;
    default:
      return undefined;
  }
}

export function loopTerm(block: ExpandedBlock): Term {
  const { loop } = block.declaration;
  return loop ? once(block, "loop", () => termOf(loop.value, { block }, block.collection)) : NULL_TERM;
}

function blockTerm(block: ExpandedBlock): Term {
  const termFor = (instance: Instance): Term =>
    block.declaration.mode === "data"
      ? dataTerm(block, instance)
      : { kind: "reference", address: instance.address, place: { block, instance } };
  const entries = entriesIn(block);
  const [first] = entries;
  if (first && first.instance.key === undefined) return termFor(first.instance);
  return { kind: "members", members: new Map(entries.map(({ instance }) => [`${instance.key}`, termFor(instance)])) };
}

/** A data source holds no state, so it is known by what it asks for and not by its address. */
function dataTerm(block: ExpandedBlock, instance: Instance): Term {
  const { declaration } = block;
  const attributes = attributesIn(declaration.block.body).filter(({ name }) => !isMetaArgument(declaration, name));
  return formula(
    `data.${declaration.type}`,
    attributes.map(({ name, value }) => formula(name, [termOf(value, { block, instance })])),
  );
}

function selected(whole: Term, key: Term): Term {
  if (key.kind !== "text") return formula("index", [whole, key]);
  const member = whole.kind === "members" ? whole.members.get(key.text) : undefined;
  const place = whole.kind === "reference" ? whole.place : undefined;
  return member ?? (place && attributeTerm(place, key.text)) ?? formula("index", [whole, key]);
}

/** A module's output, or an attribute that the resource's own argument gives. */
function attributeTerm({ block, instance }: Place, name: string): Term | undefined {
  if (!instance) return undefined;
  const { declaration } = block;
  const { child, body } = instance;
  const output = child?.module.outputs.get(name);
  const argument = name === "id" ? argumentThatIsId(declaration.type) : name;
  const expr =
    declaration.mode === "module"
      ? output && argumentOf(output, "value")
      : argument && argumentOf(declaration.block, argument);
  if (!expr) return undefined;
  const place = child ? { block: { ...block, module: child } } : { block, instance };
  const term = once(instance, name, () => termOf(expr, place, child ? undefined : body?.arguments.get(argument ?? "")));
  return term === NULL_TERM && !child ? undefined : term;
}

/** A template, with the templates inside it taken apart and neighbouring texts joined. */
function joined(parts: readonly Term[]): Term {
  const operands: Term[] = [];
  for (const part of parts.flatMap((each) => (isShortTemplate(each) ? each.operands : [each]))) {
    const last = operands.at(-1);
    if (part.kind === "text" && last?.kind === "text") operands.splice(-1, 1, text(last.text + part.text));
    else if (part.kind !== "text" || part.text !== "") operands.push(part);
  }
  return operands.length === 1 && operands[0] ? operands[0] : formula("template", operands);
}

/** A local that doubles another, again and again, would otherwise fill the memory. */
const MAX_PARTS = 100;

function isShortTemplate(term: Term): term is Term & { kind: "formula" } {
  return term.kind === "formula" && term.operator === "template" && term.operands.length <= MAX_PARTS;
}

const namedTerms = memoizedWeakly<object, Map<string, Term>>(() => new Map());

/** Computes a term once for each owner and name, and ends a cycle of references. */
function once(owner: object, name: string, compute: () => Term): Term {
  const terms = namedTerms(owner);
  const known = terms.get(name);
  if (known) return known;
  terms.set(name, formula("cycle"));
  const term = compute();
  terms.set(name, term);
  return term;
}
