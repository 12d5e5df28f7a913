import { variableNameOf } from "../../addresses/references";
import { prose } from "../../base/prose";
import { moduleOf, type Cell, type Evaluation, type Scope } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { calleeRange, withoutToset } from "../../hcl/patterns";
import { argumentOf, callTo, dottedName } from "../../hcl/queries";
import { isEmptyLiteral, unwrap } from "../../hcl/walk";
import type { Declaration } from "../../project/module";
import { referencesTo } from "../../project/queries";
import type { Edit } from "../../report/fix";
import { elementName, freshName, replace } from "../edits";
import { BY_POSITION, type Rekeying } from "./id-lists";
import { namedEntries } from "./id-names";

/** A module's variable that nothing reads but the `for_each` of some blocks. */
export interface LoopInput {
  readonly address: string;
  readonly consumers: readonly Declaration[];
  /** The call's argument that fills it. */
  readonly argument: Cell;
}

const looped = (loopArgument: Expression): Expression => unwrap(withoutToset(loopArgument));

export function loopInput(loopArgument: Expression, scope: Scope): LoopInput | undefined {
  const address = dottedName(looped(loopArgument)) ?? "";
  const module = moduleOf(scope);
  const cell = variableNameOf(looped(loopArgument)) ? scope.cell.instance.cells.get(address) : undefined;
  const argument = [...(cell?.reads ?? [])].find(({ source }) => source.kind === "argument");
  const consumers = referencesTo(address, module).map((reference) =>
    [...module.declarations.values()].find(({ loop }) => loop && looped(loop.value) === reference),
  );
  return argument && consumers.every((consumer) => consumer !== undefined)
    ? { address, consumers, argument }
    : undefined;
}

/** Ways to let a module take ids: as a map that its caller names, or else as a list. */
export function retypedInput(
  { address, consumers, argument }: LoopInput,
  scope: Scope,
  evaluation: Evaluation,
): Rekeying[] {
  const variable = scope.cell.instance.cells.get(address)?.source.variable;
  const declared = variable && argumentOf(variable, "type");
  const type = callTo("set", declared) ?? callTo("list", declared);
  const loopArguments = consumers.flatMap(({ loop }) => loop?.value ?? []);
  if (!variable || !type || !loopArguments[0]) return [];
  const retyped = (kind: string, collection: string): Edit[] => [
    replace(calleeRange(type), kind),
    ...loopArguments.map((loopArgument) => replace(loopArgument, collection)),
  ];
  const ways: Rekeying[] = [];

  const given = argument.source.expr;
  const ids = given && looped(given);
  const named = given && ids?.kind === "tuple" && namedEntries(ids, given.range, argument.instance.module, evaluation);
  const fallback = argumentOf(variable, "default");
  // A validation may treat the variable as a list.
  if (named && (!fallback || isEmptyLiteral(fallback)) && variable.body.blocks.length === 0) {
    const edits = [...retyped("map", address), ...(fallback ? [replace(fallback, "{}")] : []), ...named];
    ways.push({ edits, effect: prose`${address} becomes a map for every caller.` });
  }
  if (type.name === "set") {
    const name = freshName(elementName(looped(loopArguments[0]), "id"));
    const edits = retyped("list", `{ for index, ${name} in ${address} : index => ${name} }`);
    ways.push({ edits, effect: prose`${address} becomes a list for every caller. ${BY_POSITION}` });
  }
  return ways;
}
