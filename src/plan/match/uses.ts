// What an instance is used for. Two passwords or two IP addresses have the same arguments, and only their users differ.
import { groupBy } from "../../base/collections";
import { memoizedOnArgument } from "../../base/memoized";
import type { Run } from "../../eval";
import { entriesOf, insideOf, type Entry } from "../entries";
import { haveUnrelatedNames, signed } from "./likeness";
import type { Matching, Pair } from "./matching";
import { kindOf } from "./signature";
import { referencesIn } from "./spelling";

const usesIn = memoizedOnArgument((run: Run) => {
  const uses = [...entriesOf(run).values()]
    .filter((user) => !insideOf(user))
    .flatMap((user) =>
      [...signed(user).leaves.values()].flatMap(({ term }) => referencesIn(term).map((used) => ({ used, user }))),
    );
  return groupBy(uses, ({ used }) => used);
});

function usersOf({ block, address }: Entry): Entry[] {
  return (usesIn(block.module.run).get(address) ?? []).map(({ user }) => user);
}

/** Something that refers to the old instance refers to the new one: the same instance, or one of its type and name. */
export function haveCommonUser({ old, partner }: Pair, matching: Matching): boolean {
  const identityOf = (user: Entry): string => {
    const { names, leaves } = signed(user);
    // A name that is made from a reference changes along with what it refers to.
    const own = [...leaves].filter(([path, { term }]) => names.includes(path) && referencesIn(term).length === 0);
    return `${kindOf(user.block)} ${matching.text(user, own.map(([path]) => path).sort())}`;
  };
  const now = new Set(usersOf(partner).flatMap((user) => [user.address.text, identityOf(user)]));
  return usersOf(old).some((user) => now.has(matching.resolve(user.address).text) || now.has(identityOf(user)));
}

/** Their blocks' names and their users both differ, as with `aws_eip.bastion` and `aws_eip.nat`. */
export function serveOtherPurposes(pair: Pair, matching: Matching): boolean {
  const areUsed = (): boolean => [pair.old, pair.partner].every((entry) => usersOf(entry).length > 0);
  return haveUnrelatedNames(pair) && areUsed() && !haveCommonUser(pair, matching);
}
