import { reachable } from "../../base/collections";
import { memoized } from "../../base/memoized";
import { prose, type Prose } from "../../base/prose";
import { placeOf, type Range } from "../../base/range";
import { calledModule, elementsOf, type Cell, type ExpandedBlock, type Run } from "../../eval";
import type { Attribute } from "../../hcl/ast";
import { dottedName } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import type { Deployment } from "../../project/deployment";
import { isDownloaded } from "../../project/packages";
import { loopArgumentsIn } from "../../project/module";
import type { UndecidedLoop } from "../../report/report";
import { opaqueFrom } from "../../values/pending";
import { hasOpaque, type Value } from "../../values/value";
import type { ChangedCauses } from "../change/changed-causes";
import type { Policy } from "../check/policy";
import type { Secrets } from "../secrets";

/** A loop of any kind, as one run left it. */
interface Loop {
  readonly address: string;
  readonly argument: Attribute;
  readonly collection: Value;
  readonly cell: Cell;
  /** The code that runs once for each key. */
  readonly bodies: () => readonly Range[];
}

/** A loop, and the deployments in which it lacks one thing. */
interface Lack extends Pick<UndecidedLoop, "address" | "place" | "lacks" | "remedy"> {
  readonly deployments: Set<Deployment>;
}

/** The loops that a change edits or feeds, and whose keys some deployment does not show. */
export class UndecidedLoops {
  private readonly loops = new Map<Attribute, Map<string | undefined, Lack>>();
  /** For each loop, the groups of deployments (see `peersOf`) in which one decides it. */
  private readonly decidedIn = memoized<Attribute | undefined, Set<string>>(() => new Set());
  private readonly unchanged = new WeakSet<Cell>();

  constructor(
    private readonly causes: ChangedCauses,
    private readonly secrets: Secrets,
  ) {}

  add(run: Run): void {
    const { deployment } = run;
    if (run.limit || !deployment) return;
    const decide = (argument: Attribute | undefined): unknown => this.decidedIn(argument).add(peersOf(deployment));
    for (const block of run.blocks) {
      const { declaration, collection, loopCell: cell } = block;
      const { address, loop: argument } = declaration;
      if (block.expansion.outcome !== "undecided") decide(argument);
      else if (argument && collection && cell)
        this.note({ address, argument, collection, cell, bodies: () => bodiesOf(block) }, deployment);
    }
    for (const cell of run.modules.flatMap(({ cells }) => [...cells.values()])) {
      const { address, otherBlock, loopArgument: argument } = cell.source;
      const collection = otherBlock && argument && cell.value;
      if (!collection) continue;
      if (elementsOf(collection) || !hasOpaque(collection)) decide(argument);
      else this.note({ address, argument, collection, cell, bodies: () => [otherBlock.range] }, deployment);
    }
    for (const fact of run.log.facts) {
      if (fact.kind !== "dynamic") continue;
      const { dynamic, loopArgument: argument, collection, outcome, scope } = fact.expanded;
      const { cell } = scope;
      const address = `${cell.source.address}.${dynamic.type}`;
      if (outcome !== "undecided") decide(argument);
      else this.note({ address, argument, collection, cell, bodies: () => [dynamic.block.range] }, deployment);
    }
  }

  reportedBy(policy: Policy): UndecidedLoop[] {
    return [...this.loops].flatMap(([argument, byLack]) => {
      const decidedIn = this.decidedIn(argument);
      return [...byLack.values()].flatMap((lack): UndecidedLoop[] => {
        const deployments = [...lack.deployments]
          .filter((each) => !(decidedIn.has(peersOf(each)) && standsInFor(lack.lacks, each)))
          .map(({ name }) => name);
        if (deployments.length === 0 || !policy.reports(lack.place.path)) return [];
        return [{ ...lack, deployments, isDecidedElsewhere: decidedIn.size > 0 }];
      });
    });
  }

