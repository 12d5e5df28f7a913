import { distinct, type Group } from "../../base/collections";
import { listOf, prose, type Prose } from "../../base/prose";
import { contains, type Range } from "../../base/range";
import { bindingsOf, lookUp, ownBlock, type Binding, type Fault, type Scope } from "../../eval";
import { mentions } from "../../hcl/queries";
import { elementOf } from "../../repair/loops";
import { repairsFor } from "../../repair/search";
import { show } from "../../values/describe";
import { canonicalText } from "../../values/set";
import { hasSensitive, type Value } from "../../values/value";
import { handOvers } from "./chain";
import type { RuleContext } from "./context";
import type { Diagnostic, Pointer } from "./rule";
import { instanceKeyIn, type Message } from "./wording";

interface FaultMessage extends Message {
  /** It fails whatever the element holds, so where that is written is beside the point. */
  readonly anyElement?: boolean;
  /** Other expressions that fail for the same reason. */
  readonly alike?: readonly Group<Fault>[];
}

/** Terraform rejects these before it looks at any element. */
const STATIC_FAULTS: ReadonlySet<Fault["kind"]> = new Set(["undeclared", "cycle", "instance-key"]);

const MAX_ELEMENTS_SHOWN = 3;

/**
 * The error for a group of faults, with the place, timing and occurrences that all such errors share. Its fixes are
 * the rule's own, if it has any, and then what the repair search finds.
 */
export function errorFor(
  faults: Group<Fault>,
  context: RuleContext,
  { anyElement, alike, ...message }: FaultMessage,
): Diagnostic {
  const [{ expr, scope }] = faults;
  const at = message.at ?? expr.range;
  return {
    severity: "error",
    cell: scope.cell,
    argument: scope.argument,
    occurrences: faults.map((fault) => fault.scope.cell.instance.address.prefix + occurrenceKey(fault.scope)),
    ...message,
    at,
    detail: prose`${message.detail} ${timing(faults, context)}`,
    related: [...(message.related ?? []), ...(anyElement ? [] : failingElements(faults, at))],
    fixes: () => [...(message.fixes?.() ?? []), ...repairsFor(faults, context, alike)],
  };
}

/** A doubt makes a warning. */
export function unless(doubt: Prose, diagnostic: Diagnostic): Diagnostic {
  return { ...diagnostic, severity: "warning", detail: prose`${diagnostic.detail} That holds unless ${doubt}.` };
}

/** Says where a fault strikes, and when. */
function timing(faults: Group<Fault>, { run }: RuleContext): Prose {
  const [fault] = faults;
  const { latent, scope, kind } = fault;
  const { address } = scope.cell.source;
  const site = scope.argument ? prose`${scope.argument} of ${address}` : prose`${address}`;
  const fails = prose`${"terraform plan"} fails at ${site}`;
  if (run.pass === "probe") return prose`${fails} when ${run.supposition?.(fault) ?? []}.`;
  if (kind === "branches" && fault.mayBeIgnored)
    return prose`${fails}, unless the result that is not taken fails by itself, since Terraform then ignores its type.`;
  if (STATIC_FAULTS.has(kind) && !latent) return prose`${fails}.`;
  if (latent) {
    if (latent.inBranch) return prose`${fails} whenever this branch is taken.`;
    const when = latent.trigger ? prose`once ${latent.trigger} makes the loop run` : prose`as soon as the loop runs`;
    return prose`${fails} ${when}, whatever the values are.`;
  }
  // Types alone do not show whether any call of the module has an instance.
  if (run.pass === "types" && !run.project.graph.roots.has(run.root.module.directory))
    return prose`${fails} wherever this module has an instance.`;
  const keys = failingInstances(faults);
  if (keys.length === 0 || strikesEveryInstance(faults)) return prose`${fails}.`;
  return prose`${fails}, in the ${[keys.length === 1 ? "instance" : "instances"]} ${listOf(keys)}.`;
}

function failingInstances(faults: Group<Fault>): string[] {
  const keys = faults.flatMap(({ scope }) => instanceKeyIn(scope) ?? []);
  return distinct(keys.filter((key) => key.kind !== "opaque" && !hasSensitive(key)).map((key) => show(key)));
}

function strikesEveryInstance(faults: Group<Fault>): boolean {
  const blocks = distinct(faults.flatMap(({ scope }) => ownBlock(scope) ?? []));
  const keys = distinct(blocks.flatMap(({ instances }) => instances.map(({ key }) => key)));
  return failingInstances(faults).length >= keys.length;
}

/** Where the elements that the failing code reads are written. A change there can be what woke the fault. */
function failingElements(faults: Group<Fault>, failure: Range): Pointer[] {
  const shown = faults.slice(
    0,
    strikesEveryInstance(faults) && faults[0].kind !== "no-element" ? 1 : MAX_ELEMENTS_SHOWN,
  );
  return shown.flatMap(({ kind, expr, scope }) => {
    const binding = bindingsOf(scope).find(({ name }) => mentions(expr, name) && name !== "count");
    const element = binding && elementBoundBy(binding, scope);
    const range = element?.kind === "opaque" ? undefined : element?.origin?.range;
    if (STATIC_FAULTS.has(kind) || !binding || !element || !range || contains(failure, range)) return [];
    const key = keyBoundBy(binding, scope);
    const name = key?.kind === "string" && !scope.secret && !key.sensitive ? prose` ${show(key)}` : [];
    return [{ at: range, message: prose`it fails for this element${name}` }, ...handOvers(element, scope)];
  });
}

function elementBoundBy(binding: Binding, scope: Scope): Value | undefined {
  return binding.loop ? lookUp(scope, binding.loop.valueName.name)?.value : elementOf(binding);
}

function keyBoundBy({ loop, value }: Binding, scope: Scope): Value | undefined {
  if (loop) return loop.keyName && lookUp(scope, loop.keyName.name)?.value;
  return value.kind === "mapping" ? value.entries.get("key") : undefined;
}

/** The keys of the loops around a scope. Positions are left out, since they shift when a list grows. */
function occurrenceKey(scope: Scope): string {
  return bindingsOf(scope)
    .filter(({ name, loop }) => !loop || name === loop.keyName?.name)
    .map((binding) => keyBoundBy(binding, scope))
    .flatMap((key) => (key?.kind === "string" ? [canonicalText(key)] : []))
    .join();
}
