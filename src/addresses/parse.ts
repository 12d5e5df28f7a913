import type { Expression } from "../hcl/ast";
import { Address, type InstanceKey } from "./address";

/** A name between dots, with the index that follows it. */
interface Step {
  readonly name: string;
  readonly key?: InstanceKey;
}

/**
 * The address in a `moved`, `removed` or `import` block, relative to the module that holds the block.
 * A key that is not a literal is left out, so `a.b[each.key]` is the block `a.b`.
 */
export function parseAddress(expr: Expression): Address | undefined {
  const steps = stepsOf(expr);
  return steps && addressIn(Address.ROOT, steps);
}

function stepsOf(expr: Expression): Step[] | undefined {
  if (expr.kind === "variable") return [{ name: expr.name }];
  if (expr.kind === "attribute") return stepsOf(expr.object)?.concat({ name: expr.name });
  if (expr.kind !== "index") return undefined;
  const steps = stepsOf(expr.collection);
  const last = steps?.pop();
  return last && last.key === undefined ? steps?.concat({ name: last.name, key: keyOf(expr.key) }) : undefined;
}

function keyOf(expr: Expression): InstanceKey | undefined {
  if (expr.kind === "number") return Number(expr.text);
  return expr.kind === "literal" ? String(expr.value) : undefined;
}

function addressIn(module: Address, steps: readonly Step[]): Address | undefined {
  const [first, second, ...rest] = steps;
  if (!first || !second || first.key !== undefined) return undefined;
  if (first.name === "module") {
    const call = module.child({ mode: "module", type: "", name: second.name }).withKey(second.key);
    return rest.length > 0 ? addressIn(call, rest) : call;
  }
  const mode = first.name === "data" || first.name === "ephemeral" ? first.name : "managed";
  const [type, last, extra] = mode === "managed" ? steps : [second, ...rest];
  if (!type || !last || extra || type.key !== undefined) return undefined;
  return module.child({ mode, type: type.name, name: last.name }).withKey(last.key);
}
