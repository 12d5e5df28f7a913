import { posix } from "node:path";
import { allDistinct, groupBy, type Group } from "../../base/collections";
import { isWithin } from "../../files/paths";
import { labelsOf, namesEnvironment, tellingWordsOf } from "./names";
import type { Pair } from "./pairing";
import { isOfEnvironment } from "./var-file";

/** The var files of one deployment, in the order of `-var-file`. */
export interface Stack {
  /** The file or directory that sets it apart, whatever layers come and go. */
  readonly id: string;
  readonly own: Group<Pair>;
  /** What lies under `own`, lowest precedence first. */
  readonly layers: readonly Pair[];
  /** Files that may or may not be used with it, and would set more variables. */
  readonly possibleLayers: readonly Pair[];
  /** Other environments have a file that is named after the root, and this one has none. */
  readonly lacksNamesake: boolean;
}

/** The files that make one environment, before any layer is put under them. */
type Environment = Pick<Stack, "id" | "own">;

/** Sorts a root's var files into environments. `required` are the variables that have no value without them. */
export function stacksOf(all: readonly Pair[], root: string, required: ReadonlySet<string>): Stack[] {
  const pairs = all.map((pair) => (isPeer(pair, all) ? { ...pair, isShared: false, mayBeShared: true } : pair));
  const usable = pairs.filter(({ evidence }) => evidence !== "some-keys");
  const near = usable.filter(({ isOuter }) => !isOuter);
  const isByName = near.some(({ evidence, isShared }) => evidence === "name" && !isShared);
  const definesEnvironment = ({ isShared, holdsSecrets, evidence }: Pair): boolean =>
    !isShared && (evidence === "name" || (!holdsSecrets && (!isByName || evidence === "inside")));
  const defining = new Set(near.filter(definesEnvironment));
  const stacker = new Stacker(pairs, defining, root, required);

  const main = topmost(environmentsAmong([...defining], root, required).map((each) => stacker.stack(each)));
  const used = new Set(main.flatMap(({ own, layers }) => [...own, ...layers]));
  const left = near.filter((pair) => !used.has(pair) && !defining.has(pair) && (!isByName || isOfEnvironment(pair)));
  const others = left.map((pair) => ({ ...stacker.stack({ id: pair.path, own: [pair] }), lacksNamesake: isByName }));
  return [...main, ...topmost(others)];
}

/** `shared.tfvars` that sets what `dev.tfvars` and `prod.tfvars` set is an environment like them. */
function isPeer(pair: Pair, pairs: readonly Pair[]): boolean {
  const { directory, stem, keys, isShared } = pair;
  if (!isShared || /common|default|base/i.test(`${posix.basename(directory)}/${stem}`)) return false;
  const isBeside = (other: Pair): boolean =>
    other.directory === directory ||
    (other.stem === stem && posix.dirname(other.directory) === posix.dirname(directory));
  const peers = pairs.filter((other) => !other.isShared && isBeside(other));
  return (
    keys.filter((key) => peers.every((peer) => peer.keys.includes(key))).length * 2 > keys.length && peers.length > 0
  );
}

/** A file that lies under another is no environment of its own. */
function topmost(stacks: readonly Stack[]): Stack[] {
  const under = new Set(stacks.flatMap(({ layers }) => layers));
  return stacks.filter(({ own }) => !under.has(own[0]));
}

/** `prod/network.tfvars` and `prod/dns.tfvars` are one environment. `envs/dev.tfvars` and `envs/prod.tfvars` are two. */
function environmentsAmong(pairs: readonly Pair[], root: string, required: ReadonlySet<string>): Environment[] {
  return [...groupBy(pairs, ({ directory }) => directory)].flatMap(([directory, files]): Environment[] => {
    const name = posix.basename(directory);
    const isOne =
      !isWithin(directory, root) &&
      tellingWordsOf(name).length > 0 &&
      name !== posix.basename(root) &&
      (namesEnvironment(name) || !files.some(({ isEnvironment }) => isEnvironment) || files.length === 1) &&
      allDistinct(files.flatMap(({ keys }) => keys));
    if (isOne) return [{ id: directory, own: files }];
    return needEachOther(files, required)
      ? [{ id: files[0].path, own: files }]
      : files.map((file) => ({ id: file.path, own: [file] }));
  });
}

/** Each sets a variable that has no value without it, so none can be deployed alone, whatever their folder is called. */
function needEachOther(files: readonly Pair[], required: ReadonlySet<string>): boolean {
  return (
    allDistinct(files.flatMap(({ keys }) => keys)) &&
    files.every(({ keys, isEnvironment }) => !isEnvironment && keys.some((key) => required.has(key)))
  );
}

/** Finds what goes under the files of an environment. */
class Stacker {
  /** The files that can be a layer, by their names and places, by the last name of their place. */
  private readonly bases: ReadonlyMap<string | undefined, readonly Pair[]>;
  /** The files in groups that set the same variables, which are few however many environments there are. */
  private readonly alike: readonly Group<Pair>[];
  private readonly positions: ReadonlyMap<Pair, number>;

  constructor(
    pairs: readonly Pair[],
    private readonly defining: ReadonlySet<Pair>,
    private readonly root: string,
    private readonly required: ReadonlySet<string>,
  ) {
    const parents = new Set(pairs.map(({ directory }) => posix.dirname(directory)));
    const bases = pairs.filter(
      (pair) =>
        pair.evidence !== "some-keys" && (!defining.has(pair) || pair.mayBeShared || parents.has(pair.directory)),
    );
    this.bases = groupBy(bases, ({ place }) => place.at(-1));
    this.alike = [...groupBy(pairs, ({ keys, isReadable }) => isReadable && keys.join()).values()];
    this.positions = new Map(pairs.map((pair, position) => [pair, position]));
  }

