import { posix } from "node:path";
import { memoizedWeakly } from "../../base/memoized";
import { prose } from "../../base/prose";
import { isConfigFile } from "../../hcl/parser/syntax";
import type { Loader } from "../../project/loader";
import { GENERATED_FOLDER, STACK_FILE, stackAt, UNIT_FILES, type Member, type Stack } from "./stack";
import { unitAt, type Evaluated, type Site, type Unit } from "./unit";

/** The stacks that generate something, outermost first. */
interface WithStacks {
  readonly stacks: readonly Stack[];
}

/** All that Terragrunt would run in a repository. */
export interface Survey {
  readonly units: readonly (WithStacks & { readonly unit: Unit })[];
  readonly stacks: readonly (WithStacks & { readonly stack: Stack })[];
  /** The blocks of stacks whose source we do not have. */
  readonly unseen: readonly (WithStacks & { readonly member: Member })[];
}

/** Each stack may generate several more, so a few files could describe any number of units. */
const MAX_GENERATED = 10_000;

/** `paths` are the files of the repository, or those that may be Terragrunt's. */
export function survey(paths: readonly string[], loader: Loader): Survey {
  const sitesNamed = (names: readonly string[]): Site[] =>
    paths
      .filter((path) => names.includes(posix.basename(path)) && !path.split("/").includes(GENERATED_FOLDER))
      .filter((path) => !isScaffold(path, loader))
      .map((path) => ({ path, copies: [] }));

  const all = sitesNamed([STACK_FILE]).map((site) => expanded(reused(site, loader, stackAt), loader));
  const templates = new Set(
    all.flatMap(({ stacks }) => stacks.flatMap(({ stack }) => stack.members.flatMap(({ site }) => placesOf(site)))),
  );
  const isDeployed = ({ site, reading }: Evaluated): boolean => !templates.has(site.path) && !reading.lacksValues;
  const live = all.filter(({ stacks: [top] }) => top && isDeployed(top.stack));

  const written = sitesNamed(UNIT_FILES)
    .filter(({ path }) => !templates.has(path) && !(path.endsWith(".json") && hasPlainTwin(path, loader)))
    .map((site) => ({ unit: reused(site, loader, unitAt), stacks: [] }));
  const generated = live.flatMap(({ units }) => units);
  // Older repositories give the shared parent the name of a unit.
  const included = new Set([...written, ...generated].flatMap(({ unit }) => unit.configuration?.included ?? []));
  const isParent = (unit: Unit): boolean => included.has(unit.site.path) || handsOutOwnFile(unit);
  return {
    units: [...written.filter(({ unit }) => isDeployed(unit) && !isParent(unit)), ...generated],
    stacks: live.flatMap(({ stacks }) => stacks),
    unseen: live.flatMap(({ unseen }) => unseen),
  };
}

/**
 * The unit generates a copy of a Terraform file that lies beside it. In its own folder that would declare every name
 * twice, so it is written for others to include, even if we see none that does.
 */
function handsOutOwnFile({ reading, configuration }: Unit): boolean {
  if (!configuration || configuration.included.length > 0 || configuration.lacksInclude) return false;
  return configuration.generated.some(
    ({ name, text }) =>
      text !== undefined &&
      [name, text.path].every(isConfigFile) &&
      posix.dirname(text.path) === reading.directory &&
      posix.basename(text.path) !== name,
  );
}

/** A template for `terragrunt scaffold` or Cookiecutter, which is no unit until it is filled in. */
function isScaffold(path: string, loader: Loader): boolean {
  if (/(^|\/)\.boilerplate\/|\{\{/.test(path)) return true;
  const hasMarkup = /\{\{|\{%/.test(loader.tree.read(path) ?? "");
  return hasMarkup && loader.tree.read(posix.join(posix.dirname(path), "boilerplate.yml")) !== undefined;
}

const hasPlainTwin = (path: string, { tree }: Loader): boolean =>
  tree.read(path.slice(0, -".json".length)) !== undefined;

/** The file that is copied, and the copy, which may have been committed. */
function placesOf(site: Site | undefined): string[] {
  const [copy] = site?.copies ?? [];
  return site && copy ? [site.path, posix.join(copy.of, posix.basename(site.path))] : [];
}

function expanded(top: Stack, loader: Loader): Survey {
  const found = { units: [], stacks: [{ stack: top, stacks: [] }], unseen: [] } as {
    [Part in keyof Survey]: Survey[Part][number][];
  };
  for (const { stack, stacks: above } of found.stacks) {
    const stacks = [...above, stack];
    for (const member of stack.members) {
      const { kind, site } = member;
      const [copy, ...outer] = site?.copies ?? [];
      if (!site) found.unseen.push({ member, stacks });
      else if (found.units.length + found.stacks.length >= MAX_GENERATED || outer.some(({ of }) => of === copy?.of)) {
        const reason = prose`it generates itself, or more units than tfloop reads`;
        if (stack.reading.problems.length === 0) stack.reading.problems.push({ at: member.source.at, reason });
      } else if (kind === "unit") found.units.push({ unit: reused(site, loader, unitAt), stacks });
      else found.stacks.push({ stack: reused(site, loader, stackAt), stacks });
    }
  }
  return found;
}

/** The head, the base, and the fixes that are being tried. */
const MAX_KEPT = 4;

const keptByPath = memoizedWeakly<object, Map<string, readonly Evaluated[]>>(() => new Map());

/** Every fix that is tried makes a revision, so an evaluation is kept for as long as what it read stays the same. */
function reused<Result extends Evaluated>(
  site: Site,
  loader: Loader,
  evaluate: (site: Site, loader: Loader) => Result,
): Result {
  // Revisions share a parsed file while its text is the same, and a stack's sites while the stack is.
  const kept = keptByPath(site.copies.length > 0 ? site : (loader.parse(loader.realPath(site.path)) ?? site));
  const earlier = kept.get(site.path) ?? [];
  const same = earlier.find(({ views }) => views.every((files) => files.agreesWith(loader)));
  if (same) return same as Result;
  const result = evaluate(site, loader);
  kept.set(site.path, [result, ...earlier].slice(0, MAX_KEPT));
  return result;
}