  private note(loop: Loop, deployment: Deployment): void {
    const { argument, collection, cell } = loop;
    const { run } = cell.instance;
    const { because, failed } = opaqueFrom([collection]);
    if (failed || deployment.test || !this.isChanged(loop)) return;
    const { address, range } = inOwnCode(loop, deployment);
    const byLack = this.loops.get(argument) ?? new Map<string | undefined, Lack>();
    const lack = byLack.get(because) ?? {
      address,
      place: placeOf(range, run.project.loader.tree.read(range.path) ?? ""),
      lacks: because && this.secrets.mask(because, { cells: [cell], runs: [run] }),
      remedy: remedyFor(because ?? "", deployment),
      deployments: new Set(),
    };
    lack.deployments.add(deployment);
    this.loops.set(argument, byLack.set(because, lack));
  }

  private isChanged({ argument, cell, bodies }: Loop): boolean {
    if (bodies().some((range) => this.causes.firstChangeIn(range))) return true;
    // A `dynamic` block shares its cell with the rest of its resource.
    const names = new Set(descendants(argument.value).map((node) => dottedName(node)));
    const starts =
      cell.source.kind === "loop-argument" ? [cell] : [...cell.reads].filter(({ source }) => names.has(source.address));
    const sources = [...reachable(starts, (each: Cell) => (this.unchanged.has(each) ? [] : keySourcesOf(each)))];
    const isEdited = (each: Cell): boolean =>
      !this.unchanged.has(each) && this.causes.textsOf(each).some((range) => this.causes.firstChangeIn(range));
    if (sources.some(isEdited)) return true;
    for (const each of sources) this.unchanged.add(each);
    return false;
  }
}

/** A loop in a package is shown at the call, or the Terragrunt `source`, that leads to it. */
function inOwnCode({ address, argument, cell }: Loop, { rootNamedAt }: Deployment): { address: string; range: Range } {
  const { range } = argument;
  if (!isDownloaded(range.path)) return { address, range };
  const calls = cell.instance.callers.map(({ block }) => block.declaration);
  const own = calls.findLastIndex(({ block }) => !isDownloaded(block.range.path));
  return {
    address: [...calls.slice(Math.max(own, 0)).map((call) => call.address), address].join("."),
    range: calls[own]?.block.labelsRange ?? rootNamedAt ?? range,
  };
}

/** What a resource's arguments read has no bearing on its keys. */
function keySourcesOf({ source: { kind, declaration }, instance, reads }: Cell): Iterable<Cell> {
  if (kind !== "resource" || declaration?.mode !== "managed") return reads;
  const loopCell = instance.blocks.get(declaration)?.loopCell;
  return loopCell ? [loopCell] : [];
}

/** An undecided call stands for the loops that it hides. */
function bodiesOf(block: ExpandedBlock): Range[] {
  const called = block.declaration.mode === "module" ? calledModule(block) : undefined;
  const hidden = called ? block.module.run.project.closure(called).flatMap(loopArgumentsIn) : [];
  return [block.declaration.block.range, ...hidden.map(({ range }) => range)];
}

const WORKSPACE = "terraform.workspace";

/** The deployments of one directory. An example or a test says nothing of the values that are deployed. */
const peersOf = ({ directory, holdsState }: Deployment): string => `${directory} ${holdsState}`;

/** A root with no workspace, or no var file, only stands in for deployments that we may have missed. */
function standsInFor(lack: string | undefined, { found }: Deployment): boolean {
  return lack === WORKSPACE || (lack?.startsWith("var.") === true && found.finder === "root");
}

function remedyFor(lack: string, { sources, found }: Deployment): Prose {
  const roots = prose`under ${"roots"} in ${".tfloop.yml"}`;
  if (lack.startsWith("var.")) {
    const name = lack.slice("var.".length);
    const unseen = sources.findLast((source) => source.kind === "unseen" && source.names.has(name));
    const where = unseen?.kind === "unseen" ? prose`${unseen.reason} ` : [];
    return found.finder === "terragrunt"
      ? prose`${where}Give it a value in the unit's ${"inputs"}, or read a plan.`
      : prose`${where}Put ${[unseen ? "a real" : "its"]} value in a var file, and name that ${roots}.`;
  }
  if (lack === WORKSPACE) return prose`Name the workspaces ${roots}.`;
  if (lack.startsWith("the module ")) return prose`Run ${"terraform init"} first, or let tfloop download it.`;
  if (/^((template)?file\w*\(|the file )/.test(lack)) return prose`Commit the file, or create it before tfloop runs.`;
  return prose`Only a plan can tell.`;
}
