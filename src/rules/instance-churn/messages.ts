import { distinct } from "../../base/collections";
import { listOf, prose, type Prose } from "../../base/prose";
import type { ExpandedBlock } from "../../eval";
import { isKeyedByPosition, isSettled, type BlockChange } from "../../plan/change";
import { shownAddress } from "../../plan/entries";
import { movesOf } from "../../plan/moves";
import { isDownloaded } from "../../project/packages";
import { keyByName, positionalLoop } from "../../repair/keys/positional-loops";
import type { Proposal } from "../../repair/proposal";
import { hasSensitive } from "../../values/value";
import { wayOf } from "../support/chain";
import type { RuleContext } from "../support/context";
import type { Diagnostic } from "../support/rule";
import { keySource, plural } from "../support/wording";
import type { Churn } from "./churn";

export type Wording = Omit<Diagnostic, "at" | "cell" | "argument">;

export function shifts(churn: Churn, context: RuleContext): Wording | undefined {
  const { changes, blocked } = churn;
  const { after, blocked: [first] = [] } =
    changes.find((change) => change.blocked.length > 0 && [change.before, change.after].every(isKeyedByPosition)) ?? {};
  if (!after || !first || first.obstacle === "earlier-move") return undefined;
  const positional = positionalLoop(after, context);
  const at = after.declaration.loop?.range;
  const shifted = blocked.map(({ instance }) => instance.address.text);
  return {
    severity: churn.protector ? "error" : "warning",
    headline: prose`This change shifts ${plural(shifted.length, "instance")} of ${after.declaration.address} to other positions`,
    detail: prose`What was ${first.from.text} becomes ${first.to.text}. Terraform goes by position, so it rewrites, replaces or destroys ${listOf(shifted, 4)}. No ${"moved"} block can shift instances within a list.${protectionIn(churn)}`,
    hint: isDownloaded(after.declaration.block.range.path)
      ? prose`The module goes by position, so change the list only at its end. Or move the instances in state before the plan.`
      : prose`Key the instances by name, with a ${"moved"} block for each. Or change the list only at its end.`,
    related:
      positional && at && !hasSensitive(positional.value)
        ? wayOf(positional.value, positional.scope, at, prose`the list is made here`)
        : keySource(after),
    brief: prose`it shifts ${plural(shifted.length, "instance")}: ${listOf(shifted, 4)}`,
    occurrences: shifted,
    fixes: () => [positional && keyByName(after, positional, context)],
  };
}

/** Undefined where the files show none of the instances. */
export function rekeys(churn: Churn): Wording | undefined {
  const { changes, sites, needed, blocked, ambiguous, candidates, protector } = churn;
  const destroyed = churn.destroyed.map(shownAddress);
  const [first] = [...needed, ...blocked];
  const isInPlace = blocked.some(({ obstacle }) => obstacle === "swap" || obstacle === "still-declared");
  const certain = churn.destroyed.filter(
    ({ presence, address }) => presence === "certain" && address.mode === "managed",
  );
  if (certain.length === 0 && needed.length + blocked.length + ambiguous.length === 0) return undefined;

  const names = listOf(sites.map(nameOf), 3);
  const areModules = sites.every(({ declaration }) => declaration.mode === "module");
  const count = prose`${certain.length < destroyed.length ? ["at least "] : []}${plural(certain.length, "instance")}`;
  const extent =
    certain.length > 0
      ? prose`${count} ${[areModules ? "in" : "of"]}`
      : [areModules ? "everything in" : "every instance of"];
  const renaming = certain.length === 0 ? changes[0].renaming : undefined;
  const [from, to] = [renaming?.from ?? first?.instance.address, (renaming ?? first)?.to];
  const evidence = distinct([...needed, ...blocked].map((move) => move.evidence)).slice(0, 2);
  const example = from && to ? prose`, and ${from.text} becomes ${to.text}` : [];
  const matched = first ? prose` Old and new are matched by ${[evidence.join(", and by ")]}.` : [];
  const unclear =
    ambiguous.length > 0
      ? prose` Nothing tells whether ${listOf(
          ambiguous.map(({ address }) => address.text),
          4,
        )} ${[ambiguous.length > 1 ? "live" : "lives"]} on ${[candidates.length > 1 ? "among" : "as"]} ${listOf(candidates.map(String), 4)}, so any move would be a guess.`
      : [];
  const verb = [isInPlace ? "rewrites or destroys" : "destroys"];
  const canMove = changes.every(isSettled);
  const misdirected = isInPlace ? misdirectedIn(churn) : undefined;
  return {
    severity: protector ? "error" : "warning",
    headline: prose`This change ${[isInPlace ? "rewrites or replaces" : "destroys and recreates"]} ${extent} ${names}`,
    detail: prose`Terraform knows an object only by its address${example}.${destroyed.length > 0 ? prose` It ${verb} ${listOf(destroyed)}.` : []}${protectionIn(churn)}${noImplicitMoveIn(churn)}${matched}${unclear}${misdirected?.detail ?? obstacleIn(blocked)}`,
    hint:
      misdirected?.hint ??
      (isInPlace
        ? prose`Keep each instance under its key, or give it a key that no other has had and a ${"moved"} block.`
        : prose`Add a ${"moved"} block for each instance that should be kept.`),
    related: [
      ...sites.slice(0, 1).flatMap(keySource),
      ...sites.slice(1).map((site) => ({
        at: site.declaration.loop?.range ?? site.declaration.block.labelsRange,
        message: prose`${nameOf(site)} is part of the same change`,
      })),
    ],
    brief: prose`it ${verb} ${certain.length > 0 ? prose`${count}: ` : []}${listOf(destroyed, 4)}`,
    occurrences: destroyed,
    fixes: () => (canMove ? [movesFor(sites)] : []),
    workaround: canMove ? stateMoves(churn) : undefined,
  };
}

