// Edits that free a loop from what Terraform cannot have when it expands it: an unknown, a secret or its own result.
import { localNameOf, variableNameOf } from "../../addresses/references";
import { allDistinct } from "../../base/collections";
import { prose } from "../../base/prose";
import { contains } from "../../base/range";
import type { Expression } from "../../hcl/ast";
import { calleeRange, firstArgument, isNull } from "../../hcl/patterns";
import { argumentOf, callTo, dottedName, literalString } from "../../hcl/queries";
import { quoted } from "../../hcl/quote";
import { descendants, freeVariables, stepBase } from "../../hcl/walk";
import { localAt, variableAt } from "../../project/loop-queries";
import { parentOf, referencesTo } from "../../project/queries";
import { hasSensitive, hasUnknown } from "../../values/value";
import { operand } from "../edits";
import { guess, mechanical, type Repair, type Suspect } from "../suspect";

const refusalOf = ({ fault }: Suspect): string => (fault.kind === "loop-argument" ? fault.refusal : fault.kind);

/** The operand of `x == null` or `x != null`. */
const nullTested = (expr: Expression): Expression | undefined =>
  expr.kind === "binary" && ["==", "!="].includes(expr.operator) && isNull(expr.right) ? expr.left : undefined;

/** These come after the rule's own ways to key the loop, and most are tried only if none of those holds. */
export const STATIC: readonly Repair[] = [
  guess("test-the-key", prose`Test for the attribute, and not for its value`, (suspect) => {
    const read = refusalOf(suspect) === "unknown" && firstArgument("can", suspect.expr);
    if (!read || read.kind !== "attribute" || read.object.kind !== "variable") return undefined;
    return { edits: suspect.put(suspect.expr)`contains(keys(${read.object}), ${quoted(read.name)})`, isFallback: true };
  }),

  // A list has members if and only if its distinct members do.
  mechanical("test-the-list", prose`Test the list itself, whose length is known`, (suspect) => {
    const { expr, module, text, put } = suspect;
    const isTest =
      refusalOf(suspect) === "unknown" &&
      expr.kind === "binary" &&
      /^(>|==|!=) 0$/.test(`${expr.operator} ${text(expr.right)}`);
    const counted = isTest && firstArgument("length", expr.left);
    const written = counted ? (localAt(counted, module) ?? counted) : undefined;
    const list = firstArgument("distinct", written) ?? firstArgument("toset", written);
    return counted && list && { edits: put(counted)`${list}`, isFallback: true };
  }),

  // A list of unknown ids has a length. What is left once equal or empty ones are dropped has none.
  guess("count-all", prose`Count the list itself`, (suspect) => {
    const { expr, scope, module, text, put } = suspect;
    const { loop, block } = scope.cell.source.declaration ?? {};
    const counted = loop?.name === "count" && firstArgument("length", loop.value);
    const [list] = expr.kind === "call" && ["toset", "distinct", "compact"].includes(expr.name) ? expr.args : [];
    if (refusalOf(suspect) !== "unknown" || expr.kind !== "call" || !list || !counted || !block) return undefined;
    const isOwnLocal =
      localAt(counted, module) === expr &&
      referencesTo(text(counted), module).every(({ range }) => contains(block.range, range));
    // Where the list is written with blanks or repeats, the function is there to drop them.
    const items = descendants(list).flatMap((node) => (node.kind === "tuple" ? node.items : []));
    const isNeeded =
      expr.name === "compact"
        ? items.some((item) => item.kind === "literal" && !item.value) ||
          descendants(list).some((node) => node.kind === "conditional" || (variableNameOf(node) ?? localNameOf(node)))
        : !allDistinct(items.map(text));
    const effect = prose`What ${`${expr.name}()`} would drop is now counted too.`;
    return (counted === expr || isOwnLocal) && !isNeeded && { edits: put(expr)`${text(list)}`, effect };
  }),

  // `try()` makes its whole result unknown when any part is, and `lookup()` keeps the keys of a map.
  mechanical("look-up", prose`Use ${"lookup()"}, which keeps the keys`, ({ fault, expr, put }) => {
    const isCollection =
      fault.kind === "loop-argument" && fault.refusal === "unknown" && fault.collection.origin === expr;
    const [path, fallback, more] = (isCollection && callTo("try", expr)?.args) || [];
    if (path?.kind !== "attribute" || !fallback || more || !stepBase(path.object)) return undefined;
    const effect = prose`Only a missing ${path.name} falls back to the default now.`;
    return { edits: put(expr)`lookup(${path.object}, ${quoted(path.name)}, ${fallback})`, effect };
  }),

  guess("drop-try", prose`Use the value without ${"try()"}`, (suspect) => {
    const [tried, plain, more] = (refusalOf(suspect) === "unknown" && callTo("try", suspect.expr)?.args) || [];
    const name = plain && dottedName(plain);
    const value = suspect.instance.cells.get(name ?? "")?.value;
    if (!tried || !plain || more || !value || !hasUnknown(value)) return undefined;
    const effect = prose`${suspect.text(tried)} is no longer tried first.`;
    return { edits: suspect.put(suspect.expr)`${plain}`, effect, isFallback: true };
  }),

  // Whether an object is there is known before what it holds.
  guess("wrap-input", prose`Pass the value inside an object, and test that`, (suspect) => {
    const { instance, module, put } = suspect;
    const input = refusalOf(suspect) === "unknown" ? nullTested(suspect.expr) : undefined;
    const [variable, address] = [input && variableAt(input, module), (input && dottedName(input)) ?? ""];
    const given =
      input && instance.caller && argumentOf(instance.caller.block.declaration.block, variableNameOf(input) ?? "");
    const type = variable && argumentOf(variable, "type");
    if (!given || !type || dottedName(type) !== "string" || instance.cells.get(address)?.value?.kind !== "unknown")
      return undefined;
    const reads = referencesTo(address, module).filter((read) => nullTested(parentOf(read, module) ?? read) !== read);
    // A read outside the switched block would meet the null.
    const block = suspect.scope.cell.source.declaration?.block.range;
    if (variable.body.blocks.length > 0 || !reads.every(({ range }) => block && contains(block, range)))
      return undefined;
    return {
      edits: [
        ...put(type)`object({ value = string })`,
        ...put(given)`{ value = ${given} }`,
        ...reads.flatMap((read) => put(read)`${read}.value`),
      ],
      effect: prose`The type of ${address} changes for every caller.`,
      isFallback: true,
    };
  }),

  guess("reveal-test", prose`Take the mark off the test`, (suspect) => {
    const { expr, instance, text, put } = suspect;
    const tested = refusalOf(suspect) === "sensitive" && nullTested(expr);
    if (!tested || !instance.cells.get(dottedName(tested) ?? "")?.value?.sensitive) return undefined;
    const effect = prose`Plans will show whether ${text(tested)} is set, and not its value.`;
    return { edits: put(expr)`nonsensitive(${expr})`, effect, isFallback: true };
  }),

  // A set takes on the marks of its members, and has no length until they are known. A list does neither.
  guess("list-input", prose`Take a list in place of the set`, (suspect) => {
    const { expr, instance, scope, module, text, put } = suspect;
    const variable = variableAt(expr, module);
    const type = variable && callTo("set", argumentOf(variable, "type"));
    const [value, loop] = [instance.cells.get(text(expr))?.value, scope.cell.source.declaration?.loop];
    const isCounted =
      refusalOf(suspect) === "unknown" && loop?.name === "count" && firstArgument("length", loop.value) === expr;
    if (!type || !(isCounted || (refusalOf(suspect) === "sensitive" && value && hasSensitive(value)))) return undefined;
    const effect = prose`${text(expr)} keeps its callers' order and repeats, so instances may get other members.`;
    return { edits: put(calleeRange(type))`list`, effect, isFallback: true };
  }),

  // `length(aws_instance.web)` is its `count`, and `local.net.cidr` is what is written there.
  mechanical("read-the-source", prose`Read what it is made from`, (suspect) => {
    const { fault, expr, module, put } = suspect;
    const isInCycle = (address: string | undefined): boolean =>
      fault.kind === "cycle" && fault.cells.some(({ source }) => source.address === address);
    const address = dottedName(firstArgument("length", expr) ?? expr);
    const loop =
      callTo("length", expr) && isInCycle(address) ? module.declarations.get(address ?? "")?.loop : undefined;
    if (loop)
      return loop.name === "count"
        ? put(expr)`${operand(loop.value, suspect.evaluation)}`
        : put(expr)`length(${loop.value})`;
    const object = expr.kind === "attribute" && isInCycle(dottedName(expr.object)) && localAt(expr.object, module);
    const written =
      object && object.kind === "object" && object.items.find(({ key }) => literalString(key) === expr.name)?.value;
    const isPlain =
      written && (dottedName(written) ?? freeVariables(written).length === 0) && !suspect.text(written).includes("\n");
    return (
      !!isPlain && {
        kind: "guess",
        edits: put(expr)`${operand(written, suspect.evaluation)}`,
        effect: prose`The value is now written twice.`,
      }
    );
  }),
];
