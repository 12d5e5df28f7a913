import type { Moves } from "../../addresses/move";
import { crypto } from "../../base/libraries";
import { memoizedWeakly } from "../../base/memoized";
import { canonicalText } from "../../values/set";
import type { Value } from "../../values/value";

const LONGEST_PART = 1000;

/** Values as texts that are equal across revisions. Every instance may hold one large value, so each is spelled once. */
class Spelling {
  constructor(private readonly moves?: Moves) {}

  /** A long text is replaced by its digest. */
  readonly short = memoizedWeakly((value: Value): string => {
    const text = this.full(value);
    return text.length > LONGEST_PART ? crypto().createHash("sha256").update(text).digest("hex") : text;
  });

  /** Only its members are shortened. */
  readonly full = memoizedWeakly((value: Value): string => {
    switch (value.kind) {
      case "unknown": {
        const causes = value.causes.map(({ name, attribute }) =>
          attribute && this.moves ? `${this.moves.destination(attribute.of).text}.${attribute.path}` : name,
        );
        return `?${JSON.stringify([value.prefix ?? "", causes.sort()])}`;
      }
      case "sequence":
        return `[${value.items.map(this.short).join()}]`;
      case "mapping":
        return `{${[...value.entries].map(([key, member]) => `${JSON.stringify(key)}:${this.short(member)}`).join()}}`;
      default:
        return canonicalText(value);
    }
  });
}

const AS_WRITTEN = new Spelling();
const afterMoves = memoizedWeakly((moves: Moves) => new Spelling(moves));

/** `moves` renames the resources that unknown values come from, so that old and new agree on them. */
export function spellingOf(moves: Moves | undefined): Spelling {
  return moves ? afterMoves(moves) : AS_WRITTEN;
}
