import type { Address } from "../addresses/address";
import { Moves, namesInstances, type Move } from "../addresses/move";
import { memoizedOnArgument, memoizedWeakly } from "../base/memoized";
import type { Run } from "../eval";
import { blocksOf, entriesOf, insideOf, isForOtherCallers, type Entry } from "./entries";
import { implicitMove, importsOf, movesOf, removalsOf } from "./moves";

/**
 * What a plan of the head does to the addresses in a state that the base left. It guesses nothing: an entry whose fate
 * lies in keys or modules that we cannot see is in none of the lists.
 */
export interface Difference {
  /** The `moved` blocks that take effect. */
  readonly moves: Moves;
  /** Each old entry that lives on, at its address or after a move, with what it is now. */
  readonly kept: ReadonlyMap<Entry, Entry>;
  /** Destroyed, with nothing in the code to say so. */
  readonly lost: readonly Entry[];
  /** Destroyed by a `removed` block. */
  readonly removed: readonly Entry[];
  /** Dropped from the state by a `removed` block with `destroy = false`. */
  readonly forgotten: readonly Entry[];
  readonly created: readonly Entry[];
  readonly imported: readonly Entry[];
}

const differences = memoizedOnArgument((head: Run) => memoizedWeakly((base: Run) => compute(base, head)));

/** With no base, the state is empty. */
export function differenceOf(base: Run | undefined, head: Run): Difference {
  return base ? differences(head)(base) : compute(undefined, head);
}

function compute(base: Run | undefined, head: Run): Difference {
  const olds = base ? [...entriesOf(base).values()] : [];
  const news = entriesOf(head);
  const moves = withoutBlocked(movesOf(head), olds);
  const [unseenBefore, unseenNow] = [unseenIn(base), unseenIn(head)];
  const fresh = moves.moves.filter(({ from }) => !base || !movesOf(base).hasSource(from));
  const removals = removalsOf(head);
  // A block that names something inside what we cannot see into shows that its author can.
  const holders = new Set(fresh.flatMap(({ from }) => modulesAround(from)));
  const reachedInto = new Set(
    [...holders, ...fresh.filter(namesInstances).map(({ from }) => from)].map(({ block }) => block),
  );
  const partlyRemoved = new Set([...removals.keys()].flatMap(modulesAround));
  const isOutOfSight = (old: Entry, address: Address): boolean => {
    if (hides(unseenNow, address)) return true;
    if (old.presence === "unkeyed" || isForOtherCallers(old)) {
      if (blocksOf(head).has(address.block)) return !changesKind(old, address, head);
    } else if (!unseenBefore.modules.has(old.address)) return false;
    const isNamed = old.presence === "unkeyed" ? reachedInto.has(old.address) : holders.has(old.address);
    return isNamed || partlyRemoved.has(address.withoutKeys);
  };

  const kept = new Map<Entry, Entry>();
  const fates = { lost: [] as Entry[], removed: [] as Entry[], forgotten: [] as Entry[] };
  for (const old of olds) {
    const address = destinationOf(old, moves, head);
    const successor = news.get(address);
    if (successor && areOfOneKind(old, successor)) kept.set(old, successor);
    else if (!isOutOfSight(old, address))
      fates[address.withoutKeys.path.flatMap((each) => removals.get(each) ?? [])[0] ?? "lost"].push(old);
  }

  // Nothing is known to be new where something arrives that we cannot see, or may have the key of something old.
  const arrivals = olds.map(({ address }) => moves.destination(address).block);
  const blurred = fresh.filter(({ from }) => hides(unseenBefore, from));
  const landings: Unseen = {
    blocks: new Set([
      ...[...unseenBefore.blocks].map((block) => moves.destination(block)),
      ...arrivals.filter((block) => unseenNow.blocks.has(block)),
      ...blurred.filter((move) => !namesInstances(move)).map(({ to }) => to),
    ]),
    modules: new Set([
      ...[...unseenBefore.modules].map((each) => moves.destination(each)),
      ...blurred.map(({ to }) => to),
    ]),
  };
  const taken = new Set([...[...kept.values()].map(({ address }) => address), ...blurred.map(({ to }) => to)]);
  const holdsArrival = new Set(fresh.flatMap(({ to }) => modulesAround(to)));
  const added = [...news.values()].filter(
    ({ address }) =>
      !taken.has(address) &&
      !hides(landings, address) &&
      !(unseenNow.modules.has(address) && holdsArrival.has(address)),
  );
  const imports = new Set(importsOf(head));
  const isImported = ({ address }: Entry): boolean => imports.has(address) || imports.has(address.block);
  return {
    moves,
    kept,
    ...fates,
    created: added.filter((entry) => !isImported(entry)),
    imported: added.filter(isImported),
  };
}

