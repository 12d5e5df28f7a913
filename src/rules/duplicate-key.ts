import { distinct } from "../base/collections";
import { listOf, prose } from "../base/prose";
import { contains } from "../base/range";
import type { Fault, ForItem } from "../eval";
import { show } from "../values/describe";
import { canonicalText } from "../values/set";
import { membersOf } from "../values/value";
import { handOvers, wayOf } from "./support/chain";
import { errorFor } from "./support/errors";
import type { Pointer, Rule } from "./support/rule";
import { shown } from "./support/wording";

export const duplicateKey: Rule<"duplicate-key"> = {
  id: "duplicate-key",
  usualSeverity: "error",
  summary: "A `for` that yields one key twice",
  claims: { kinds: ["duplicate-key"] },
  *check(context) {
    for (const faults of context.faults(duplicateKey)) {
      const [fault] = faults;
      const { key, items, scope } = fault;
      const keys = distinct(faults.map((each) => shown(each.key, each.scope)));
      const others =
        keys.length > 1 ? prose` ${listOf(keys.slice(1), 4)} ${[keys.length > 2 ? "repeat" : "repeats"]} too.` : [];
      // A secret key would show in the element that it was made from.
      const sources =
        scope.secret || key.sensitive ? prose`${items.length} elements` : listOf(items.map(sourceText), 3);
      yield errorFor(faults, context, {
        headline: prose`This ${"for"} yields the key ${shown(key, scope)} more than once`,
        detail: prose`The key comes from ${sources}.${others}`,
        hint: prose`Add what tells them apart to the key, or write ${"..."} after the value to group them.`,
        related: items.slice(0, 3).flatMap((item) => sourcesOf(item, fault)),
        culprits: faults.flatMap((each) =>
          each.items.slice(1).map(({ source, key: repeated = source }) => ({
            values: [
              repeated,
              source,
              ...membersOf(source)
                .filter(({ kind }) => kind === "string")
                .reverse(),
            ],
            message: prose`this yields ${shown(each.key, each.scope)}`,
          })),
        ),
        occurrences: faults.map((each) => each.scope.cell.instance.address.prefix + canonicalText(each.key)),
      });
    }
  },
};

/** Where an element is written, and where the key's text is if a loop built the element. */
function sourcesOf({ source, key }: ForItem, fault: Fault<"duplicate-key">): Pointer[] {
  const { scope, loop } = fault;
  const message = prose`this yields ${shown(fault.key, scope)}`;
  const element = wayOf(source, scope, loop.range, message).slice(0, 1);
  const text = key ? wayOf(key, scope, loop.range, message).slice(0, 1) : [];
  const elsewhere = text.filter(({ at }) => !element.some((outer) => contains(outer.at, at)));
  return [...elsewhere, ...element, ...handOvers(source, scope)];
}

function sourceText({ sourceKey, source }: ForItem): string {
  return sourceKey.kind === "string" && sourceKey !== source
    ? `${show(sourceKey)} = ${show(source, 40)}`
    : show(source, 60);
}
