// Edits that pick an instance of a looped block, or a member of a collection.
import { distinct } from "../../base/collections";
import { prose } from "../../base/prose";
import { lookUp, ownBlock, type Evaluation, type ExpandedBlock, type Fault } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { branchesOf, dottedName, literalString } from "../../hcl/queries";
import { quoted } from "../../hcl/quote";
import { descendants, rootOf } from "../../hcl/walk";
import { ancestorsOf, parentOf, withSteps } from "../../project/queries";
import type { Edit } from "../../report/fix";
import { attributeNames, hasAttribute } from "../../values/members";
import { isMappingType, isSequenceType } from "../../values/type";
import { argumentSchema } from "../argument-schemas";
import { isConstant } from "../constants";
import { freshName } from "../edits";
import { instanceKey, keyHolder, keyVariableFor } from "../keys/instance-keys";
import { anyMember, loopedCollection } from "../loops";
import { guess, guessUnless, mechanical, type Repair, type Rewrite, type Suspect } from "../suspect";

/** The block that a failed step is taken on. */
export function blockRead(fault: Fault, evaluation: Evaluation): ExpandedBlock | undefined {
  if (fault.kind === "instance-key")
    return fault.instances
      ? evaluation.blockOf(fault.instances)
      : fault.scope.cell.instance.blocks.get(fault.declaration);
  if (fault.kind === "no-attribute") return evaluation.blockOf(fault.object);
  return fault.kind === "no-element" ? evaluation.blockOf(fault.collection) : undefined;
}

export const INSTANCES: readonly Repair[] = [
  mechanical("pick-instance", prose`Pick the instance`, (suspect) => {
    const block = blockRead(suspect.fault, suspect.evaluation);
    if (!block || dottedName(suspect.expr) !== block.declaration.address) return undefined;
    const rewrite = pickInstance(block, suspect);
    // `a.b.id` plans if an instance has the key `"id"`, and `a.b[0]` if one has `"0"`.
    const { loop } = block.declaration;
    const mayPlan =
      suspect.fault.kind !== "instance-key" && loop?.name === "for_each" && !isConstant(loop.value, suspect.module);
    return rewrite && mayPlan ? { ...rewrite, kind: "guess" } : rewrite;
  }),

  // A splat takes a map as one object, so `map[*].id` plans for an input that has the key `"id"`.
  mechanical("splat-values", prose`Splat the map's values`, (suspect) => {
    const { fault, expr, actual, wanted = "", module, evaluation, put } = suspect;
    const splat = expr.kind === "splat-item" && ancestorsOf(expr, module).find((node) => node.kind === "splat");
    const loop = blockRead(fault, evaluation)?.declaration.loop;
    if (!splat || !(loop ?? (isMappingType(actual.type) && hasAttribute(anyMember(actual), wanted)))) return undefined;
    const kind = guessUnless(isConstant(loop?.value ?? splat.source, module));
    return { kind, edits: put(splat.source)`values(${splat.source})` };
  }),

  // `other[*].id` where one is needed, or `other[*].id[count.index]`, in which the index is part of the splat.
  guess("pick-from-splat", prose`Pick one instance in place of the splat`, (suspect) => {
    const { fault, expr, expected, scope, module, put } = suspect;
    const candidates =
      fault.kind === "branches"
        ? branchesOf(expr)
        : [expected ? expr : ancestorsOf(expr, module).find(({ kind }) => kind === "splat")];
    const splat = candidates.find((node) => node?.kind === "splat");
    const star = splat && descendants(splat.each).find(({ kind }) => kind === "splat-item");
    if (!splat || !star) return undefined;
    const { each } = splat;
    if (each.kind === "index" && each.key.kind !== "literal" && each.key.kind !== "number")
      return [...put(star)`[${each.key}]`, ...put({ ...each.range, start: each.collection.range.end })``];
    const declaration = module.declarations.get(dottedName(splat.source) ?? "");
    const block = declaration && (expected ?? fault.kind === "branches") && scope.cell.instance.blocks.get(declaration);
    const picked = block && instanceKey(block, undefined, suspect);
    return picked && put(star)`[${picked.key}]`;
  }),

  guess("other-key", prose`Look it up by another key`, (suspect) => {
    const { faults, lookup, actual, scope, evaluation, text, put } = suspect;
    if (!lookup || scope.secret || suspect.key?.sensitive) return undefined;
    const { key } = lookup;
    const written = literalString(key) ?? "";
    if (/^(each\.(key|value(\.[\w-]+)*)|count\.index)$/.test(written) && lookUp(scope, written.split(".")[0] ?? ""))
      return { kind: "mechanical", title: prose`Remove the quotes`, edits: put(key)`${written}` };
    // A key that some instances find is the right one, with a wrong or missing entry.
    const failing = distinct(
      faults.filter((each) => each.scope.cell === scope.cell).map((each) => lookUp(each.scope, "each")),
    );
    const isWrongField = dottedName(key)?.startsWith("each.") && failing.length === ownBlock(scope)?.instances.length;
    const holder = isWrongField && suspect.key?.kind !== "null" && keyHolder(attributeNames(actual) ?? [], scope);
    if (holder) return { title: prose`Look it up by ${holder}`, edits: put(key)`${holder}`, isFallback: true };

    // A `for` goes through the collection that the block was made from, and looks the block up by the element's name.
    const block = evaluation.blockOf(actual);
    const variable = block && keyVariableFor(block, scope, evaluation);
    const [loop, source] = [lookUp(scope, rootOf(key)?.name ?? "")?.loop, block?.declaration.loop?.value];
    if (!variable || !loop || !source || text(loop.collection) !== text(source)) return undefined;
    // Any other attribute may point at another element, as a peer or a parent does.
    if (![loop.valueName.name, `${loop.valueName.name}.name`].includes(dottedName(key) ?? "")) return undefined;
    return { title: prose`Look it up by ${variable.name}`, edits: [...variable.edits, ...put(key)`${variable.name}`] };
  }),

  guess(
    "wrap-around",
    prose`Start again at the end of the list`,
    ({ lookup, expr, actual, scope, evaluation, put }) => {
      if (!lookup || dottedName(lookup.key) !== "count.index" || actual.kind !== "sequence") return undefined;
      // Two lists that are read in step should have the same length.
      const isRoundRobin = actual.items.length > 0 && !loopedCollection(scope) && !evaluation.blockOf(actual);
      const effect = prose`Instances past the end of the list share its members with earlier ones.`;
      return (
        isRoundRobin && actual.type.kind !== "set" && { edits: put(lookup)`element(${expr}, count.index)`, effect }
      );
    },
  ),
];

