import { listOf, prose, type Prose } from "../../base/prose";
import { meantName } from "../../base/spelling";
import { ownBlock, type Fault, type Scope, type Use } from "../../eval";
import { dottedName } from "../../hcl/queries";
import { stepBase, unwrap } from "../../hcl/walk";
import { lacksValueStep, misreadIterator } from "../../repair/catalogue/names";
import { step } from "../../repair/edits";
import { describeValue } from "../../values/describe";
import { hasAttribute } from "../../values/members";
import { hasDynamic, isCollection, isMappingType, isPrimitive, isSequenceType } from "../../values/type";
import { hasSensitive, membersOf, type Value } from "../../values/value";
import type { RuleContext } from "../support/context";
import { aType, aValue, described, keysOf, named, nameIs, type Message } from "../support/wording";
import { droppedAttribute } from "./dropped-attribute";

const NEEDS: Readonly<Record<Exclude<Use, "argument" | "input">, string>> = {
  operand: "This operator",
  condition: "A condition",
  key: "A key",
  interpolation: "A string template",
};

const NESTED_MAP_HINT = prose`A ${"for"} inside a ${"for"} gives a map of maps. ${"merge([...]...)"} makes one flat map of them.`;
const MANY_FOR_ONE_HINT = prose`Loop over its members too, pick one, or ${"join()"} them.`;

/** The block around this scope loops over `{ for ... : k => { for ... } }`. */
function nestedFor(scope: Scope): boolean {
  const outer = ownBlock(scope)?.collection?.origin;
  const inner = outer?.kind === "for" && outer.key && !outer.groups ? unwrap(outer.value) : undefined;
  return inner?.kind === "for" && inner.key !== undefined;
}

export function valueAtFault(fault: Fault): Value | undefined {
  if (fault.kind === "no-attribute") return fault.object;
  if (fault.kind === "no-element") return fault.collection;
  if (fault.kind === "wrong-type") return fault.value;
  return fault.kind === "call" ? fault.args[fault.failure.argument ?? -1] : undefined;
}

export function shapeMessage(fault: Fault, context: RuleContext): Message {
  const { expr, scope } = fault;
  const written = named(stepBase(expr) ?? expr, scope, context);
  switch (fault.kind) {
    case "no-attribute":
      return attributeMessage(fault, written);
    case "wrong-type":
      return typeMessage(fault, named(expr, scope, context));
    case "no-element":
      return {
        headline: prose`${written} cannot be indexed`,
        detail: prose`It is ${described(fault.collection, scope)}.`,
      };
    case "branches":
      return {
        headline: prose`The two results of this conditional have no common type`,
        detail: branchesDetail(fault),
        hint: prose`To switch a collection off, filter it: ${"{ for k, v in map : k => v if condition }"}.`,
      };
    case "call":
      return {
        headline: prose`${`${fault.call.name}()`} fails`,
        detail:
          scope.secret || fault.args.some(hasSensitive)
            ? prose`It rejects its arguments, which are sensitive.`
            : prose`Terraform rejects the call: ${fault.failure.reason}.${argumentShown(fault, context)}`,
      };
    default:
      return { headline: prose`This expression fails`, detail: prose`Terraform rejects ${written}.` };
  }
}

function argumentShown({ call, args, failure, scope }: Fault<"call">, context: RuleContext): Prose {
  const [written, value] = [call.args[failure.argument ?? -1], args[failure.argument ?? -1]];
  if (!written || !value || call.expandsLast || isPrimitive(value.type)) return [];
  return prose` ${nameIs(named(written, scope, context), value, scope)}.`;
}

