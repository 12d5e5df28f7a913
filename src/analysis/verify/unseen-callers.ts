import type { Address } from "../../addresses/address";
import { distinct, reachable, type Group } from "../../base/collections";
import type { Cell, ExpandedBlock, Run } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { argumentOf, attributesIn, callTo, dottedName } from "../../hcl/queries";
import { descendants, freeVariables } from "../../hcl/walk";
import { holdsState } from "../../plan/change";
import type { Proposal } from "../../repair/proposal";
import { attributeOf } from "../../values/members";
import { isPrimitive, isSequenceType, memberTypes, type Type } from "../../values/type";
import type { TargetDiagnostic } from "../check/diagnostics";
import { isAmong } from "./impact";
import type { FixTrial } from "./trial";

/**
 * Whether the fix decides new keys for a block that may be deployed. This goes by the code alone: callers and states
 * exist that we cannot see, so the instances in sight prove nothing.
 */
export function rekeysUnseen({ edits, rekeys = [] }: Proposal, { targets }: FixTrial, hasBase: boolean): boolean {
  if (edits.length === 0) return false;
  if (!hasBase) return rekeys.length > 0;
  return targets.some(({ base, unfixed, fixed }) => {
    if (!base) return false;
    const [olds, heads, news] = [blocksOf(base), blocksOf(unfixed.run), blocksOf(fixed.run)];
    // A block with a new address may be one that is gone, renamed or moved.
    const isAnyGone = [...olds.keys()].some((address) => !news.has(address));
    return [...news].some(([address, block]) => {
      const old = olds.get(address);
      const [asItStands, asFixed] = [loopCode(heads.get(address) ?? block), loopCode(block)];
      const isRekeyed = isAmong(rekeys, block);
      if (asItStands === asFixed) return isRekeyed && (old !== undefined || isAnyGone);
      if (!old) return isAnyGone;
      // Neither a return to the loop of the base nor a guard around that loop makes a new key.
      const atBase = loopCode(old);
      return atBase !== asFixed && (isRekeyed || atBase !== asItStands);
    });
  });
}

function blocksOf({ blocks }: Run): Map<Address, ExpandedBlock> {
  return new Map(blocks.filter(holdsState).map((block) => [block.address.withoutKeys, block]));
}

/** The code that makes a block's keys from its inputs. A local that reads nothing is data, the same for every caller. */
function loopCode({ loopCell, declaration }: ExpandedBlock): string {
  const cells = loopCell ? reachable([loopCell], ({ source, reads }) => (source.kind === "resource" ? [] : reads)) : [];
  const texts = [...cells].flatMap((cell) => {
    const { source, reads, instance } = cell;
    const isCode = cell === loopCell || (reads.size > 0 && source.kind !== "variable");
    return isCode && source.expr ? [instance.run.textOf(source.expr.range).replace(/\s+/g, "")] : [];
  });
  return JSON.stringify([declaration.loop?.name, texts.sort()]);
}

/**
 * The fault shows only with the values in sight, and they come by way of an input with no fixed type. Another caller
 * may pass a shape that plans today, as a map does where ours is a list.
 */
export function restsOnShapeInSight(cause: Group<TargetDiagnostic>): boolean {
  if (cause.some(({ cell }) => cell.instance.run.pass === "types")) return false;
  const own = new Set(cause.map(({ cell }) => cell));
  const fixesShape = (cell: Cell): boolean =>
    cell.source.kind === "variable" || (cell.source.kind === "resource" && !own.has(cell));
  const cells = [...reachable(own, (cell) => (fixesShape(cell) ? [] : cell.reads))];
  return cells.some((cell) => takesAnyShape(cell) || picksAmongShapes(cell));
}

function takesAnyShape({ source, instance: { run } }: Cell): boolean {
  if (source.kind !== "variable") return /\b(json|yaml)decode\(/.test(run.textOf(source.range));
  const type = source.variable && argumentOf(source.variable, "type");
  return (
    !type || descendants(type).some((node) => node.kind === "variable" && ["any", "list", "map"].includes(node.name))
  );
}

/** `local.sizes[var.env]`, where `sizes = { dev = true, prod = 2 }`. Another key gives another shape. */
function picksAmongShapes({ source: { expr, declaration }, instance }: Cell): boolean {
  const wholes = expr ? [expr] : declaration ? attributesIn(declaration.block.body).map(({ value }) => value) : [];
  return wholes.flatMap(descendants).some((node) => {
    const [table, key] = tableAndKey(node);
    const [root, name, ...steps] = (table && dottedName(table)?.split(".")) ?? [];
    if (root !== "local" || !key || freeVariables(key).length === 0) return false;
    const local = instance.cells.get(`local.${name ?? ""}`)?.value;
    const value = steps.reduce((each, step) => each && attributeOf(each, step), local);
    return value !== undefined && shapesIn(value.type).length > 1;
  });
}

function tableAndKey(expr: Expression): readonly Expression[] {
  return expr.kind === "index" ? [expr.collection, expr.key] : (callTo("lookup", expr)?.args ?? []);
}

/** The shapes of a type's members. Names and lengths are no part of a shape. */
function shapesIn(type: Type): string[] {
  const shapeOf = (member: Type): string =>
    isPrimitive(member) ? member.kind : `${isSequenceType(member) ? "list" : "map"}(${shapesIn(member).join()})`;
  return distinct(memberTypes(type).map(shapeOf)).sort();
}
