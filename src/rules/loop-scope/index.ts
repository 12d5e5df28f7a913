import { distinct, groupBy, type Group } from "../../base/collections";
import { listOf, prose, type Prose } from "../../base/prose";
import { contains } from "../../base/range";
import { bindingsOf, currentSchema, hasBothLoops, lookUp, type Fault } from "../../eval";
import type { Declaration } from "../../project/module";
import { meantFor } from "../../repair/catalogue/names";
import { iteratorsAt } from "../../repair/loops";
import type { RuleContext } from "../support/context";
import { errorFor } from "../support/errors";
import { declares } from "../support/loop-argument-reads";
import { loopedPlainBlocks } from "../support/nested-blocks";
import type { Diagnostic, Rule } from "../support/rule";
import { misplacedIn } from "./misplaced-loops";
import { loopInOutput } from "./looped-output";
import { refusedLoopsIn } from "./refused-loops";

type Undeclared = Fault<"undeclared">;

export const loopScope: Rule<"undeclared"> = {
  id: "loop-scope",
  usualSeverity: "error",
  summary: "A loop's name where it is not defined",
  claims: { kinds: ["undeclared"] },
  *check(context) {
    for (const block of context.declaredBlocks()) yield* misplacedIn(block, context);
    for (const cell of context.otherBlocks()) yield* refusedLoopsIn(cell);
  },
  *explain(groups, context) {
    // One wrong name is one finding, however often its block repeats it.
    const causeOf = ([fault]: Group<Undeclared>): string =>
      [
        fault.scope.cell.instance.module.directory,
        fault.scope.cell.source.address,
        writtenName(fault),
        iteratorsAt(fault.scope)[0]?.name,
      ].join();
    for (const same of groupBy(groups, causeOf).values()) {
      const { declaration } = same[0][0].scope.cell.source;
      const isExplained = declaration && (hasBothLoops(declaration) || liesInLoopedBlock(same[0][0], declaration));
      if (!isExplained) yield undeclared(same, context);
    }
  },
};

/** `invalid-dynamic` reports the nested block whose `for_each` was to define the name. */
function liesInLoopedBlock({ expr, scope }: Undeclared, declaration: Declaration): boolean {
  const looped = loopedPlainBlocks(declaration.block.body, currentSchema(scope.cell.instance, declaration));
  return looped.some(({ range }) => contains(range, expr.range));
}

function writtenName({ root, name }: Undeclared): string {
  return root === "local" ? `local.${name ?? ""}` : root;
}

function undeclared(groups: Group<Group<Undeclared>>, context: RuleContext): Diagnostic {
  const [faults] = groups;
  const [fault] = faults;
  const firsts = groups.map(([first]) => first);
  const name = writtenName(fault);
  const [meant] = meantFor(fault) ?? [];
  return errorFor(faults, context, {
    subject: name,
    headline: prose`${name} is not defined here`,
    detail: whyUndefined(fault),
    hint: meant ? prose`Did you mean ${meant}?` : otherLoopHint(fault),
    related: firsts.slice(1).map(({ expr }) => ({ at: expr.range, message: prose`it is read here too` })),
    alike: groups.slice(1),
    fixes: () => [loopInOutput(fault, context)],
  });
}

function whyUndefined({ root, scope }: Undeclared): Prose {
  const { address, declaration, kind } = scope.cell.source;
  if (root === "local") return prose`The module declares no such local.`;
  if (declares(declaration?.loop?.value, root) && !scope.inLoopArgument)
    return prose`It exists only inside the ${"for"} that builds the collection. The block reads its element from ${"each"}.`;
  const defined = distinct(bindingsOf(scope).map(({ name }) => name));
  const others = defined.length > 0 ? prose` The loops here define ${listOf(defined)}.` : [];
  if (root !== "each" && root !== "count") return prose`No loop, resource or other object has that name.${others}`;
  const argument = root === "each" ? "for_each" : "count";
  if (kind === "output" && !declaration) return prose`An output is one value, and takes no ${argument}.${others}`;
  if (kind === "loop-argument" && declaration?.loop?.name === argument)
    return prose`${argument} cannot read the element that it is about to make.`;
  return prose`It exists only inside a block with ${argument}, and ${address} has none.${others}`;
}

function otherLoopHint({ root, scope }: Undeclared): Prose | undefined {
  const call = scope.cell.instance.caller?.block.declaration;
  if (!scope.binding && call?.loop && call.loop.name === { each: "for_each", count: "count" }[root])
    return prose`A module does not see the loop of its call. Pass the value from ${call.address} as an input.`;
  if (root === "each" && scope.cell.source.kind === "local" && !scope.binding)
    return prose`A local has one value for all instances. Make it a map and read it with ${"[each.key]"}, or move it into the block.`;
  if (root === "count" && lookUp(scope, "each"))
    return prose`Instances of ${"for_each"} have no position. Use ${"each.key"}, or put the number in each element.`;
  if (root === "each" && lookUp(scope, "count"))
    return prose`Pick the element with ${"count.index"}, or loop with ${"for_each"}.`;
  return undefined;
}
