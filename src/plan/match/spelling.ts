import type { Address } from "../../addresses/address";
import { distinct } from "../../base/collections";
import { crypto } from "../../base/libraries";
import { memoizedWeakly } from "../../base/memoized";
import { NULL_TERM, type Term } from "./terms";

const LONGEST_TEXT = 1000;

/** A term as a text that is equal across revisions. It may hold secrets, and is never shown. */
export type Spelling = (term: Term) => string;

/** `resolve` gives each instance that a term refers to the address that it has at the head. */
export function spellingWith(resolve: (address: Address) => Address): Spelling {
  const spell: Spelling = memoizedWeakly((term: Term): string =>
    referencesIn(term).length > 0 ? spelled(term, spell, resolve) : asWritten(term),
  );
  return spell;
}

export const asWritten: Spelling = memoizedWeakly((term: Term): string => spelled(term, asWritten, (same) => same));

function spelled(term: Term, spell: Spelling, resolve: (address: Address) => Address): string {
  switch (term.kind) {
    case "text":
      return shortened(JSON.stringify(term.text));
    case "reference":
      return resolve(term.address).text;
    case "formula":
      return shortened(`${term.operator}(${term.operands.map(spell).join()})`);
    case "members": {
      // A module's `optional()` attribute is null where the resource's own code left it out.
      const members = [...term.members].filter(([, member]) => member !== NULL_TERM);
      const texts = members.map(([name, member]) => `${JSON.stringify(name)}:${spell(member)}`);
      return shortened(`{${texts.sort().join()}}`);
    }
  }
}

function shortened(text: string): string {
  return text.length > LONGEST_TEXT ? crypto().createHash("sha256").update(text).digest("hex") : text;
}

/** Enough to tell one instance by. A list of every instance of a large block says nothing more. */
const MAX_REFERENCES = 20;

export const referencesIn: (term: Term) => readonly Address[] = memoizedWeakly((term: Term): readonly Address[] => {
  if (term.kind === "text") return [];
  if (term.kind === "reference") return [term.address];
  const parts = term.kind === "members" ? [...term.members.values()] : term.operands;
  return distinct(parts.flatMap(referencesIn)).slice(0, MAX_REFERENCES);
});
