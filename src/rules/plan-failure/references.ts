// The names that a module reads. Terraform resolves them before it evaluates, so no `try`, branch or `count` hides one.
import { namesOf } from "../../addresses/references";
import { memoizedWeakly } from "../../base/memoized";
import type { Cell } from "../../eval";
import type { Block, Body, Expression, GetAttribute } from "../../hcl/ast";
import { argumentOf, blocksOfType, dottedName, dynamicOf, generatedType, type Dynamic } from "../../hcl/queries";
import { walkInScope } from "../../hcl/walk";
import type { Module } from "../../project/module";

type Owner = Cell["source"];

export interface Reference {
  readonly expr: GetAttribute;
  /** `var.x`, `local.x`, `module.x`, `a_b.c` or `data.a_b.c`. */
  readonly address: string;
  readonly owner: Owner;
  /** The `dynamic` blocks whose content it is in. Terraform looks there only if they make a block. */
  readonly dynamics: readonly Dynamic[];
}

interface Place extends Omit<Reference, "expr" | "address"> {
  /** Only the enclosing loops and `check` block define these. */
  readonly bound: readonly string[];
  readonly isJson?: boolean;
}

/** Their values are keywords, types, constants or addresses. */
const NO_REFERENCES: Readonly<Record<string, readonly string[]>> = {
  resource: ["provider"],
  data: ["provider"],
  ephemeral: ["provider"],
  module: ["providers", "source", "version"],
  variable: ["type", "default", "description"],
  output: ["type", "description"],
  lifecycle: ["ignore_changes"],
  import: ["to", "provider"],
};

export function isDeclared(address: string, { variables, locals, declarations }: Module): boolean {
  if (address.startsWith("var.")) return variables.has(address.slice("var.".length));
  return address.startsWith("local.") ? locals.has(address.slice("local.".length)) : declarations.has(address);
}

export const undeclaredIn = memoizedWeakly((module: Module): readonly Reference[] => {
  const found: Reference[] = [];

  const inExpression = (whole: Expression, { bound: outer, isJson, owner, dynamics }: Place): void =>
    walkInScope(whole, outer, (expr, bound) => {
      if (expr.kind !== "attribute") return false;
      const address = addressAt(expr, bound, isJson);
      if (address === undefined) return false;
      if (!isDeclared(address, module) && !bound.includes(address)) found.push({ expr, address, owner, dynamics });
      return true;
    });

  const inBody = ({ attributes, blocks, json }: Body, skipped: readonly string[] = [], outer: Place): void => {
    const place = json ? { ...outer, isJson: true } : outer;
    attributes.forEach(({ name, value }) => {
      if (value.kind !== "literal" && !skipped.includes(name)) inExpression(value, place);
    });
    for (const block of blocks) {
      if (block.type !== "dynamic") {
        const isMeta = block.type === "lifecycle" || (block.type === "data" && block.labels.length === 2);
        inBody(block.body, isMeta ? NO_REFERENCES[block.type] : [], place);
        continue;
      }
      const dynamic = dynamicOf(block);
      const bound = [...place.bound, dynamic.iterator, generatedType(block)];
      if (dynamic.forEach) inExpression(dynamic.forEach.value, { ...place, bound });
      if (dynamic.content)
        inBody(dynamic.content.body, [], { ...place, bound, dynamics: [...place.dynamics, dynamic] });
    }
  };

  const inBlock = (block: Block, owner: Omit<Owner, "range">): void => {
    const scoped = blocksOfType(block.body.blocks, "data").map(({ labels }) => ["data", ...labels].join("."));
    const place = { owner: { ...owner, range: block.labelsRange }, dynamics: [], bound: scoped };
    inBody(block.body, NO_REFERENCES[block.type], place);
  };

  for (const [name, block] of module.variables) inBlock(block, { kind: "validation", address: `var.${name}` });
  for (const { name, nameRange: range, value } of module.locals.values())
    inExpression(value, { owner: { kind: "local", address: `local.${name}`, range }, dynamics: [], bound: [] });
  for (const declaration of module.declarations.values())
    inBlock(declaration.block, { kind: "argument", address: declaration.address, declaration });
  for (const [name, block] of module.outputs) inBlock(block, { kind: "output", address: `output.${name}` });
  for (const block of module.otherBlocks.filter((each) => isEvaluated(each, module)))
    inBlock(block, { kind: "argument", address: [block.type, ...block.labels].join(".") });
  return found;
});

function addressAt(expr: GetAttribute, bound: readonly string[], isJson?: boolean): string | undefined {
  const { object, name } = expr;
  if (object.kind === "variable") {
    const root = object.name;
    if (bound.includes(root)) return undefined;
    // Every resource type has an underscore. In JSON we cannot tell which nested objects are `dynamic` blocks.
    const isResource = root.includes("_") && !isJson && name !== "key" && name !== "value";
    return isResource || root === "var" || root === "local" || root === "module" ? `${root}.${name}` : undefined;
  }
  const root = object.kind === "attribute" && object.object.kind === "variable" ? object.object.name : "";
  if (!["data", "ephemeral", "resource"].includes(root) || bound.includes(root)) return undefined;
  return namesOf(expr)
    .slice(root === "resource" ? 1 : 0)
    .join(".");
}

/** Terraform drops the configuration of a provider that nothing uses. */
function isEvaluated(block: Block, { declarations }: Module): boolean {
  if (block.type !== "provider") return block.type === "check" || block.type === "import";
  const alias = argumentOf(block, "alias");
  const name = [...block.labels, ...(alias?.kind === "literal" ? [alias.value] : [])].join(".");
  return [...declarations.values()].some(({ block: user, type }) => {
    const chosen = argumentOf(user, "provider");
    return (chosen ? dottedName(chosen) : type.split("_")[0]) === name;
  });
}
