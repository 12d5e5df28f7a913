import type { Group } from "../../base/collections";
import { prose } from "../../base/prose";
import type { Fault } from "../../eval";
import { wayOf } from "../support/chain";
import type { RuleContext } from "../support/context";
import { errorFor } from "../support/errors";
import { lockOf } from "../support/lock";
import type { Diagnostic } from "../support/rule";
import { named, plural } from "../support/wording";

export function tooManyBlocks(faults: Group<Fault<"too-many-blocks">>, context: RuleContext): Diagnostic {
  const [{ expanded, count, most, expr, scope }] = faults;
  const { dynamic, loopArgument, blocks, collection } = expanded;
  const others = count > blocks.length ? prose`, which makes ${count} with the other ${dynamic.type} blocks here` : [];
  const { declaration } = scope.cell.source;
  const mayAllowMore = declaration && lockOf(declaration, scope.cell.instance) === "newer";
  const doubt = mayAllowMore
    ? prose` The locked version of the provider is newer than tfloop's table, and may allow more.`
    : [];
  return errorFor(faults, context, {
    severity: mayAllowMore ? "warning" : "error",
    at: loopArgument.range,
    subject: "count",
    headline: prose`The provider allows ${most === 1 ? ["only one"] : prose`at most ${most}`} ${dynamic.type} ${[most === 1 ? "block" : "blocks"]}, and gets ${count}`,
    detail: prose`${named(expr, scope, context)} has ${plural(blocks.length, "member")}, and each becomes a block${others}.${doubt}`,
    hint:
      most === 1
        ? prose`Make one block, from the member that belongs to this instance or from all members together.`
        : prose`Filter the collection, or spread its members over several resources.`,
    related: wayOf(collection, scope, loopArgument.range, prose`the members come from here`),
  });
}
