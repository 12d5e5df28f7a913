import { namesInstances, type Move } from "../addresses/move";
import { groupBy, type Group } from "../base/collections";
import { listOf, prose, type Prose } from "../base/prose";
import { contains } from "../base/range";
import type { ExpandedBlock } from "../eval";
import { hasUnseenInstances, isKeyedByPosition, resourcesIn, type BlockChange } from "../plan/change";
import { isFailing } from "../plan/match/signature";
import { movesOf } from "../plan/moves";
import { keyByName, positionalLoop } from "../repair/keys/positional-loops";
import type { Proposal } from "../repair/proposal";
import { hasSensitive } from "../values/value";
import { wayOf } from "./support/chain";
import type { RuleContext } from "./support/context";
import type { Diagnostic, Rule } from "./support/rule";
import { plural } from "./support/wording";

type Wording = Pick<Diagnostic, "headline" | "detail" | "hint" | "fixes" | "occurrences" | "related" | "brief">;

/** What happens to one block of the head, over every caller and every old block that it takes instances from. */
interface Churn extends Pick<BlockChange, "needed" | "blocked" | "ambiguous"> {
  readonly changes: Group<BlockChange>;
  readonly after: ExpandedBlock;
}

export const instanceChurn: Rule = {
  id: "instance-churn",
  usualSeverity: "warning",
  summary: "A change that gives existing instances new addresses",
  reportsDestruction: true,
  *check(context) {
    const churning = context.changes.filter((change) => isChurning(change, context));
    for (const changes of groupBy(churning, ({ after }) => after?.declaration).values()) {
      const [{ before, after }] = changes;
      const cell = after && context.cellOf(after);
      if (!after || !cell) continue;
      const churn = {
        changes,
        after,
        needed: changes.flatMap(({ needed }) => needed),
        blocked: changes.flatMap(({ blocked }) => blocked),
        ambiguous: changes.flatMap(({ ambiguous }) => ambiguous),
      };
      const wording = shifts(churn, context) ?? rekeys(churn) ?? mayRekey(churn);
      const { loop, block, address } = after.declaration;
      const at = loop && before.declaration.address === address ? loop.range : block.labelsRange;
      yield { severity: "warning", at, cell, argument: "", ...wording };
    }
  },
};

function isChurning(change: BlockChange, context: RuleContext): boolean {
  const { before, after, needed, blocked, ambiguous, renaming } = change;
  if (!after) return false;
  const isSeen = needed.length + blocked.length + ambiguous.length > 0;
  const isSuspected = renaming ? hasUnseenInstances(before) : changesKindUnseen(before, after, context);
  // Unknown keys plan once their source exists, and a rename holds whatever they are.
  const mayPlan = !isFailing(after) || (renaming !== undefined && hasUnseenInstances(after));
  return (isSeen || isSuspected) && mayPlan;
}

/** The loop changed kind, we lack the keys of one side, and no `moved` block speaks of it. */
function changesKindUnseen(before: ExpandedBlock, after: ExpandedBlock, { run }: RuleContext): boolean {
  const kinds = [before, after].map(({ declaration }) => declaration.loop?.name);
  const isImplicit = after.declaration.mode === "managed" && !kinds.includes("for_each");
  if (kinds[0] === kinds[1] || isImplicit) return false;
  const isUnseen =
    before.instances.length > 0
      ? after.expansion.outcome === "undecided" && hasUnseenInstances(after)
      : hasUnseenInstances(before) && (before.expansion.outcome !== "expanded" || after.instances.length === 0);
  const block = after.address.withoutKeys;
  const rekeysBlock = (move: Move): boolean => move.to.withoutKeys === block && namesInstances(move);
  return isUnseen && !movesOf(run).moves.some(rekeysBlock);
}

function shifts({ changes, blocked }: Churn, context: RuleContext): Wording | undefined {
  const { after, blocked: [first] = [] } =
    changes.find(
      (change) =>
        change.blocked.length > 0 && [change.before, change.after].every((block) => block && isKeyedByPosition(block)),
    ) ?? {};
  if (!after || !first || first.obstacle === "earlier-move") return undefined;
  const positional = positionalLoop(after, context);
  const at = after.declaration.loop?.range;
  const shifted = blocked.map(({ instance }) => instance.address.text);
  return {
    headline: prose`This change shifts ${plural(shifted.length, "instance")} of ${after.declaration.address} to other positions`,
    detail: prose`What was ${first.from.text} becomes ${first.to.text}. Terraform goes by position, so it rewrites, replaces or destroys ${listOf(shifted, 4)}. No ${"moved"} block can shift instances within a list.`,
    hint: prose`Key the instances by name, with a ${"moved"} block for each. Or change the list only at its end.`,
    related:
      positional && at && !hasSensitive(positional.value)
        ? wayOf(positional.value, positional.scope, at, prose`the list is made here`)
        : inputsOf(after),
    brief: prose`it shifts ${plural(shifted.length, "instance")}: ${listOf(shifted, 4)}`,
    occurrences: shifted,
    fixes: () => [positional && keyByName(after, positional, context)],
  };
}

