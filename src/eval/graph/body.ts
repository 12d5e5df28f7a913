import type { Attribute, Block, Body } from "../../hcl/ast";
import { dynamicOf, generatedType } from "../../hcl/queries";
import type { BlockSchema } from "../../providers";
import { convert } from "../../values/convert";
import { hasKnownLength } from "../../values/set";
import { keyAndValue, markIf, type Value } from "../../values/value";
import { elementsOf, isIterable, standInFor } from "../expr/elements";
import { evaluate, tryToEvaluate } from "../expr/expression";
import type { Element } from "../expr/records";
import { bind, changed, fail, hypothetically, observe } from "../expr/scope";
import type { EvaluatedBody, ExpandedDynamic, Scope } from "./records";
import { noteIfNeverNumeric } from "./variables";

/** The schema of the blocks of this type, whether they are true blocks or an attribute written as blocks. */
export function nestedSchema(parent: BlockSchema | undefined, type: string): BlockSchema | undefined {
  return parent?.blocks.get(type)?.schema ?? parent?.attributes.get(type)?.asBlock;
}

export function evaluateBody(body: Body, schema: BlockSchema | undefined, scope: Scope): EvaluatedBody {
  const args = new Map<string, Value>();
  scope.cell.budget.spend("member", body.attributes.size + body.blocks.length, scope.cell.source.range);
  const argumentSchema = body.json ? undefined : schema;
  body.attributes.forEach((attribute, name) => {
    args.set(name, evaluateArgument(attribute, argumentSchema, within(scope, name)));
  });

  const blocks: EvaluatedBody["blocks"][number][] = [];
  const dynamics: ExpandedDynamic[] = [];
  for (const block of body.blocks) {
    const type = generatedType(block);
    if (block.type !== "dynamic") {
      blocks.push({ type, body: evaluateBody(block.body, nestedSchema(schema, type), within(scope, type)) });
      continue;
    }
    const expanded = expandDynamic(block, schema, within(scope, type));
    if (expanded === undefined) continue;
    dynamics.push(expanded);
    observe(expanded.scope, expanded.loopArgument.value, { kind: "dynamic", expanded });
    for (const generated of expanded.blocks) blocks.push({ type, body: generated.body });
  }
  for (const expanded of dynamics) checkBlockCount(expanded, blocks, dynamics);
  return { arguments: args, blocks, dynamics };
}

/** Where several `dynamic` blocks make one type, the last that makes any is blamed. */
function checkBlockCount(
  expanded: ExpandedDynamic,
  blocks: EvaluatedBody["blocks"],
  all: readonly ExpandedDynamic[],
): void {
  const { dynamic, parentSchema, scope, loopArgument } = expanded;
  const nested = parentSchema?.blocks.get(dynamic.type);
  const most = nested?.nesting === "single" ? 1 : nested?.maxItems;
  if (most === undefined || blocks.length <= most) return;
  const count = blocks.filter(({ type }) => type === dynamic.type).length;
  if (count <= most) return;
  const alike = all.filter((other) => other.dynamic.type === dynamic.type);
  // Terraform does not count while it lacks some of the blocks.
  const isCounted = alike.every(({ collection }) =>
    collection.kind === "sequence" ? hasKnownLength(collection) : collection.kind !== "unknown",
  );
  if (isCounted && alike.findLast((other) => other.blocks.length > 0) === expanded)
    fail(changed(within(scope, "for_each"), "inLoopArgument", true), loopArgument.value, {
      kind: "too-many-blocks",
      expanded,
      count,
      most,
    });
}

function within(scope: Scope, name: string): Scope {
  return changed(scope, "argument", scope.argument ? `${scope.argument}.${name}` : name);
}

function evaluateArgument({ name, value: expr }: Attribute, schema: BlockSchema | undefined, scope: Scope): Value {
  const value = evaluate(expr, scope);
  const type = schema?.attributes.get(name)?.type;
  if (type === undefined) return value;
  const converted = convert(value, type);
  if (converted.kind === "mismatch")
    return fail(scope, expr, { kind: "wrong-type", use: "argument", value, mismatch: converted });
  noteIfNeverNumeric(value, type, expr, scope);
  return converted;
}

function expandDynamic(block: Block, parentSchema: BlockSchema | undefined, scope: Scope): ExpandedDynamic | undefined {
  const dynamic = dynamicOf(block);
  const { forEach: loopArgument, content } = dynamic;
  if (loopArgument === undefined || content === undefined) return undefined;
  const loopScope = changed(within(scope, "for_each"), "inLoopArgument", true);
  const { result: collection, log } = tryToEvaluate(loopArgument.value, loopScope);
  scope.log.absorb(log);

  const generate = ({ key, value }: Element, outer: Scope): EvaluatedBody => {
    const iterator = keyAndValue(markIf(key, collection.sensitive), markIf(value, collection.sensitive));
    const inner = bind(outer, { name: dynamic.iterator, value: iterator, dynamic });
    return evaluateBody(content.body, nestedSchema(parentSchema, dynamic.type), inner);
  };
  const { run } = scope.cell.instance;
  const elements = elementsOf(collection);
  if (elements && !log.fails) {
    run.budget.spend("nestedBlock", elements.length, loopArgument.range);
    const each = changed(scope, "varies", scope.varies || elements.length > 1);
    const blocks = elements.map((element) => ({ element, body: generate(element, each) }));
    return { dynamic, loopArgument, scope, collection, parentSchema, outcome: "expanded", blocks };
  }

  if (!isIterable(collection)) fail(loopScope, loopArgument.value, { kind: "not-iterable", collection, by: "dynamic" });
  if (run.checksDeadCode) hypothetically(scope, collection, (inner) => generate(standInFor(collection), inner));
  const outcome = log.fails || !isIterable(collection) ? "fails" : "undecided";
  return { dynamic, loopArgument, scope, collection, parentSchema, outcome, blocks: [] };
}
