import { distinct, groupBy, type Group } from "../../base/collections";
import { listOf, prose, type Prose } from "../../base/prose";
import type { Fault } from "../../eval";
import { carryKeyParts } from "../../repair/keys/key-parts";
import { keySplitIn } from "../../repair/keys/key-splits";
import { canonicalText } from "../../values/set";
import { isPrimitive, isSequenceType, isUndecided } from "../../values/type";
import { membersOf } from "../../values/value";
import { handOvers, wayOf } from "../support/chain";
import type { RuleContext } from "../support/context";
import { errorFor } from "../support/errors";
import { misreadOf } from "../support/faults";
import type { Rule } from "../support/rule";
import { aValue, instanceKeyIn, keyList, keysOf, named, nameIs, plural, shown, type Message } from "../support/wording";
import { importMessage } from "./import-target";
import { removedProviderInstances } from "./removed-provider";

export const missingKey: Rule<"no-element"> = {
  id: "missing-key",
  usualSeverity: "error",
  summary: "An index that the collection lacks",
  claims: { kinds: ["no-element"], where: (fault, evaluation) => misreadOf(fault, evaluation) === "key" },
  checksProbes: true,
  check: removedProviderInstances,
  *explain(groups, context) {
    // `a.b[0].id` and `a.b[0].arn` in one block fail together, so a fix mends both.
    const readsOf = groupBy(groups, (faults) => readOf(faults, context));
    for (const faults of groups) {
      const [{ expr, scope, collection, key }] = faults;
      if (expr.kind !== "index") continue;
      const target = named(expr.collection, scope, context);
      const split = keySplitIn(expr.key, scope, context);
      const message = messageOf(faults, target, named(expr.key, scope, context), context);
      yield errorFor(faults, context, {
        ...message,
        hint: split
          ? prose`The key is split on ${split.separator}, which one of its parts holds too. Carry the parts in the value.`
          : message.hint,
        subject: context.text(expr.collection),
        alike: readsOf.get(readOf(faults, context))?.filter((each) => each !== faults),
        sharedCause: sharedCauseOf(faults, context.text(expr.collection), context),
        related: [
          ...wayOf(
            key,
            scope,
            expr.range,
            key.kind === "null" ? prose`this is null` : prose`the key ${shown(key, scope)} comes from here`,
          ),
          ...(key.kind === "null"
            ? []
            : [
                ...wayOf(collection, scope, expr.range, prose`${target} is made here`).slice(0, 1),
                ...handOvers(collection, scope),
              ]),
        ],
        culprits: faults.map((each) => ({
          values: [each.key],
          message: prose`the key ${shown(each.key, each.scope)} comes from here`,
        })),
        occurrences: faults.map(
          (fault) => fault.scope.cell.instance.address.prefix + canonicalText(fault.key) + instanceOf(fault),
        ),
        fixes: () => [split && carryKeyParts(split, context)],
        ...importMessage(faults, message, context),
      });
    }
  },
};

function readOf([{ scope, expr }]: Group<Fault>, context: RuleContext): string {
  return `${scope.cell.instance.module.directory} ${scope.cell.source.address} ${context.text(expr)}`;
}

/** A block that has lost instances fails everything that reads them. Any other collection may differ between its readers. */
function sharedCauseOf(
  [{ scope, collection }]: Group<Fault<"no-element">>,
  name: string,
  context: RuleContext,
): string {
  const block = context.blockOf(collection);
  const hasShrunk = context.changes.some(({ after, lost }) => block && after === block && lost.length > 0);
  return hasShrunk ? name : `${scope.cell.source.address} ${name}`;
}

function instanceOf({ scope }: Fault): string {
  const key = instanceKeyIn(scope);
  return key ? canonicalText(key) : "";
}

function messageOf(faults: Group<Fault<"no-element">>, target: Prose, index: Prose, context: RuleContext): Message {
  const [{ scope, collection, key, expr }] = faults;
  if (collection.type.kind === "set") {
    return {
      headline: prose`${target} is a set, which cannot be indexed`,
      detail: prose`The members of a set have no keys or positions.`,
      hint: prose`Loop over it with ${"for_each"}, or turn it into a list first.`,
    };
  }
  if (key.kind === "null") {
    return {
      headline: prose`${target} is indexed with null`,
      detail: prose`${index} is null, which cannot be a key.`,
      hint: prose`Filter out the elements that have no match.`,
    };
  }
  if (!isPrimitive(key.type) && !isUndecided(key.type)) {
    return {
      headline: prose`${target} cannot be indexed with ${aValue(key)}`,
      detail: prose`${nameIs(index, key, scope)}, and a key is a string or a number.`,
      hint: prose`Look it up by the attribute that holds the key.`,
    };
  }
  const asked = distinct(faults.map((fault) => shown(fault.key, fault.scope)));
  const isBlock = context.blockOf(collection) !== undefined;
  const noun = isBlock ? "instance" : isSequenceType(collection.type) ? "element" : "key";
  const keys = keysOf(collection, scope);
  const has = keys?.length
    ? prose`has only ${keyList(keys)}`
    : (collection.kind === "sequence" && !collection.sensitive && !scope.secret) || keys
      ? prose`has ${plural(membersOf(collection).length, noun)}`
      : prose`is ${aValue(collection)} without it`;
  const isLiteral = expr.kind === "index" && (expr.key.kind === "literal" || expr.key.kind === "number");
  return {
    headline:
      key.kind === "opaque"
        ? prose`${target} cannot be indexed with ${aValue(key)}`
        : prose`${target} has no ${[noun]} ${asked[0] ?? ""}`,
    detail:
      isLiteral || key.kind === "opaque"
        ? prose`It ${has}.`
        : prose`${index} ${[asked.length > 1 ? "takes the values" : "is"]} ${listOf(asked)}, but ${target} ${has}.`,
    hint: isSequenceType(collection.type)
      ? prose`Read it only where it exists, or count both from the same list.`
      : prose`Look it up by a key that both sides share, or add the missing entry.`,
  };
}
