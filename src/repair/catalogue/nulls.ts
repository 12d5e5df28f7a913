// Edits that guard a value which is null or absent.
import { namesOf } from "../../addresses/references";
import { distinct } from "../../base/collections";
import { listOf, prose, type Prose } from "../../base/prose";
import { contains } from "../../base/range";
import { lookUp, ownBlock } from "../../eval";
import type { Expression, For } from "../../hcl/ast";
import { firstArgument, isNull, keepsKeys, soleItem, withoutToset } from "../../hcl/patterns";
import { branchesOf, callTo, dottedName } from "../../hcl/queries";
import { quoted } from "../../hcl/quote";
import { childrenOf, descendants, isEmptyLiteral, rootOf, unwrap } from "../../hcl/walk";
import { ancestorsOf, parentOf, withSteps } from "../../project/queries";
import type { Edit } from "../../report/fix";
import { show } from "../../values/describe";
import { attributeOf, hasAttribute } from "../../values/members";
import { elementType, isCollection, isPrimitive, isSequenceType, isUndecided, type Type } from "../../values/type";
import { fillsOptionalArgument, isRequiredArgument } from "../argument-schemas";
import { elementName, freshName, operand, variablesAs } from "../edits";
import { anyMember, elementsBehind, emptyOf, loopOfElement, stepsIntoElement, typeLoopedOver } from "../loops";
import { guess, guessUnless, mechanical, type Repair, type Suspect } from "../suspect";
import { isCountedTheOtherWay, reversedNullTest } from "./reversed-tests";

/** These give for an empty collection what "none" should give. */
const TAKES_EMPTY =
  /^(length|keys|values|concat|flatten|distinct|compact|sort|contains|lookup|join|set(product|union))$/;

/** What stands for "none" in place of this expression: nothing to loop over, a filter not met, an argument not set. */
function noneFor(expr: Expression, type: Type | undefined, { scope, module }: Suspect): string | undefined {
  const parent = parentOf(expr, module);
  if (parent?.kind === "for" && parent.condition === expr) return "false";
  if (parent ? parent.kind === "for" && parent.collection === expr : scope.inLoopArgument) return emptyOf(type);
  return fillsOptionalArgument(expr, scope) ? "null" : undefined;
}

/** Adds a test to a loop's filter. Parentheses go last, since `terraform fmt` would join them to the `if`. */
function withFilter({ condition, value }: For, test: string, { put }: Suspect): Edit[] {
  if (!condition) return put(value)`${value} if ${test}`;
  const bindsLooser = condition.kind === "conditional" || (condition.kind === "binary" && condition.operator === "||");
  return bindsLooser ? put(condition)`${test} && (${condition})` : put(condition)`${condition} && ${test}`;
}

/** The null that an expression fails on, and the code around it that has no value without it. */
function nullRead({
  fault,
  expr,
  lookup,
  key,
  actual,
  scope,
  module,
}: Suspect): [Expression, Expression | undefined] | undefined {
  const steps = withSteps(expr, module);
  if (lookup && key?.kind === "null")
    return stepsIntoElement(lookup.key) && !parentOf(steps, module) ? [lookup.key, steps] : undefined;
  if (actual.kind !== "null" || !dottedName(expr)) return undefined;
  if (fault.kind === "no-attribute") return [expr, steps];
  const isOperand = fault.kind === "wrong-type" && ["operand", "interpolation"].includes(fault.use);
  if (!isOperand || scope.inLoopArgument || lookUp(scope, rootOf(expr)?.name ?? "")?.loop) return undefined;
  return [expr, ancestorsOf(expr, module).find((node) => (parentOf(node, module)?.kind ?? "object") === "object")];
}

/**
 * `coalesce()` and `== null` give a sensitive result if any part of the value is sensitive, and `for_each` refuses that.
 * Only a module's caller can mark a part of an input, and a list of names with such a part fails already.
 */