function rekeys({ after, needed, blocked, ambiguous }: Churn): Wording | undefined {
  const destroyed = [...[...needed, ...blocked].map(({ instance }) => instance), ...ambiguous]
    .flatMap(resourcesIn)
    .map(String);
  if (destroyed.length === 0) return undefined;
  const [first] = [...needed, ...blocked];
  const isInPlace = blocked.some(({ obstacle }) => obstacle === "swap" || obstacle === "still-declared");
  const count =
    after.declaration.mode === "module"
      ? prose`${plural(destroyed.length, "instance")} in`
      : prose`${plural(destroyed.length, "instance")} of`;
  const example: Prose = first ? prose` ${first.instance.address.text} becomes ${first.to.text}.` : [];
  const unclear: Prose =
    ambiguous.length > 0
      ? prose` The arguments do not tell which new instance stands for ${listOf(
          ambiguous.map(({ address }) => address.text),
          4,
        )}, so any move would be a guess.`
      : [];
  return {
    headline: prose`This change ${[isInPlace ? "rewrites or replaces" : "destroys and recreates"]} ${count} ${after.declaration.address}`,
    detail: prose`Terraform knows an object only by its address.${example} It ${[isInPlace ? "rewrites or destroys" : "destroys"]} ${listOf(destroyed)}.${unclear}${obstacleIn(blocked)}`,
    hint: isInPlace
      ? prose`Keep each instance under its key, or give it a key that no other has had and a ${"moved"} block.`
      : moveHint(after),
    related: inputsOf(after),
    brief: prose`it ${[isInPlace ? "rewrites or destroys" : "destroys"]} ${plural(destroyed.length, "instance")}: ${listOf(destroyed, 4)}`,
    occurrences: destroyed,
    fixes: () => (ambiguous.length + blocked.length > 0 ? [] : [movesFor(after)]),
  };
}

function obstacleIn([move]: BlockChange["blocked"]): Prose {
  switch (move?.obstacle) {
    case undefined:
      return [];
    case "swap":
      return prose` ${move.from.text} and ${move.to.text} swap places, which ${"moved"} blocks cannot do.`;
    case "still-declared":
      return prose` Terraform rejects a move from ${move.from.text}, because that address is still declared.`;
    case "occupied":
      return prose` Terraform does not move anything to ${move.to.text}, because another object is there.`;
    case "earlier-move":
      return prose` An earlier ${"moved"} block already names ${move.to.text}, and Terraform rejects a second. Remove it once it has been applied everywhere.`;
  }
}

function moveHint({ module: { run } }: ExpandedBlock): Prose {
  const hint = prose`Add a ${"moved"} block for each instance that should be kept.`;
  if (!run.deployment || run.deployment.name === run.root.module.directory) return hint;
  return prose`${hint} It applies in every environment, so where those need different moves, use ${"terraform state mv"}.`;
}

/** Verification writes the blocks, since it sees every deployment. */
function movesFor({ declaration }: ExpandedBlock): Proposal {
  return {
    kind: "mechanical",
    title: prose`Move the instances to their new addresses`,
    edits: [],
    rekeys: [declaration],
  };
}

function mayRekey({ changes: [{ before, renaming }], after }: Churn): Wording {
  const headline = prose`This change gives every instance of ${before.declaration.address} a new address`;
  if (renaming) {
    return {
      headline,
      detail: prose`The block is now ${after.declaration.address}, so Terraform destroys and recreates what exists.`,
      hint: prose`Add a ${"moved"} block for the whole block.`,
      fixes: () => [movesFor(after)],
    };
  }
  const kindOf = ({ declaration: { loop } }: ExpandedBlock): Prose => (loop ? prose`${loop.name}` : ["no loop"]);
  const pattern = ({ declaration: { loop } }: ExpandedBlock): string =>
    after.address.withKey(loop && (loop.name === "count" ? 0 : "KEY")).text;
  return {
    headline,
    detail: prose`It goes from ${kindOf(before)} to ${kindOf(after)}, so Terraform destroys and recreates what exists. These files do not show which keys are deployed.`,
    hint: prose`For each instance, add a ${"moved"} block with ${`from = ${pattern(before)}`} and ${`to = ${pattern(after)}`}.`,
  };
}

/** The change may lie in the values, far from the loop. */
function inputsOf({ collection, declaration }: ExpandedBlock): Diagnostic["related"] {
  const range = collection && !hasSensitive(collection) ? collection.origin?.range : undefined;
  return range && range.path !== "" && !contains(declaration.block.range, range)
    ? [{ at: range, message: prose`the keys come from here` }]
    : [];
}
