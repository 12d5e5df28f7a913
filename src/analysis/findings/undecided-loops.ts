import { reachable } from "../../base/collections";
import { prose, type Prose } from "../../base/prose";
import { placeOf, type Range } from "../../base/range";
import { calledModule, type Cell, type ExpandedBlock, type Run } from "../../eval";
import type { Attribute } from "../../hcl/ast";
import { dottedName } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import { unseenIn } from "../../project/deployment";
import { isDownloaded } from "../../project/packages";
import { loopArgumentsIn } from "../../project/module";
import type { UndecidedLoop } from "../../report/report";
import { opaqueFrom } from "../../values/pending";
import type { Value } from "../../values/value";
import type { ChangedCauses } from "../change/changed-causes";
import type { Policy } from "../check/policy";
import type { Secrets } from "../secrets";

/** A loop of either kind, as one run left it. */
interface Loop {
  readonly address: string;
  readonly argument: Attribute;
  readonly collection: Value;
  readonly cell: Cell;
  /** The code that runs once for each key. */
  readonly bodies: () => readonly Range[];
}

/** The loops that a change edits or feeds, and whose keys some deployment does not show. */
export class UndecidedLoops {
  private readonly loops = new Map<Attribute, Map<string | undefined, UndecidedLoop>>();
  private readonly decided = new Set<Attribute | undefined>();
  private readonly unchanged = new WeakSet<Cell>();

  constructor(
    private readonly causes: ChangedCauses,
    private readonly secrets: Secrets,
  ) {}

  add(run: Run): void {
    if (run.limit || !run.deployment) return;
    for (const block of run.blocks) {
      const { declaration, collection, loopCell: cell } = block;
      const { address, loop: argument } = declaration;
      if (block.expansion.outcome !== "undecided") this.decided.add(argument);
      else if (argument && collection && cell)
        this.note({ address, argument, collection, cell, bodies: () => bodiesOf(block) }, run);
    }
    for (const fact of run.log.facts) {
      if (fact.kind !== "dynamic") continue;
      const { dynamic, loopArgument: argument, collection, outcome, scope } = fact.expanded;
      const address = `${scope.cell.source.address}.${dynamic.type}`;
      if (outcome !== "undecided") this.decided.add(argument);
      else this.note({ address, argument, collection, cell: scope.cell, bodies: () => [dynamic.block.range] }, run);
    }
  }

  reportedBy(policy: Policy): UndecidedLoop[] {
    return [...this.loops].flatMap(([argument, byLack]) =>
      [...byLack.values()]
        .map((loop) => ({ ...loop, isDecidedElsewhere: this.decided.has(argument) }))
        // The run with no workspace stands for those that we have not found, and may stand for none.
        .filter(({ lacks, isDecidedElsewhere }) => !(isDecidedElsewhere && lacks === WORKSPACE))
        .filter(({ place }) => policy.reports(place.path)),
    );
  }

  private note(loop: Loop, run: Run): void {
    const { address, argument, collection, cell } = loop;
    const { because, failed } = opaqueFrom([collection]);
    const { range } = argument;
    if (failed || isDownloaded(range.path) || !this.isChanged(loop)) return;
    const byLack = this.loops.get(argument) ?? new Map<string | undefined, UndecidedLoop>();
    const [earlier = [], name = ""] = [byLack.get(because)?.deployments, run.deployment?.name];
    if (earlier.at(-1) === name) return;
    byLack.set(because, {
      address,
      place: placeOf(range, run.project.loader.tree.read(range.path) ?? ""),
      lacks: because && this.secrets.mask(because, { cells: [cell], runs: [run] }),
      remedy: remedyFor(because ?? "", run),
      deployments: [...earlier, name],
      isDecidedElsewhere: false,
    });
    this.loops.set(argument, byLack);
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

function remedyFor(lack: string, { deployment }: Run): Prose {
  const roots = prose`under ${"roots"} in ${".tfloop.yml"}`;
  if (lack.startsWith("var."))
    return unseenIn(deployment).includes(lack.slice("var.".length))
      ? prose`It is set outside the files. Put a real value in a var file, and name that ${roots}.`
      : prose`Set it in a var file, or name the file that does ${roots}.`;
  if (lack === WORKSPACE) return prose`Name the workspaces ${roots}.`;
  if (lack.startsWith("the module ")) return prose`Run ${"terraform init"} first, or let tfloop download it.`;
  if (/^(template)?file\w*\(/.test(lack)) return prose`Commit the files that it reads, or create them first.`;
  return prose`Only a plan can tell, so read one.`;
}
