import { prose } from "../base/prose";
import { ephemeralSources, notStaticSources, type Cell, type Fault } from "../eval";
import { callTo } from "../hcl/queries";
import { usesTerraform } from "../project/resolver";
import { staticKeyFixes } from "../repair/unknown-keys";
import { elementType } from "../values/type";
import { hasUnknown } from "../values/value";
import { wayOf } from "./support/chain";
import type { RuleContext } from "./support/context";
import { errorFor } from "./support/errors";
import type { Pointer, Rule } from "./support/rule";
import { aType, aValue, named, nameIs, type Message } from "./support/wording";

type CollectionFault = Fault<"loop-argument" | "not-iterable">;

export const invalidCollection: Rule<"loop-argument" | "not-iterable"> = {
  id: "invalid-collection",
  usualSeverity: "error",
  summary: "A loop over something that it cannot take",
  claims: {
    kinds: ["loop-argument", "not-iterable"],
    where: (fault) => fault.kind !== "loop-argument" || (fault.refusal !== "unknown" && fault.refusal !== "sensitive"),
  },
  checksProbes: true,
  *explain(groups, context) {
    for (const faults of groups) {
      const [fault] = faults;
      const at = fault.kind === "loop-argument" ? fault.loopArgument.range : fault.expr.range;
      yield errorFor(faults, context, {
        related: wayOf(fault.collection, fault.scope, at, prose`this is ${aValue(fault.collection)}`),
        ...(wrongSource(fault) ?? messageOf(fault, context)),
        at,
        fixes: () => (isListOfIds(fault) ? staticKeyFixes(fault, context) : []),
      });
    }
  },
};

/** As a set it would fail too, since its members are unknown. */
function isListOfIds(fault: CollectionFault): fault is Fault<"loop-argument"> {
  const { collection } = fault;
  const isForEach = fault.kind === "loop-argument" && fault.loopArgument.name === "for_each";
  return (
    isForEach &&
    fault.refusal !== "null-element" &&
    elementType(collection.type).kind === "string" &&
    hasUnknown(collection)
  );
}

/** The value would do, if it came from somewhere else. */
function wrongSource(fault: CollectionFault): Message | undefined {
  if (fault.kind !== "loop-argument") return undefined;
  const { refusal, loopArgument, scope } = fault;
  const pointers = (cells: readonly Cell[], what: string): Pointer[] =>
    cells.slice(0, 3).map(({ source }) => ({ at: source.range, message: prose`${source.address} is ${[what]}` }));
  if (refusal === "ephemeral") {
    const { project, deployment, root } = scope.cell.instance.run;
    const mayPlan =
      loopArgument.name === "count" && !usesTerraform(project.loader, (deployment ?? root.module).directory);
    const doubt = mayPlan ? prose` OpenTofu alone takes it, and no lock file shows which program you run.` : [];
    return {
      severity: mayPlan ? "warning" : "error",
      headline: prose`${loopArgument.name} is derived from an ephemeral value`,
      detail: prose`A plan records what a loop makes, and must record nothing that such a value decides.${doubt}`,
      hint:
        loopArgument.name === "count"
          ? prose`Decide it with an input that is not ephemeral, such as a separate switch.`
          : prose`Loop over names that are not ephemeral, and read the ephemeral values inside the block.`,
      related: pointers(ephemeralSources(scope.cell.reads), "ephemeral"),
    };
  }
  if (refusal !== "not-static") return undefined;
  return {
    headline: prose`The ${"for_each"} of a provider reads a resource, a data source or a module`,
    detail: prose`OpenTofu makes the instances of a provider before it plans anything, from variables and locals alone.`,
    hint: prose`Take the keys from a variable.`,
    related: pointers(notStaticSources(scope.cell.reads), "not available that early"),
  };
}

function messageOf(fault: CollectionFault, context: RuleContext): Message {
  const { collection, expr, scope } = fault;
  const written = named(expr, scope, context);
  const loop = fault.kind === "loop-argument" ? fault.loopArgument.name : fault.by === "splat" ? "[*]" : fault.by;
  const is = nameIs(written, collection, scope);

  if (collection.kind === "null") {
    const despiteTry = callTo("try", expr) ? prose` ${"try()"} replaces errors, not nulls.` : [];
    return {
      headline: prose`${loop} is given null`,
      detail: prose`${written} is null, and Terraform does not take null for empty.${despiteTry}`,
      hint: prose`Fall back to an empty value, or give the input an empty default.`,
    };
  }
  const refusal = fault.kind === "loop-argument" ? fault.refusal : undefined;
  switch (refusal) {
    case undefined:
      return {
        headline: prose`${loop} cannot loop over ${aValue(collection)}`,
        detail: prose`${is}, not a collection.`,
        hint: prose`Give it a list, a set or a map.`,
      };
    case "not-a-count":
      return {
        headline: prose`${"count"} needs a whole number that is not negative`,
        detail: prose`${is}.`,
        hint: prose`Write ${"condition ? 1 : 0"} for a switch, and ${"length()"} for a collection.`,
      };
    case "null-element":
      return {
        headline: prose`The set in ${"for_each"} holds null`,
        detail: prose`${is}, and null cannot be a key.`,
        hint: prose`Leave out the nulls.`,
      };
    case "element-type":
      return {
        headline: prose`${"for_each"} needs a set of strings, and this is ${aType(collection.type)}`,
        detail: prose`The members of a set become instance keys, and each member of ${written} is ${aType(elementType(collection.type))}.`,
        hint: prose`Build a map, keyed by what names each member.`,
      };
    default:
      return {
        headline: prose`${"for_each"} needs a map or a set of strings, and this is ${aValue(collection)}`,
        detail: prose`${is}, which has no keys to name the instances by.`,
        hint: prose`Use ${"toset()"} for strings. For anything else, build a map keyed by what names each member.`,
      };
  }
}