function pickInstance(block: ExpandedBlock, suspect: Suspect): Rewrite | undefined {
  const {
    fault: { expr },
    expr: base,
    scope,
    module,
    evaluation,
    text,
    put,
  } = suspect;
  const { loop, address } = block.declaration;
  const picking = (key: string, isCertain: boolean, edits: Edit[] = put(base)`${base}[${key}]`): Rewrite => ({
    title: prose`Pick the instance with ${`[${key}]`}`,
    kind: guessUnless(isCertain),
    edits,
  });
  if (expr.kind === "index") {
    // Any key but the first may mean that the block was to have a loop.
    if (!loop)
      return text(expr.key) === "0" ? { title: prose`Leave out the index`, edits: put(expr)`${address}` } : undefined;
    const isWrongWay = !suspect.key || (suspect.key.kind === "number") === (loop.name === "for_each");
    const picked = isWrongWay ? instanceKey(block, text(expr.key), suspect) : undefined;
    return picked && picking(picked.key, picked.isCertain, put(expr.key)`${picked.key}`);
  }
  if (!loop || expr.kind !== "attribute") return undefined;
  const hasKey = (key: string | undefined): boolean =>
    key !== undefined && block.instances.some((each) => each.key === key);
  if (hasKey(expr.name))
    return { title: prose`Write the key in brackets`, edits: put(expr)`${address}[${quoted(expr.name)}]` };
  const parent = parentOf(expr, module);
  const next = parent?.kind === "index" && parent.collection === expr ? parent : undefined;
  // A number after the attribute could be meant for the attribute.
  if (next && (/^(each\.key|count\.index)$/.test(text(next.key)) || hasKey(literalString(next.key))))
    return { title: prose`Put the key before the attribute`, edits: put(next)`${address}[${next.key}].${expr.name}` };
  const variable = keyVariableFor(block, scope, evaluation);
  if (variable) return picking(variable.name, true, [...variable.edits, ...put(base)`${base}[${variable.name}]`]);

  const [picked, whole] = [instanceKey(block, undefined, suspect), withSteps(expr, module)];
  const isWholeValue = whole === scope.cell.source.expr && !scope.cell.source.declaration;
  if (picked?.key === "0" && isWholeValue && branchesOf(loop.value).some((branch) => text(branch) === "0")) {
    const title = prose`Give its value, or null where there is no instance`;
    return { title, edits: [...put(whole)`one(${whole})`, ...put(base)`${base}[*]`] };
  }
  if (picked) return picking(picked.key, picked.isCertain);
  // One loop often goes through a part of what the other does. Where the keys are in sight, verification tells.
  const sharesKeys = loop.name === "for_each" && lookUp(scope, "each") !== undefined;
  return everyInstance(block, whole, suspect) ?? (sharesKeys ? picking("each.key", false) : undefined);
}

/** An output, or an argument that takes a list, has no one instance to pick. It gets them all. */
function everyInstance(
  { declaration }: ExpandedBlock,
  whole: Expression,
  { scope, module, text, put }: Suspect,
): Rewrite | undefined {
  const type = argumentSchema(scope)?.type;
  const takesList = type !== undefined && isSequenceType(type);
  const [parent, outer] = ancestorsOf(whole, module);
  const isBracketed = parent?.kind === "tuple" && parent.items.length === 1 && !outer && takesList;
  if ((parent && !isBracketed) || (!takesList && scope.cell.source.kind !== "output")) return undefined;
  const { address, loop, name } = declaration;
  const [steps, isCounted] = [text(whole).slice(address.length), loop?.name === "count"];
  const item = freshName(["this", "main"].includes(name) ? "instance" : name.replaceAll("-", "_"), whole);
  return {
    kind: "guess",
    title: prose`Give the value of every instance`,
    edits:
      takesList || isCounted
        ? put(parent ?? whole)`${isCounted ? address : `values(${address})`}[*]${steps}`
        : put(whole)`{ for key, ${item} in ${address} : key => ${item}${steps} }`,
    effect: takesList
      ? prose`${scope.argument} lists them all.`
      : prose`The output becomes a ${[isCounted ? "list" : "map"]}.`,
  };
}