function markSpread({ actual: { type }, scope, instance, declaration }: Suspect): Prose | undefined {
  const isCalled = instance.caller !== undefined || instance.run.deployment === undefined;
  const holdsOnlyNames = isSequenceType(type) && isPrimitive(elementType(type));
  const mayGiveKeys =
    !declaration || (scope.cell.source.kind === "loop-argument" && declaration.loop?.name !== "count");
  return isCalled && mayGiveKeys && !holdsOnlyNames
    ? prose`If a caller marks a part of the value as sensitive, all of it is now, and ${"for_each"} refuses it.`
    : undefined;
}

export const NULLS: readonly Repair[] = [
  mechanical("or-empty", prose`Take null for empty`, (suspect) => {
    const { expr, path, actual, refusedBy, callee = "", scope, evaluation, put } = suspect;
    if (actual.kind !== "null" || path.length > 0) return undefined;
    if (refusedBy === "count")
      return branchesOf(expr)
        .filter(isNull)
        .flatMap((branch) => put(branch)`0`);
    if (refusedBy ? refusedBy === "splat" : !(TAKES_EMPTY.test(callee) && isCollection(actual.type))) return undefined;
    // An untyped null says nothing of its shape, and the loop's other rounds do.
    const type = isUndecided(actual.type) ? typeLoopedOver(expr, evaluation) : actual.type;
    const empty = emptyOf(type);
    if (!type || !empty) return undefined;
    const [open, close] =
      refusedBy === "for_each" && empty === "[]" && type.kind !== "set" ? ["toset(", ")"] : ["", ""];
    const nullBranch = branchesOf(expr).find(isNull);
    if (nullBranch) return [...put(nullBranch)`${empty}`, ...put(expr)`${open}${expr}${close}`];
    // A `dynamic` over one object that may be absent does not mean a loop over its attributes.
    if (actual.type.kind === "object") return undefined;
    // On a variable, or a declared attribute of an element, `try` has nothing to catch.
    const [tried, fallback, more] = callTo("try", expr)?.args ?? [];
    const base =
      tried?.kind === "attribute" && !more && !isUndecided(actual.type) ? (dottedName(tried.object) ?? "") : "";
    if (tried && fallback && (base === "var" || lookUp(scope, base.replace(/\.value$/, ""))))
      return {
        kind: guessUnless(isEmptyLiteral(fallback)),
        edits: put(expr)`${open}coalesce(${tried}, ${empty})${close}`,
        effect: markSpread(suspect),
      };
    const members = withoutToset(expr);
    // A list of what is allowed may be null to allow everything.
    return {
      kind: guessUnless(callee !== "contains"),
      edits: put(members)`${open}coalesce(${members}, ${empty})${close}`,
      effect: markSpread(suspect),
    };
  }),

  guess("null-as-false", prose`Take null for false`, ({ fault, expr, actual, text, put }) => {
    const isTest = fault.kind === "wrong-type" && fault.use === "condition" && dottedName(expr) !== undefined;
    const effect = prose`Where ${text(expr)} is not set, it counts as false.`;
    return (
      isTest && actual.kind === "null" && actual.type.kind === "bool" && { edits: put(expr)`${expr} == true`, effect }
    );
  }),

  // A loop's collection reads an object that may be left out, or `[object]` makes a block even where there is none.
  mechanical("guard-loop", prose`Loop over nothing when it is null`, (suspect) => {
    const { fault, expr, actual, scope, module, text, put } = suspect;
    if (fault.kind !== "no-attribute" || actual.kind !== "null" || reversedNullTest(suspect)) return undefined;
    const brackets = loopOfElement(expr, scope)?.dynamic?.forEach?.value;
    const object = soleItem(brackets);
    if (brackets && object && rootOf(object))
      return {
        kind: "guess",
        title: prose`Make no block when it is null`,
        edits: put(brackets)`${object} == null ? [] : ${brackets}`,
      };
    const whole = ancestorsOf(expr, module).at(-1) ?? expr;
    const { kind, declaration } = scope.cell.source;
    const isOwnLoop = kind === "loop-argument" && namesOf(expr)[0] === "var";
    const isDynamic = kind !== "loop-argument" && scope.argument.endsWith(".for_each") && dottedName(expr);
    if (!(isOwnLoop || isDynamic) || lookUp(scope, rootOf(expr)?.name ?? "")?.loop) return undefined;
    const isMap = isOwnLoop ? !callTo("toset", whole) : branchesOf(whole).some((branch) => branch.kind === "object");
    const none = isOwnLoop && declaration?.loop?.name === "count" ? "0" : isMap ? "{}" : isOwnLoop ? "toset([])" : "[]";
    // A guard around the whole also changes the result for inputs that skip the read.
    const skippable = descendants(whole).flatMap((node) => {
      if (node.kind === "conditional" || node.kind === "for") return childrenOf(node).slice(1);
      return node.kind === "binary" && ["&&", "||"].includes(node.operator) ? [node] : [];
    });
    const isAlwaysRead = !skippable.some(({ range }) => contains(range, expr.range));
    // `test ? {} : { a = "x", b = 1 }` makes `b` a string.
    const mayMixTypes =
      ((whole.kind === "object" || whole.kind === "tuple") && whole.items.length > 1) ||
      ["merge", "concat", "flatten"].some((name) => callTo(name, whole));
    const effect = mayMixTypes ? prose`The conditional converts the elements to one type.` : markSpread(suspect);
    return { kind: guessUnless(isAlwaysRead), edits: put(whole)`${text(expr)} == null ? ${none} : ${whole}`, effect };
  }),

  // An attribute, a lookup, arithmetic or a template on a setting that is left out, in a value that may be left out too.
  guess("guard-read", prose`Read it only where it is set`, (suspect) => {
    const { fault, module, evaluation, text, put } = suspect;
    const [nullable, whole] = nullRead(suspect) ?? [];
    if (!nullable || !whole || reversedNullTest(suspect)) return undefined;
    const isOperand = fault.kind === "wrong-type";
    const none =
      isOperand && parentOf(whole, module) ? "null" : noneFor(whole, typeLoopedOver(whole, evaluation), suspect);
    const effect = prose`The value is ${none ?? ""} wherever ${text(nullable)} is null.`;
    return (
      !!none && {
        edits: put(whole)`${nullable} == null ? ${none} : ${whole}`,
        effect,
        isFallback: isOperand || undefined,
      }
    );
  }),

  // Some elements have the attribute or the entry and others do not, in a place where "none" has a plain meaning.
  guess("allow-absent", prose`Let an element leave it out`, (suspect) => {
    const { fault, expr, lookup, key, actual, scope, evaluation, text, put } = suspect;
    if (actual.kind !== "mapping") return undefined;
    if (lookup && key?.kind === "string") {
      const empty =
        scope.inLoopArgument && !evaluation.blockOf(actual) && noneFor(lookup, anyMember(actual).type, suspect);
      const effect = prose`A key that ${text(expr)} lacks is taken to have no members.`;
      return !!empty && { edits: put(lookup)`lookup(${expr}, ${lookup.key}, ${empty})`, effect, isFallback: true };
    }
    const loop = loopOfElement(expr, scope);
    if (fault.kind !== "no-attribute" || !loop) return undefined;
    const holders = elementsBehind(loop, scope, evaluation).filter((other) => hasAttribute(other, fault.name));
    // An attribute that only this element has may be the same one under a wrong name.
    if (!holders[0] || ![...actual.entries.keys()].every((own) => holders.some((other) => hasAttribute(other, own))))
      return undefined;
    const none = noneFor(fault.expr, attributeOf(holders[0], fault.name)?.type, suspect);
    const effect = prose`An element that leaves it out is taken to have none.`;
    return !!none && { edits: put(fault.expr)`lookup(${expr}, ${quoted(fault.name)}, ${none})`, effect };
  }),

  mechanical("drop-nulls", prose`Leave out the nulls`, (suspect) => {
    const { fault, expr, evaluation, text, put } = suspect;
    if (fault.kind !== "loop-argument" || fault.refusal !== "null-element") return undefined;
    const list = withoutToset(expr);
    const name = freshName(elementName(list), list);
    if (list.kind !== "for" || list.key) return put(expr)`toset([for ${name} in ${list} : ${name} if ${name} != null])`;
    const test = `${operand(list.value, evaluation)} != null`;
    const checked = firstArgument("can", list.condition);
    const isVain = checked && text(checked) === text(list.value);
    if (isVain && list.condition) return { kind: "guess", edits: put(list.condition)`${test}` };
    // In `lookup(ids, name, null)`, the null may as well come of a name that is misspelt.
    const sought = descendants(list.value).map(
      (node) => callTo("lookup", node)?.args[1] ?? (node.kind === "index" && node.key),
    );
    const isLookedUp = sought.some((key) => key && rootOf(key));
    return { kind: guessUnless(!isLookedUp), edits: withFilter(list, test, suspect) };
  }),

  guess("drop-unmatched", prose`Leave out the elements that have no match`, (suspect) => {
    const { faults, expr, lookup, scope, text, put } = suspect;
    const steps = lookup && suspect.key?.kind === "null" ? stepsIntoElement(lookup.key) : undefined;
    const loop = ownBlock(scope)?.declaration.loop?.value;
    // A null that only a nested block or an inner loop meets is no reason to drop the whole instance.
    if (!loop || steps === undefined || scope.binding?.name !== "each" || scope.secret) return undefined;
    const keys = faults.flatMap(({ scope: { binding } }) => (binding && attributeOf(binding.value, "key")) ?? []);
    const dropped = distinct(keys.filter(({ kind }) => kind === "string").map((key) => show(key)));
    const effect = prose`There will be no instance ${dropped.length > 0 ? prose`for ${listOf(dropped)}` : prose`where ${`each.value${steps}`} is null`}.`;
    // `table` for `azurerm_route_table.all`.
    const noun = /^(?!terraform_data\.)\w+_([a-z]+)\./.exec(text(expr).replace(/^data\./, ""))?.[1];
    const wanted = steps ? elementName(loop, "value") : (noun ?? elementName(expr, "match"));
    const [key, value] = [freshName("key", loop), freshName(wanted, loop)];
    const edits =
      loop.kind === "for" && !loop.groups && dottedName(loop.value)
        ? withFilter(loop, `${text(loop.value)}${steps} != null`, suspect)
        : put(loop)`{ for ${key}, ${value} in ${loop} : ${key} => ${value} if ${value}${steps} != null }`;
    return { edits, effect, isFallback: true };
  }),

  // The other block exists only under a condition or a filter, so it is read under the same one.
  guess("same-condition", prose`Read it only where it is created`, (suspect) => {
    const { lookup, actual, scope, module, evaluation, text, put } = suspect;
    const other = evaluation.blockOf(actual);
    if (!lookup || other?.module !== scope.cell.instance || !other.declaration.loop) return undefined;
    const [theirs, key] = [unwrap(other.declaration.loop.value), text(lookup.key)];
    /** Their filter as it reads here, if this loop goes through the same collection. */
    const filterFor = (own: Expression | undefined, element: string): string | undefined =>
      theirs.kind === "for" && theirs.condition && keepsKeys(theirs) && own && text(own) === text(theirs.collection)
        ? variablesAs(theirs.condition, theirs, [key, element], evaluation)
        : undefined;
    const loop = lookUp(scope, key)?.loop;
    if (theirs.kind === "for" && loop?.kind === "for" && loop.keyName?.name === key) {
      const filter = filterFor(loop.collection, loop.valueName.name);
      if (!filter || loop.condition || loop.groups || evaluation.decidesLoop(scope)) return undefined;
      const effect = prose`The result has no entry where there is no such instance.`;
      return { edits: withFilter(loop, filter, suspect), effect };
    }
    const whole = withSteps(lookup, module);
    // Null is a fair answer only as a whole value, not inside a string or a call.
    if ((parentOf(whole, module)?.kind ?? "object") !== "object" || isRequiredArgument(scope)) return undefined;
    const condition =
      key === "each.key"
        ? filterFor(ownBlock(scope)?.declaration.loop?.value, "each.value")
        : theirs.kind === "conditional" &&
          key === "0" &&
          text(theirs.whenFalse) === "0" &&
          !isCountedTheOtherWay(theirs, suspect) &&
          text(theirs.condition);
    const effect = prose`The value is null wherever there is no such instance.`;
    return !!condition && { edits: put(whole)`${condition} ? ${whole} : null`, effect };
  }),
];
