import { only } from "../../base/collections";
import { prose } from "../../base/prose";
import { moduleOf, ownBlock, type Evaluation, type ExpandedBlock, type Fault, type Scope } from "../../eval";
import type { Attribute, Expression } from "../../hcl/ast";
import { firstArgument } from "../../hcl/patterns";
import { branchesOf, dottedName, literalString } from "../../hcl/queries";
import { quoted } from "../../hcl/quote";
import { descendants, stepBase } from "../../hcl/walk";
import { ancestorsOf, parentOf, withSteps } from "../../project/queries";
import { argumentSchema } from "../../repair/argument-schemas";
import { after, freshName, operand, replace, wrap } from "../../repair/edits";
import { keyByValues, keyInStep, keyVariableFor } from "../../repair/keys/instance-keys";
import type { Proposal } from "../../repair/proposal";
import { isSequenceType } from "../../values/type";

export function pickInstance(
  { expr, scope }: Fault,
  block: ExpandedBlock,
  evaluation: Evaluation,
): Proposal | undefined {
  const base = stepBase(expr);
  const { loop, address } = block.declaration;
  if (!base || dottedName(base) !== address) return undefined;
  if (!loop) {
    // Any other key may mean that the block was to have a loop.
    const isFirst = expr.kind === "index" && evaluation.text(expr.key) === "0";
    return isFirst
      ? { kind: "mechanical", title: prose`Leave out the index`, edits: [replace(expr, address)] }
      : undefined;
  }
  if (expr.kind === "attribute" && block.instances.some(({ key }) => key === expr.name)) {
    return {
      kind: "mechanical",
      title: prose`Write the key in brackets`,
      edits: [replace(expr, `${address}[${quoted(expr.name)}]`)],
    };
  }
  const next = parentOf(expr, moduleOf(scope));
  if (expr.kind === "attribute" && next?.kind === "index" && next.collection === expr && isKeyOf(block, next.key)) {
    const text = `${address}[${evaluation.text(next.key)}].${expr.name}`;
    return { kind: "mechanical", title: prose`Put the key before the attribute`, edits: [replace(next, text)] };
  }
  const variable = expr.kind === "attribute" ? keyVariableFor(block, scope, evaluation) : undefined;
  if (variable)
    return {
      kind: "mechanical",
      title: prose`Pick the instance with ${`[${variable.name}]`}`,
      edits: [...variable.edits, after(base, `[${variable.name}]`)],
    };
  const inStep = keyInStep(block, loop.value, scope, evaluation);
  const key = inStep ?? keyByValues(block, scope) ?? keyAcrossKinds(expr, block, scope, evaluation);
  const whole = withSteps(expr, moduleOf(scope));
  const mayBeAbsent = branchesOf(loop.value).some((branch) => evaluation.text(branch) === "0");
  if (
    key === "0" &&
    mayBeAbsent &&
    expr.kind === "attribute" &&
    whole === scope.cell.source.expr &&
    !scope.cell.source.declaration
  ) {
    return {
      kind: "mechanical",
      title: prose`Give its value, or null where there is no instance`,
      edits: [...wrap(whole, "one(", ")"), after(base, "[*]")],
    };
  }
  if (key === undefined)
    return expr.kind === "attribute" && (scope.cell.source.kind === "output" || takesList(scope))
      ? collectAll(expr, block, scope, evaluation)
      : undefined;
  return {
    kind: key === inStep ? "mechanical" : "guess",
    title: prose`Pick the instance with ${`[${key}]`}`,
    edits: [expr.kind === "index" ? replace(expr.key, key) : after(base, `[${key}]`)],
  };
}

/** The key of a single instance, or a key that the loop around the read gives. A number could be meant for the attribute. */
function isKeyOf({ instances }: ExpandedBlock, key: Expression): boolean {
  const isOwn = ["each.key", "count.index"].includes(dottedName(key) ?? "");
  return isOwn || instances.some((instance) => instance.key !== undefined && instance.key === literalString(key));
}

/** One block counts a list and the other is keyed by its members, or the other has one key in any case. */
function keyAcrossKinds(
  expr: Expression,
  block: ExpandedBlock,
  scope: Scope,
  evaluation: Evaluation,
): string | undefined {
  const [own, other] = [ownBlock(scope)?.declaration.loop, block.declaration.loop];
  const written = expr.kind === "index" ? evaluation.text(expr.key) : undefined;
  const listIn = (loop: Attribute | undefined): string | undefined => {
    const list = firstArgument(loop?.name === "count" ? "length" : "toset", loop?.value);
    return list && operand(list, evaluation);
  };
  const list = listIn(own);
  if (list && list === listIn(other) && own?.name !== other?.name) {
    if (own?.name === "count") return [undefined, "count.index"].includes(written) ? `${list}[count.index]` : undefined;
    return [undefined, "each.key", "each.value"].includes(written) ? `index(${list}, each.key)` : undefined;
  }
  const key = only(block.instances)?.key;
  const isFixed =
    typeof key === "string" && other && descendants(other.value).some((node) => literalString(node) === key);
  return isFixed && written === "0" ? quoted(key) : undefined;
}

function takesList(scope: Scope): boolean {
  const type = argumentSchema(scope)?.type;
  return type !== undefined && isSequenceType(type);
}

/** An output, or an argument that takes a list, has no one instance to pick. It gets them all. */
function collectAll(
  expr: Expression,
  { declaration }: ExpandedBlock,
  scope: Scope,
  evaluation: Evaluation,
): Proposal | undefined {
  const whole = withSteps(expr, moduleOf(scope));
  const [parent, outer] = ancestorsOf(whole, moduleOf(scope));
  const brackets =
    parent?.kind === "tuple" && parent.items.length === 1 && !outer && takesList(scope) ? parent : undefined;
  if (parent && !brackets) return undefined;
  const { address, loop, name } = declaration;
  const steps = evaluation.text(whole).slice(address.length);
  const title = prose`Give the value of every instance`;
  if (takesList(scope)) {
    const list = loop?.name === "count" ? address : `values(${address})`;
    return {
      kind: "guess",
      title,
      edits: [replace(brackets ?? whole, `${list}[*]${steps}`)],
      effect: prose`${scope.argument} lists them all.`,
    };
  }
  const item = freshName(["this", "main"].includes(name) ? "instance" : name.replaceAll("-", "_"), whole);
  const text =
    loop?.name === "count" ? `${address}[*]${steps}` : `{ for key, ${item} in ${address} : key => ${item}${steps} }`;
  return {
    kind: "guess",
    title,
    edits: [replace(whole, text)],
    effect: prose`The output becomes a ${[loop?.name === "count" ? "list" : "map"]}.`,
  };
}
