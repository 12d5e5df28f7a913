import { posix } from "node:path";
import type { Address } from "../addresses/address";
import { mapCode, plainText, prose, type Prose } from "../base/prose";
import { contains, placeOf, type Place, type Range } from "../base/range";
import { UsageError } from "../base/usage-error";
import type { Cell, EvaluatedBody, ExpandedBlock, ExpandedDynamic, ModuleInstance } from "../eval";
import type { FileTree } from "../files/file-tree";
import { Loader } from "../project/loader";
import { isDownloaded, isMounted, packageOf } from "../project/packages";
import type { ExplainedLoop, Explanation } from "../report/explanation";
import { show } from "../values/describe";
import { opaqueFrom } from "../values/pending";
import { markIf, type Value } from "../values/value";
import { requireInputs } from "./analyze";
import { diagnosticsInRuns, type TargetDiagnostic } from "./check/diagnostics";
import { Revision } from "./check/revision";
import type { Settings } from "./check/settings";
import { unreadableFiles } from "./findings/unreadable";
import { opaqueModules } from "./packages/opaque";
import { PackageResolver } from "./packages/resolve";
import { Secrets } from "./secrets";

/** Wide enough for any value that a person would read. */
const VALUE_WIDTH = 2000;

/** What the loops of the root in `settings.paths[0]` expand to, or only those at or under an address. */
export async function explain(tree: FileTree, settings: Settings, address?: string): Promise<Explanation> {
  requireInputs(settings, tree);
  // With var files of their own, people ask about those values and no others.
  const config = settings.config && settings.varFiles.length > 0 ? { ...settings.config, roots: [] } : settings.config;
  const revision = new Revision(new Loader(tree), { ...settings, config });
  const [directory = "."] = settings.paths;
  const resolver = new PackageResolver(revision);
  await resolver.resolveRoots();
  const targets = revision.targetsIn([revision.loader.realPath(directory)]).filter(({ deployment }) => deployment);
  const [target] = targets;
  if (!target?.deployment) throw new UsageError(whyNoRoot(revision, directory));

  await resolver.resolveCalls([target]);
  const [unread] = await unreadableFiles(revision.loader, revision.filesOf(target), new Set());
  const run = revision.run(target);
  const obstacle = unread
    ? { at: unread.at, reason: unread.detail }
    : run.limit && { at: run.limit.range, reason: run.limit.reason };
  if (obstacle) {
    const { path, line } = placeIn(obstacle.at, run.root);
    const file = isMounted(obstacle.at.path) ? path : posix.relative(directory, path);
    throw new UsageError(`${file}:${line}: ${plainText(obstacle.reason)}`);
  }

  const errors = diagnosticsInRuns([run], target).diagnostics.filter(({ severity }) => severity === "error");
  const isWanted = (candidate: Address): boolean =>
    address === undefined || [candidate, candidate.withoutKeys].some((each) => isAtOrUnder(each.text, address));
  const blocks = run.blocks
    .map((block) =>
      isWanted(block.address)
        ? block
        : { ...block, instances: block.instances.filter((instance) => isWanted(instance.address)) },
    )
    .filter((block) => isWanted(block.address) || block.instances.length > 0);
  if (blocks.length === 0 && address !== undefined) throw new UsageError(`The root has nothing at ${address}.`);
  // A plan shows what comes from an untracked file, and so does this.
  const secrets = new Secrets(revision.loader, false);
  secrets.add(run);
  const mask = (code: string): string => secrets.mask(code, { cells: [], runs: [run] });
  const maskKeys = secrets.maskKeys([run]);
  return {
    deployment: target.deployment.name,
    deployments: targets.length,
    instances: blocks
      .filter(({ declaration }) => declaration.mode === "managed")
      .flatMap(({ instances }) => instances.map((instance) => maskKeys(instance.address.text))),
    loops: blocks.flatMap((block) => explainBlock(block, errors) ?? []).map((loop) => masked(loop, mask)),
    unchecked: opaqueModules([target], revision),
  };
}

function masked(loop: ExplainedLoop, mask: (code: string) => string): ExplainedLoop {
  return {
    ...loop,
    address: mask(loop.address),
    reason: mapCode(loop.reason, mask),
    elements: loop.elements.map(({ key, value, arguments: given, blocks }) => ({
      key: key && mask(key),
      value: value && mask(value),
      arguments: given.map((argument) => ({ ...argument, value: mask(argument.value) })),
      blocks: blocks.map((inner) => masked(inner, mask)),
    })),
  };
}

