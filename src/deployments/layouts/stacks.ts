import { posix } from "node:path";
import { allDistinct, groupBy, type Group } from "../../base/collections";
import { isWithin } from "../../files/paths";
import type { Pair } from "./pairing";
import { mayNameLayer, namesEnvironment, namesLayer, tellingWordsOf } from "./var-file";

/** The var files of one environment. */
export interface Stack {
  /** The file or directory that sets it apart, whatever layers come and go. */
  readonly id: string;
  readonly own: Group<Pair>;
  /** What lies under `own`, lowest precedence first. */
  readonly layers: readonly Pair[];
  /** Files that may or may not be used with it. */
  readonly doubtful: readonly Pair[];
}

type Environment = Pick<Stack, "id" | "own">;

/** Sorts a root's var files into environments. */
export function stacksOf(pairs: readonly Pair[], root: string): Stack[] {
  const usable = pairs.filter(({ evidence }) => evidence !== "some-keys");
  const specific = usable.filter(({ isLayer }) => !isLayer);
  // Where files are named after the root, an environment that has none does not deploy it.
  const named = specific.filter(({ evidence }) => evidence === "name" || evidence === "inside");
  const isByName = named.some(({ evidence }) => evidence === "name");
  const candidates = environmentsAmong(isByName ? named : specific, root);
  const bases = [
    ...usable.filter(({ isLayer }) => isLayer),
    ...(isByName ? specific.filter((pair) => !named.includes(pair)) : []),
    ...candidates.flatMap(({ own }) => (own.every(mayUnderlie) ? own : [])),
  ];
  const layersOf = ({ own }: Environment): Pair[] =>
    bases.filter((base) => !own.includes(base) && underlies(base, own[0])).sort(generalFirst);

  const used = new Set(candidates.flatMap(layersOf));
  const environments = candidates.filter(({ own }) => !used.has(own[0]));
  const unused = isByName ? [] : usable.filter((pair) => pair.isLayer && !used.has(pair));
  const alone = unused.map((pair): Environment => ({ id: pair.path, own: [pair] }));
  const under = new Set(alone.flatMap(layersOf));

  return [...environments, ...alone.filter(({ own }) => !under.has(own[0]))].map((environment) => {
    const [layers, { own }] = [layersOf(environment), environment];
    const keys = new Set(own.flatMap((pair) => pair.keys));
    const doubtful = pairs.filter(
      (pair) => mayStack(own[0], keys, pair) && !own.includes(pair) && !layers.includes(pair),
    );
    return { ...environment, layers, doubtful };
  });
}

/** `prod/network.tfvars` and `prod/dns.tfvars` are one environment. `envs/dev.tfvars` and `envs/prod.tfvars` are two. */
function environmentsAmong(pairs: readonly Pair[], root: string): Environment[] {
  return [...groupBy(pairs, ({ directory }) => directory)].flatMap(([directory, files]): Environment[] => {
    const isOne =
      !isWithin(directory, root) &&
      tellingWordsOf(posix.basename(directory)).length > 0 &&
      (files.length === 1 ||
        namesEnvironment(posix.basename(directory)) ||
        !files.some(({ stem }) => namesEnvironment(stem))) &&
      allDistinct(files.flatMap(({ keys }) => keys));
    return isOne ? [{ id: directory, own: files }] : files.map((file) => ({ id: file.path, own: [file] }));
  });
}

/** `prod/account.tfvars` may lie under `prod/eu/region.tfvars`. `prod.tfvars` is an environment in its own right. */
function mayUnderlie({ stem }: Pair): boolean {
  return !namesEnvironment(stem) || mayNameLayer(stem);
}

function underlies(base: Pair, file: Pair): boolean {
  const home = namesLayer(posix.basename(base.directory)) ? posix.dirname(base.directory) : base.directory;
  const words = tellingWordsOf(file.path);
  const repeats = (text: string): boolean => tellingWordsOf(text).every((word) => words.includes(word));
  // `config/common.tfvars` is for everything, and `prod/common.tfvars` for what has `prod` in its path.
  if (base.isLayer) return repeats(home) && (!file.isLayer || generalFirst(base, file) < 0);
  if (!isWithin(home, file.directory)) return false;
  if (mayNameLayer(base.stem)) return repeats(base.stem) && !mayNameLayer(file.stem);
  if (file.evidence === "name" && base.evidence !== "name")
    return repeats(base.stem) || (namesEnvironment(home) && !namesEnvironment(base.stem));
  return home !== file.directory && (base.stem === file.stem || namesEnvironment(posix.basename(home)));
}

function generalFirst(a: Pair, b: Pair): number {
  const depth = ({ directory }: Pair): number => tellingWordsOf(directory).length;
  const isNamed = ({ evidence }: Pair): number => Number(evidence === "name");
  return depth(a) - depth(b) || Number(b.isLayer) - Number(a.isLayer) || isNamed(a) - isNamed(b);
}

/** Files that set different variables are layers of one environment, more likely than two environments. */
function mayStack(file: Pair, keys: ReadonlySet<string>, other: Pair): boolean {
  const liesBelow = isWithin(other.directory, file.directory);
  if (mayNameLayer(file.stem) || mayNameLayer(other.stem))
    return liesBelow || isWithin(file.directory, other.directory);
  const isNear = liesBelow || posix.dirname(file.directory) === posix.dirname(other.directory);
  return isNear && !other.keys.some((name) => keys.has(name));
}
