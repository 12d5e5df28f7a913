import { distinct, type Group } from "../../base/collections";
import { listOf, prose, type Prose } from "../../base/prose";
import type { Fault } from "../../eval";
import { causesOf } from "../../values/pending";
import type { Cause } from "../../values/value";
import { carriers, through } from "./chain";
import type { RuleContext } from "./context";
import { actionsIn } from "./replacement";
import type { Diagnostic, Pointer } from "./rule";

/** What `unknown-keys` and `unknown-count` share: who causes the unknown, when it strikes, and so how severe it is. */
export function unknownHeader(
  faults: Group<Fault<"loop-argument">>,
  context: RuleContext,
  { subject, consequence }: { readonly subject: Prose; readonly consequence: Prose },
): Diagnostic {
  const [{ loopArgument, scope, collection }] = faults;
  const all = causesOf(faults.map((fault) => fault.collection));
  const isPresumed = all.every(({ presumed }) => presumed);
  const causes = isPresumed ? all : all.filter(({ presumed }) => !presumed);
  const waitsFor = distinct(causes.flatMap((cause) => cause.waitsFor));
  const isAlways = causes.some((cause) => cause.waitsFor.length === 0);
  const actions = actionsIn(context);
  const awaited = distinct(causes.flatMap((cause) => actions.awaitedBy(cause)));
  const edited = waitsFor.filter((address) => actions.of(address) === "edit");

  const when = isAlways
    ? prose`Every ${"terraform plan"} fails.`
    : timing(waitsFor.map(String), awaited.map(String), edited.map(String));
  const names = distinct(causes.map(({ name }) => name));
  const deferred = causes.find(({ kind }) => kind === "deferred");
  const why = deferred ? prose` The data source is not read until then, because of ${deferred.via ?? ""}.` : [];
  const first = causesOf([collection]).find((cause) => causes.includes(cause));
  const carried = first ? carriers(scope.cell, (value) => causesOf([value]).includes(first)) : [];

  const failsNow = isAlways || awaited.length > 0;
  const verdict = isPresumed
    ? ({
        severity: failsNow ? "warning" : "notice",
        headline: prose`${subject} probably not known until apply`,
        detail: prose`${consequence} ${listOf(names, 3)}, which Terraform most likely learns only during apply.${why} ${when} That does not hold if the provider fills in a default during the plan, which tfloop cannot tell for this resource type.`,
      } as const)
    : ({
        severity: failsNow ? "error" : "warning",
        headline: prose`${subject} not known until apply`,
        detail: prose`${consequence} ${listOf(names, 3)}, which Terraform learns only during apply.${why} ${when}`,
      } as const);

  return {
    ...verdict,
    at: loopArgument.range,
    cell: scope.cell,
    argument: scope.argument,
    sharedCause: names.toSorted().join(),
    occurrences: [...faults.map((fault) => fault.scope.cell.instance.address.prefix), ...edited.map(String)],
    related: [...causes.slice(0, 3).map(pointerTo), ...through(carried)],
  };
}

function timing(all: readonly string[], awaited: readonly string[], edited: readonly string[]): Prose {
  if (awaited.length > 0)
    return prose`${"terraform plan"} fails until ${listOf(awaited, 3)} ${[awaited.length === 1 ? "has" : "have"]} been applied, and again whenever ${[awaited.length === 1 ? "it" : "one"]} is replaced.`;
  if (edited.length > 0)
    return prose`${"terraform plan"} fails if this change replaces ${[edited.length === 1 ? "" : "one of "]}${listOf(edited, 3)}, whose arguments it alters.`;
  return prose`This plans while ${listOf(all, 3)} ${[all.length === 1 ? "exists" : "exist"]}, and fails in a new environment or when ${[all.length === 1 ? "it" : "one"]} is replaced.`;
}

function pointerTo({ kind, name, range, via, presumed }: Cause): Pointer {
  if (kind === "deferred") return { at: range, message: prose`${via ?? ""} puts off reading ${name} until apply` };
  if (presumed) return { at: range, message: prose`${name} is not set here, so the provider most likely computes it` };
  return { at: range, message: prose`${name} is unknown until apply` };
}