/** The name of a block in a downloaded module would mean nothing alone. */
function nameOf({ declaration, address }: ExpandedBlock): string {
  return isDownloaded(declaration.block.range.path) ? address.withoutKeys.text : declaration.address;
}

function protectionIn({ protector }: Churn): Prose {
  return protector ? prose` ${protector.address} has ${"prevent_destroy"}, so the plan fails.` : [];
}

/** Readers know that `count` comes and goes with no `moved` block, and would take the finding for a false alarm. */
function noImplicitMoveIn({ changes }: Churn): Prose {
  const toggled = changes.find(({ before, after, needed }) => {
    const loops = [before, after].flatMap(({ declaration }) => declaration.loop?.name ?? []);
    return before.address === after.address && loops.join() === "count" && needed.some(({ from }) => !from.key);
  });
  if (!toggled || toggled.needed.some(({ to }) => to.key)) return [];
  return toggled.after.declaration.mode === "module"
    ? prose` Terraform moves a resource that gains or loses ${"count"} by itself, but not a module.`
    : prose` Terraform would make that move by itself, but not for a resource that a ${"moved"} block names.`;
}

/** The author's own `moved` block takes an instance to another's address. */
function misdirectedIn({ changes: [{ after }], blocked }: Churn): { detail: Prose; hint: Prose } | undefined {
  const written = movesOf(after.module.run).moves;
  const move = blocked.find(({ instance, from }) =>
    written.some((each) => each.from === instance.address && each.to === from),
  );
  return (
    move && {
      detail: prose` A ${"moved"} block takes ${move.instance.address.text} to ${move.from.text}, which is another object.`,
      hint: prose`Point that block's ${"to"} at ${move.to.text}, and check the others.`,
    }
  );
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

/** A state has the addresses of the base, with none of the change's `moved` blocks applied yet. */
function stateMoves({ changes }: Churn): Diagnostic["workaround"] {
  const { run } = changes[0].after.module;
  const { deployment } = run;
  if (!deployment?.holdsState) return undefined;
  const program = deployment.found.finder === "terragrunt" ? "terragrunt" : "terraform";
  const workspace = deployment.workspace ? prose`TF_WORKSPACE=${deployment.workspace} ` : [];
  const moves = changes.flatMap(({ before, needed, renaming }) =>
    renaming ? [{ ...renaming, old: before.address }] : needed.map((move) => ({ ...move, old: move.instance.address })),
  );
  return {
    hint: isDownloaded(run.root.module.directory)
      ? prose`The module is remote, and has no ${"moved"} blocks for these. Run ${"terragrunt state mv"} just before you apply.`
      : prose`${"moved"} blocks apply to every deployment of the code, and none could be written that Terraform accepts in all. Run ${"terraform state mv"} in each, just before you apply.`,
    commands: moves.map(({ old, from, to }) => {
      const source = movesOf(run).destination(old) === old ? from : old;
      return prose`${workspace}${[program]} state mv ${source.text} ${to.text}`;
    }),
  };
}

/** Verification writes the blocks, since it sees every deployment. */
function movesFor(sites: readonly ExpandedBlock[]): Proposal {
  return {
    kind: "mechanical",
    title: prose`Move the instances to their new addresses`,
    edits: [],
    rekeys: sites.map(({ declaration }) => declaration),
  };
}

export function mayRekey({ changes: [{ before, after }] }: Churn): Wording {
  const kindOf = ({ declaration: { loop } }: ExpandedBlock): Prose => (loop ? prose`${loop.name}` : ["no loop"]);
  const pattern = ({ declaration: { loop } }: ExpandedBlock): string =>
    after.address.withKey(loop && (loop.name === "count" ? 0 : "KEY")).text;
  return {
    severity: "warning",
    headline: prose`This change gives every instance of ${before.declaration.address} a new address`,
    detail: prose`It goes from ${kindOf(before)} to ${kindOf(after)}, so Terraform destroys and recreates what exists. These files do not show which keys are deployed.`,
    hint: prose`For each instance, add a ${"moved"} block with ${`from = ${pattern(before)}`} and ${`to = ${pattern(after)}`}.`,
  };
}