function attributeMessage(fault: Fault<"no-attribute">, written: Prose): Message {
  const { object, name, scope } = fault;
  if (object.kind === "null") {
    return {
      headline: prose`${written} is null, so it has no ${name}`,
      detail: prose`Terraform cannot read an attribute of null.`,
      hint: prose`Test it against ${"null"} first.`,
    };
  }
  if (
    stepBase(fault.expr)?.kind === "splat-item" &&
    membersOf(object).some((member) => hasAttribute(member, name)) &&
    isMappingType(object.type)
  ) {
    return {
      headline: prose`${"[*]"} does not go through the members of a map`,
      detail: prose`A splat takes a map as one object, which has no attribute ${name}.`,
      hint: prose`Splat its ${"values()"}.`,
    };
  }
  const headline = prose`${written} has no attribute ${name}`;
  if (lacksValueStep(fault))
    return {
      headline,
      detail: prose`It has only ${"key"} and ${"value"}.`,
      hint: prose`Read the element through ${".value"}.`,
    };

  const keys = keysOf(object, scope);
  if (fault.mayPass && object.type.kind === "object") {
    const hint = prose`Did you mean ${meantName(name, object.type.attributes.keys()) ?? ""}?`;
    return { headline, detail: prose`The provider's schema has no such attribute.`, hint };
  }
  const detail = keys?.length ? prose`It has only ${listOf(keys)}.` : prose`It is ${described(object, scope)}.`;
  const dropped = droppedAttribute(fault)?.variable.source.address;
  if (dropped) {
    return {
      headline,
      detail: prose`It was written with ${name}, but the type of ${dropped} drops what it does not declare.`,
      hint: prose`Add ${name} to that type.`,
    };
  }
  const meant = misreadIterator(fault);
  if (meant)
    return { headline, detail, hint: prose`${`${meant.name}.value`}, the element of the other loop here, has it.` };
  if (nestedFor(scope)) return { headline, detail, hint: NESTED_MAP_HINT };
  if (isMappingType(object.type) && membersOf(object).some((member) => hasAttribute(member, name)))
    return { headline, detail, hint: prose`Its members have ${name}, so it is one level above what the code reads.` };
  if (isSequenceType(object.type))
    return { headline, detail, hint: prose`The collection has one level too many. Flatten it, or do not wrap it.` };
  if (keys?.includes(`\uFEFF${name}`)) {
    const hint = prose`The file starts with a byte-order mark, which ${"csvdecode()"} takes as part of the first column's name. Save it as UTF-8 without one.`;
    return { headline, detail, hint };
  }
  const meantAttribute = meantName(name, keys ?? []);
  return { headline, detail, hint: meantAttribute ? prose`Did you mean ${meantAttribute}?` : undefined };
}

/** Names what keeps two results apart, where that is one step down. */
function branchesDetail({ whenTrue, whenFalse }: Fault<"branches">): Prose {
  const [first, second] = [describeValue(whenTrue), describeValue(whenFalse)];
  return first === second
    ? prose`Terraform must convert the members of both to one type, and their shapes differ.`
    : prose`One is ${[first]} and the other ${[second]}, and Terraform must convert both to one type.`;
}

function typeMessage({ use, value, mismatch, scope, expr }: Fault<"wrong-type">, written: Prose): Message {
  const { actual, expected, missing, path } = mismatch;
  const taker =
    use === "argument" || use === "input" ? prose`${scope.argument || scope.cell.source.address}` : [NEEDS[use]];
  const isSecret = scope.secret || hasSensitive(value);
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : step(key))).join("");
  // A literal on its way into a sensitive variable is the secret itself.
  const whole = isSecret && !dottedName(expr) ? prose`The value` : written;
  const member = dottedName(expr) ? prose`${`${dottedName(expr) ?? ""}${steps}`}` : prose`The member at ${steps}`;
  const part = path.length === 0 ? whole : isSecret ? prose`A member of the value` : member;
  if (missing) {
    return {
      headline: prose`The objects given to ${taker} lack attributes`,
      detail: prose`${part} lacks ${listOf(missing, 12)}.`,
      hint:
        use === "argument"
          ? prose`Block syntax fills in optional attributes, and assignment does not. Set them to ${"null"}.`
          : prose`Add them, or make them ${"optional()"} in the variable's type.`,
    };
  }
  if (
    isCollection(expected) &&
    hasDynamic(expected.element) &&
    !isPrimitive(actual.type) &&
    isMappingType(expected) === isMappingType(actual.type)
  ) {
    return {
      headline: prose`The members given to ${taker} have no common type`,
      detail: prose`In a ${[expected.kind]}, ${"any"} stands for one type that every member converts to, and the members of ${path.length === 0 && !isSecret ? written : ["the value"]} differ in shape.`,
      hint: prose`Declare the members as an ${"object()"} with ${"optional()"} attributes, or make the whole type ${"any"}.`,
    };
  }
  const isNested = isMappingType(actual.type) && isPrimitive(expected) && nestedFor(scope);
  return {
    headline: prose`${taker} needs ${aType(expected)}${path.length > 0 ? [" here"] : []}, and gets ${aValue(actual)}`,
    detail: prose`${part} is ${isSecret ? aValue(actual) : described(actual, scope)}.`,
    hint: isNested
      ? NESTED_MAP_HINT
      : isSequenceType(actual.type) && isPrimitive(expected)
        ? MANY_FOR_ONE_HINT
        : undefined,
  };
}