  stack({ id, own }: Environment): Stack {
    const [file] = own;
    const labels = new Set([...file.place, ...own.flatMap(({ label }) => label ?? []), ...labelsOf(this.root)]);
    const bases = this.inOrder([undefined, ...labels].flatMap((name) => this.bases.get(name) ?? []));
    const sure = bases.filter((base) => !own.includes(base) && this.underlies(base, file, labels));
    const keys = new Set(own.flatMap((pair) => pair.keys));
    const given = new Set([...keys, ...sure.flatMap((pair) => pair.keys)]);
    const adding = this.alike.filter(([first]) => !first.isReadable || first.keys.some((key) => !given.has(key)));
    const possible = this.inOrder(adding.flat()).filter(
      (other) => !own.includes(other) && !sure.includes(other) && this.mayStack(other, file, keys, labels),
    );
    const needed = this.suppliers(possible, file, given);
    const possibleLayers = possible.filter((pair) => !needed.includes(pair));
    return { id, own, layers: [...sure, ...needed].sort(generalFirst), possibleLayers, lacksNamesake: false };
  }

  private inOrder(pairs: Pair[]): Pair[] {
    return pairs.sort((a, b) => (this.positions.get(a) ?? 0) - (this.positions.get(b) ?? 0));
  }

  private underlies(base: Pair, file: Pair, labels: ReadonlySet<string>): boolean {
    // `config/common.tfvars` is for everything, and `prod/common.tfvars` for what has `prod` in its path.
    if (!base.place.every((name) => labels.has(name))) return false;
    const isNamedHere = base.label !== undefined && labels.has(base.label);
    if (!this.defining.has(base)) {
      const applies = base.label === undefined || isNamedHere || (base.isShared && !base.isEnvironment);
      return applies && (this.defining.has(file) || generalFirst(base, file) < 0);
    }
    if (!this.defining.has(file) || !isWithin(base.directory, file.directory)) return false;
    // `common-prod.tfvars` under `prod-eu.tfvars`.
    if (base.mayBeShared && !file.mayBeShared)
      return (
        base.label !== undefined && base.label.split(" ").every((word) => tellingWordsOf(file.path).includes(word))
      );
    // `prod.tfvars` and `prod/account.tfvars` under `prod/eu/region.tfvars`.
    return (
      base.directory !== file.directory &&
      (isNamedHere || base.stem === file.stem || (isOfEnvironment(base) && !base.isEnvironment))
    );
  }

  private mayStack(other: Pair, file: Pair, keys: ReadonlySet<string>, labels: ReadonlySet<string>): boolean {
    if (!this.defining.has(other)) {
      const isNamedHere = other.label === undefined || labels.has(other.label);
      const fitsPlace = other.place.every((name) => labels.has(name) || !namesEnvironment(name));
      return fitsPlace && (isNamedHere || !other.isEnvironment || other.mayBeShared);
    }
    const liesBelow = isWithin(other.directory, file.directory);
    if (file.mayBeShared || other.mayBeShared) return liesBelow || isWithin(file.directory, other.directory);
    // Files that set different variables are layers of one environment, unless their names say that they are two.
    if (other.keys.some((name) => keys.has(name))) return false;
    const isNear = liesBelow || posix.dirname(file.directory) === posix.dirname(other.directory);
    return isNear && !areAlternatives(file, other);
  }

  /** The files that alone can give a value to a variable that needs one. */
  private suppliers(possible: readonly Pair[], file: Pair, given: ReadonlySet<string>): Pair[] {
    const offers = possible.flatMap((pair) =>
      pair.keys.filter((key) => this.required.has(key) && !given.has(key)).map((key) => ({ key, pair })),
    );
    const sole = new Set(
      [...groupBy(offers, ({ key }) => key).values()].flatMap((all) => (all.length === 1 ? [all[0].pair] : [])),
    );
    return possible.filter(
      (pair) =>
        sole.has(pair) &&
        (this.defining.has(pair) ? isOfEnvironment(file) && !pair.isEnvironment : this.defining.has(file)),
    );
  }
}

/** One or the other is used: `dev.tfvars` and `prod.tfvars`, but not `prod.tfvars` and `prod-secrets.tfvars`. */
function areAlternatives(a: Pair, b: Pair): boolean {
  if (a.directory !== b.directory)
    return a.stem === b.stem || (isOfEnvironment(a) && isOfEnvironment(b) && a.place.length === b.place.length);
  const environmentsOf = ({ stem }: Pair): string => tellingWordsOf(stem).filter(namesEnvironment).join();
  return a.isEnvironment && b.isEnvironment && environmentsOf(a) !== environmentsOf(b);
}

/** What is farther from the root comes first, then what is for more environments. */
function generalFirst(a: Pair, b: Pair): number {
  const rank = ({ evidence, around, place, isShared, isEnvironment }: Pair): number[] => [
    Number(evidence === "name"),
    around === "." ? 0 : around.length,
    place.length,
    Number(!isShared),
    Number(isEnvironment),
  ];
  const other = rank(b);
  return rank(a).reduce((order, each, index) => order || each - (other[index] ?? 0), 0);
}
