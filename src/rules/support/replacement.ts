import type { Address } from "../../addresses/address";
import type { Moves } from "../../addresses/move";
import { memoizedOnArgument } from "../../base/memoized";
import { declarationAt, type EvaluatedBody, type ExpandedBlock, type Instance, type Run } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { argumentOf, blocksOfType, literalString } from "../../hcl/queries";
import { descendants, rootOf } from "../../hcl/walk";
import { blocksOf } from "../../plan/entries";
import { implicitMove, importsOf, movesOf } from "../../plan/moves";
import type { Declaration } from "../../project/module";
import { causesOf } from "../../values/pending";
import { canonicalText } from "../../values/set";
import { hasOpaque, NULL, type Cause, type Value } from "../../values/value";
import type { RuleContext } from "./context";

/** What a plan does to an instance. No schema says whether an edit replaces it. */
export type Action = "keep" | "edit" | "replace" | "create";

/** Changing these never replaces a resource. */
const UPDATED_IN_PLACE = new Set(["tags", "labels"]);
/** These exist to replace a resource when they change. */
const TRIGGERS = ["triggers", "triggers_replace", "keepers"];
/** Its `triggers` start a deployment in place. */
const KEPT_BY_TRIGGERS = "aws_ecs_service";

interface Planned {
  readonly block: ExpandedBlock;
  readonly instance: Instance;
  readonly body: EvaluatedBody;
}

export const actionsIn = memoizedOnArgument(({ run, base }: RuleContext): Actions => new Actions(run, base));

/** The actions of a plan against the state that the base leaves. */
class Actions {
  private readonly now: ReadonlyMap<Address, Planned>;
  private readonly before: ReadonlyMap<Address, Planned>;
  private readonly imported: readonly Address[];
  private readonly destination: (address: Address) => Address;
  private readonly known = new Map<Address, Action>();

  constructor(run: Run, base: Run | undefined) {
    const moves = allMoves(run, base);
    this.destination = (address) => moves.destination(address);
    this.now = new Map(instancesOf(run).map((each) => [each.instance.address, each]));
    this.before = new Map(instancesOf(base).map((each) => [this.destination(each.instance.address), each]));
    this.imported = importsOf(run);
  }

  /** The instances that certainly leave this value unknown in the plan. */
  awaitedBy({ attribute, waitsFor }: Cause): Address[] {
    return waitsFor.filter(
      (address) =>
        ["create", "replace"].includes(this.of(address)) ||
        (attribute?.of === address && attribute.path === "output" && this.changesAttribute(address, "output")),
    );
  }

  of(address: Address): Action {
    if (!this.known.has(address)) {
      // Ends a cycle of references.
      this.known.set(address, "keep");
      this.known.set(address, this.decide(address));
    }
    return this.known.get(address) ?? "keep";
  }

  private decide(address: Address): Action {
    const [now, old] = [this.now.get(address), this.before.get(address)];
    if (!now || !old) {
      const isImported = this.imported.some((target) => address === target || address.block === target);
      return isImported ? "keep" : "create";
    }
    const { declaration } = now.block;
    const triggers = declaration.type === KEPT_BY_TRIGGERS ? [] : TRIGGERS;
    if (triggers.some((name) => this.changesArgument(address, name))) return "replace";
    const watched = lifecycleList(declaration, "replace_triggered_by").flatMap((each) => targetsOf(each, now));
    if (watched.some((target) => this.changesAttribute(target.address, target.attribute))) return "replace";

    const counts = (name: string): boolean => !UPDATED_IN_PLACE.has(name) && !ignores(declaration, name);
    const sources = (body: EvaluatedBody): Address[] => causesOf(valuesIn(body, counts)).flatMap((c) => c.waitsFor);
    const isEdited =
      bodyText(now.body, counts) !== bodyText(old.body, counts) ||
      sources(now.body).join() !== sources(old.body).map(this.destination).join() ||
      sources(now.body).some((source) => this.of(source) !== "keep") ||
      watched.some((target) => ["edit", "replace"].includes(this.of(target.address)));
    return isEdited ? "edit" : "keep";
  }

