import type { Group } from "../../base/collections";
import { prose } from "../../base/prose";
import type { Fault } from "../../eval";
import { wayOf } from "../support/chain";
import type { RuleContext } from "../support/context";
import { errorFor } from "../support/errors";
import type { Diagnostic } from "../support/rule";
import { named, plural } from "../support/wording";

export function tooManyBlocks(faults: Group<Fault<"too-many-blocks">>, context: RuleContext): Diagnostic {
  const [{ expanded, count, most, expr, scope }] = faults;
  const { dynamic, loopArgument, blocks, collection } = expanded;
  const others = count > blocks.length ? prose`, which makes ${count} with the other ${dynamic.type} blocks here` : [];
  return errorFor(faults, context, {
    at: loopArgument.range,
    subject: "count",
    headline: prose`The provider allows ${most === 1 ? ["only one"] : prose`at most ${most}`} ${dynamic.type} ${[most === 1 ? "block" : "blocks"]}, and gets ${count}`,
    detail: prose`${named(expr, scope, context)} has ${plural(blocks.length, "member")}, and each becomes a block${others}.`,
    hint:
      most === 1
        ? prose`Make one block, from the member that belongs to this instance or from all members together.`
        : prose`Filter the collection, or spread its members over several resources.`,
    related: wayOf(collection, scope, loopArgument.range, prose`the members come from here`),
  });
}
