import { only } from "../base/collections";
import { currentSchema, moduleOf, type Scope } from "../eval";
import type { Expression } from "../hcl/ast";
import type { Declaration } from "../project/module";
import { parentOf } from "../project/queries";
import type { AttributeSchema, BlockSchema } from "../providers";

/** The schema of the true block that holds the argument which is being evaluated. */
function blockSchema({ cell, argument }: Scope): BlockSchema | undefined {
  const { declaration } = cell.source;
  return argument
    .split(".")
    .slice(0, -1)
    .reduce(
      (parent, type) => parent?.blocks.get(type)?.schema,
      declaration && currentSchema(cell.instance, declaration),
    );
}

export function argumentSchema(scope: Scope): AttributeSchema | undefined {
  return blockSchema(scope)?.attributes.get(argumentName(scope));
}

export function isRequiredArgument(scope: Scope): boolean {
  const { declaration } = scope.cell.source;
  // A called module or an unlisted provider may need it too.
  return declaration !== undefined && ((argumentSchema(scope)?.required ?? true) || isSoleTarget(scope, declaration));
}

/** A route takes one of many ids. Each is optional by itself, and the provider refuses a block with none. */
function isSoleTarget(scope: Scope, { block }: Declaration): boolean {
  const targets = [...(blockSchema(scope)?.attributes ?? [])]
    .filter(([name, { optional, computed }]) => name.endsWith("_id") && optional && !computed)
    .map(([name]) => name);
  const set = targets.filter((name) => block.body.attributes.has(name));
  return targets.length > 1 && only(set) === scope.argument;
}

/** The expression is all of an argument that can be left unset, so null is a fair answer for it. */
export function fillsOptionalArgument(expr: Expression, scope: Scope): boolean {
  const isWhole = scope.cell.source.declaration !== undefined && parentOf(expr, moduleOf(scope)) === undefined;
  return isWhole && !isRequiredArgument(scope);
}

/** The last name in the argument's path: `port` in `ingress.port`. */
export function argumentName({ argument }: Scope): string {
  return argument.slice(argument.lastIndexOf(".") + 1);
}