  /** Whether an instance that exists certainly changes this attribute, or with none named, any. */
  private changesAttribute(address: Address, name: string | undefined): boolean {
    const now = this.now.get(address);
    if (!now || !this.before.has(address)) return false;
    if (name === "output" && now.block.declaration.type === "terraform_data")
      return this.changesArgument(address, "input");
    if (name !== undefined && now.body.arguments.has(name)) return this.changesArgument(address, name);
    if (this.of(address) === "replace") return name === undefined || name === "id";
    return name === undefined && [...now.body.arguments.keys()].some((each) => this.changesArgument(address, each));
  }

  private changesArgument(address: Address, name: string): boolean {
    const [now, old] = [this.now.get(address), this.before.get(address)];
    if (!now || !old || ignores(now.block.declaration, name)) return false;
    const [value, earlier] = [now.body.arguments.get(name) ?? NULL, old.body.arguments.get(name) ?? NULL];
    if (causesOf([value]).some((cause) => cause.waitsFor.length === 0 || this.awaitedBy(cause).length > 0)) return true;
    const isHidden = [value, earlier].some((each) => each.kind === "unknown" || hasOpaque(each));
    return !isHidden && canonicalText(value) !== canonicalText(earlier);
  }
}

/** The `moved` blocks, and the moves that Terraform makes by itself when `count` is added or removed. */
function allMoves(run: Run, base: Run | undefined): Moves {
  const written = movesOf(run);
  const blocks = blocksOf(run);
  return written.with(
    (base?.blocks ?? []).flatMap((before) => {
      const after = blocks.get(written.destination(before.address));
      return (after && implicitMove(before, after)) ?? [];
    }),
  );
}

function instancesOf(run: Run | undefined): Planned[] {
  return (run?.modules ?? [])
    .flatMap((module) => [...module.blocks.values()])
    .flatMap((block) =>
      block.instances.flatMap((instance) => (instance.body ? [{ block, instance, body: instance.body }] : [])),
    );
}

function lifecycleList({ block }: Declaration, name: string): readonly Expression[] {
  return blocksOfType(block.body.blocks, "lifecycle").flatMap((lifecycle) => {
    const list = argumentOf(lifecycle, name);
    return list?.kind === "tuple" ? list.items : (list ?? []);
  });
}

function ignores(declaration: Declaration, name: string): boolean {
  return lifecycleList(declaration, "ignore_changes").some((item) =>
    ["all", name].includes(rootOf(item)?.name ?? literalString(item) ?? ""),
  );
}

/** What an entry of `replace_triggered_by` watches: `a.b`, `a.b[0]` or `a.b[each.key].id`. */
function targetsOf(entry: Expression, { block, instance }: Planned): { address: Address; attribute?: string }[] {
  const nodes = descendants(entry);
  const reference = nodes.find((node) => declarationAt(node, block.module.module));
  const declaration = reference && declarationAt(reference, block.module.module);
  const index = nodes.find((node) => node.kind === "index" && node.collection === reference);
  const written = index?.kind === "index" ? index.key : undefined;
  const key = written && (written.kind === "number" ? written.text : (literalString(written) ?? String(instance.key)));
  const step = nodes.find((node) => node.kind === "attribute" && node.object === (index ?? reference));
  return ((declaration && block.module.blocks.get(declaration)?.instances) ?? [])
    .filter((target) => key === undefined || String(target.key) === key)
    .map(({ address }) => ({ address, attribute: step?.kind === "attribute" ? step.name : undefined }));
}

function valuesIn(body: EvaluatedBody, counts: (name: string) => boolean = () => true): Value[] {
  return [
    ...[...body.arguments.keys()]
      .filter(counts)
      .sort()
      .flatMap((name) => body.arguments.get(name) ?? []),
    ...body.blocks.filter(({ type }) => counts(type)).flatMap((block) => valuesIn(block.body)),
  ];
}

function bodyText(body: EvaluatedBody, counts: (name: string) => boolean): string {
  const args = [...body.arguments]
    .filter(([name]) => counts(name))
    .map(([name, value]) => `${name}=${canonicalText(value)}`);
  const blocks = body.blocks.filter(({ type }) => counts(type));
  return [...args.sort(), ...blocks.map((block) => `${block.type}{${bodyText(block.body, counts)}}`)].join();
}