/** A block whose keys we lack has the address of a single instance, and is not one. */
function areOfOneKind(old: Entry, now: Entry): boolean {
  if ((old.presence === "unkeyed") !== (now.presence === "unkeyed")) return false;
  return ![old, now].some(({ presence }) => presence === "certain") || ![old, now].some(isForOtherCallers);
}

/** A switch that is off by default becomes another kind of loop, or none. Callers who turned it on lose `[0]`. */
function changesKind(old: Entry, address: Address, head: Run): boolean {
  const after = blocksOf(head).get(address.block);
  const isSwitch = isForOtherCallers(old) && old.presence === "possible";
  return (
    isSwitch &&
    address.key !== undefined &&
    after?.expansion.outcome === "expanded" &&
    after.declaration.loop?.name !== "count"
  );
}

function destinationOf({ address, block }: Entry, moves: Moves, head: Run): Address {
  const written = moves.destination(address);
  const after = blocksOf(head).get(written.block);
  const implicit = after && implicitMove(block, after);
  return implicit?.from === written ? implicit.to : written;
}

/** Terraform skips a move to where the state has something that stays. A whole resource needs the whole block free. */
function withoutBlocked(written: Moves, olds: readonly Entry[]): Moves {
  if (written.moves.length === 0) return written;
  const staying = olds.filter(
    (old) => old.presence === "certain" && !insideOf(old) && written.destination(old.address) === old.address,
  );
  const instances = new Set(staying.flatMap(({ address }) => address.path));
  const blocks = new Set(staying.map(({ address }) => address.block));
  const isBlocked = (move: Move): boolean =>
    instances.has(move.to) || (move.to.mode === "managed" && !namesInstances(move) && blocks.has(move.to));
  return written.moves.some(isBlocked) ? new Moves(written.moves.filter((move) => !isBlocked(move))) : written;
}

/** A block with no loop has its instance's address, so the two kinds are kept apart. */
interface Unseen {
  /** We lack their keys. */
  readonly blocks: ReadonlySet<Address>;
  /** Module instances that we cannot see into. */
  readonly modules: ReadonlySet<Address>;
}

function unseenIn(run: Run | undefined): Unseen {
  const entries = run ? [...entriesOf(run).values()].filter((entry) => !isForOtherCallers(entry)) : [];
  const failing = run?.blocks.filter(({ expansion }) => expansion.outcome === "fails") ?? [];
  const unkeyed = entries.filter(({ presence }) => presence === "unkeyed");
  const closed = entries.filter((entry) => entry.address.mode === "module" && !insideOf(entry));
  return {
    blocks: new Set([...unkeyed, ...failing].map(({ address }) => address)),
    modules: new Set(closed.map(({ address }) => address)),
  };
}

function hides({ blocks, modules }: Unseen, address: Address): boolean {
  return (
    address.path.some(({ block }) => blocks.has(block)) || modulesAround(address).some((each) => modules.has(each))
  );
}

function modulesAround({ parent }: Address): Address[] {
  return parent?.path ?? [];
}