function whyNoRoot({ terragrunt, loader }: Revision, directory: string): string {
  const gap = terragrunt.gaps().find((each) => each.directory === loader.realPath(directory));
  return gap
    ? `This unit cannot be explained: ${plainText(gap.reason)}.`
    : "The directory holds no Terraform files. Name a root module.";
}

function isAtOrUnder(candidate: string, address: string): boolean {
  return candidate === address || candidate.startsWith(`${address}.`) || candidate.startsWith(`${address}[`);
}

function placeIn(range: Range, { run, directory }: ModuleInstance): Place {
  const { tree, packages } = run.project.loader;
  const place = placeOf(range, tree.read(range.path) ?? "");
  // A file of a package is named as Terraform would install it. Terraform installs no root, so that goes by its source.
  const [cached, installed] = [packageOf(range.path), packageOf(directory)];
  return {
    ...place,
    path: packages.shown(cached && installed ? installed + range.path.slice(cached.length) : range.path),
  };
}

function explainBlock(block: ExpandedBlock, errors: readonly TargetDiagnostic[]): ExplainedLoop | undefined {
  const { declaration, module, expansion, collection, loopCell, instances } = block;
  const { loop } = declaration;
  const elements = instances.map(({ element, body }) => ({
    key: element && show(element.key, VALUE_WIDTH),
    value: element && loop?.name === "for_each" ? show(element.value, VALUE_WIDTH) : undefined,
    arguments: [],
    blocks: body ? explainDynamics(body, "", errors) : [],
  }));
  if (!loop && elements.every(({ blocks }) => blocks.length === 0)) return undefined;
  const outcome = loopCell?.failed ? "fails" : expansion.outcome;
  return {
    address: block.address.text,
    kind: loop ? (loop.name === "count" ? "count" : "for_each") : "single",
    place: placeIn(loop?.range ?? declaration.block.labelsRange, module),
    outcome,
    reason:
      loop && loopCell && collection && outcome !== "expanded"
        ? reasonFor(collection, loopCell, loop.range, errors)
        : undefined,
    elements,
  };
}

function explainDynamics(body: EvaluatedBody, path: string, errors: readonly TargetDiagnostic[]): ExplainedLoop[] {
  const generated = new Set(body.dynamics.flatMap(({ blocks }) => blocks.map((block) => block.body)));
  return [
    ...body.dynamics.map((expanded) => explainDynamic(expanded, path, errors)),
    ...body.blocks
      .filter((block) => !generated.has(block.body))
      .flatMap((block) => explainDynamics(block.body, `${path}${block.type}.`, errors)),
  ];
}

function explainDynamic(
  { dynamic, loopArgument, scope, collection, outcome, blocks }: ExpandedDynamic,
  path: string,
  errors: readonly TargetDiagnostic[],
): ExplainedLoop {
  const shown = (value: Value): string => show(markIf(value, collection.sensitive), VALUE_WIDTH);
  return {
    address: path + dynamic.type,
    kind: "dynamic",
    place: placeIn(loopArgument.range, scope.cell.instance),
    outcome,
    reason: outcome === "expanded" ? undefined : reasonFor(collection, scope.cell, loopArgument.range, errors),
    elements: blocks.map(({ element, body }) => ({
      key: shown(element.key),
      value: shown(element.value),
      arguments: [...body.arguments].map(([name, value]) => ({ name, value: show(value, VALUE_WIDTH) })),
      blocks: explainDynamics(body, "", errors),
    })),
  };
}

function reasonFor(collection: Value, cell: Cell, loopArgument: Range, errors: readonly TargetDiagnostic[]): Prose {
  // An error in a package has been moved to its call.
  const own = errors.find(
    (error) => error.cell === cell && (contains(loopArgument, error.at) || isDownloaded(loopArgument.path)),
  );
  if (own) return own.headline;
  if (collection.kind === "unknown") return prose`its collection is known only after apply`;
  const { because, failed } = opaqueFrom([collection]);
  if (failed) return prose`it reads something that fails; ${"tfloop check"} says what`;
  return because
    ? prose`it depends on ${because}, whose value is not in the files`
    : prose`it depends on a value that is not in the files`;
}
