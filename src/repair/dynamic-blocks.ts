import { prose } from "../base/prose";
import { contains } from "../base/range";
import {
  calledModule,
  currentSchema,
  moduleOf,
  type Evaluation,
  type ExpandedBlock,
  type ExpandedDynamic,
  type Fault,
} from "../eval";
import type { Expression, ObjectLiteral } from "../hcl/ast";
import { unwrap } from "../hcl/walk";
import {
  argumentOf,
  attributesIn,
  generatedType,
  literalString,
  type Dynamic,
  type Module,
} from "../project/module";
import { branchesOf, callTo, fieldUses } from "../project/queries";
import type { Edit } from "../report/fix";
import { isMappingType } from "../values/type";
import type { Proposal } from "./proposal";
import { after, before, edited, freshName, innerText, lastCharacter, replace, spaced } from "./edits";

/** The schema does not say which attributes of such a block are required. Providers refuse null for these. */
const NEVER_NULL = new Set([
  "from_port",
  "to_port",
  "protocol",
  "rule_no",
  "action",
  "name",
  "priority",
  "direction",
  "access",
  "next_hop_type",
  "address_prefixes",
  "tenant_id",
  "object_id",
]);

/** Adds the attributes that block syntax would have filled in. */
export function fillAttributes(
  { expr, scope, mismatch }: Fault<"wrong-type">,
  evaluation: Evaluation,
): Proposal | undefined {
  const { declaration } = scope.cell.source;
  const schema =
    declaration && currentSchema(scope.cell.instance, declaration)?.attributes.get(scope.argument)?.asBlock;
  const { origin } = mismatch.actual;
  const objects = new Set([
    ...objectsListedIn(expr),
    ...(origin?.kind === "object" && /\.(tf|tofu)$/.test(origin.range.path) ? [origin] : []),
  ]);
  if (!schema) return undefined;

  const edits: Edit[] = [];
  for (const object of objects) {
    const missing = [...schema.attributes.keys()].filter(
      (name) => !object.items.some(({ key }) => literalString(key) === name),
    );
    if (missing.some((name) => NEVER_NULL.has(name))) return undefined;
    const last = object.items.at(-1);
    const lines = missing.map((name) => `${name} = null`);
    if (!last || lines.length === 0) continue;
    const closesOnOwnLine = evaluation.text({ ...object.range, start: last.value.range.end }).includes("\n");
    edits.push(
      closesOnOwnLine
        ? before(lastCharacter(object), `${lines.join("\n")}\n`)
        : after(last.value, `, ${lines.join(", ")}`),
    );
  }
  // An object that is written elsewhere has other readers, and an attribute that the block lacks may be a misspelt one.
  const isPlain = [...objects].every(
    ({ range, items }) =>
      contains(expr.range, range) && items.every(({ key }) => schema.attributes.has(literalString(key) ?? "")),
  );
  const kind = isPlain ? "mechanical" : "guess";
  return edits.length > 0 ? { kind, title: prose`Set the missing attributes to ${"null"}`, edits } : undefined;
}

function objectsListedIn(expr: Expression): ObjectLiteral[] {
  return branchesOf(expr).flatMap((branch) => {
    if (branch.kind === "object") return [branch];
    const members =
      branch.kind === "tuple"
        ? branch.items
        : branch.kind === "for"
          ? [branch.value]
          : branch.kind === "call" && ["concat", "flatten"].includes(branch.name)
            ? branch.args
            : [];
    return members.flatMap((member) => objectsListedIn(unwrap(member)));
  });
}

/** Rewrites a `dynamic` block as `name = [for ...]`, which can also say "none". */
export function assignDirectly(
  { dynamic, scope, parentSchema, collection }: ExpandedDynamic,
  evaluation: Evaluation,
): Proposal | undefined {
  const { content, type } = dynamic;
  const schema = parentSchema?.attributes.get(type)?.asBlock;
  const unset = [...(schema?.attributes.keys() ?? [])].filter((name) => !content?.body.attributes.has(name));
  const edit =
    schema &&
    asList(dynamic, { unset, key: isMappingType(collection.type) ? "key" : "index" }, moduleOf(scope), evaluation);
  return (
    edit && {
      kind: "mechanical",
      title: prose`Assign the list, so that an empty one removes the old entries`,
      edits: [edit],
      effect: prose`Terraform will also remove every ${type} entry that is managed somewhere else.`,
      diffOnly: true,
    }
  );
}

/** The same in a module call, for an input that is declared as a list or a set. */
export function assignInput(dynamic: Dynamic, call: ExpandedBlock, evaluation: Evaluation): Proposal | undefined {
  const variable = calledModule(call)?.variables.get(dynamic.type);
  const type = variable && argumentOf(variable, "type");
  const isSoleSource =
    call.declaration.block.body.blocks.filter((block) => generatedType(block) === dynamic.type).length === 1;
  if (!isSoleSource || !(callTo("list", type) ?? callTo("set", type))) return undefined;
  const edit = asList(dynamic, { unset: [], key: "key" }, call.module.module, evaluation);
  return edit && { kind: "mechanical", title: prose`Pass the list`, edits: [edit] };
}

function asList(
  dynamic: Dynamic,
  names: { readonly unset: readonly string[]; readonly key: string },
  module: Module,
  evaluation: Evaluation,
): Edit | undefined {
  const { content, iterator, type, forEach } = dynamic;
  const uses = content && fieldUses(iterator, content.body, module);
  if (!content || !forEach || !uses || content.body.blocks.length > 0) return undefined;

  const others = attributesIn(content.body).map(({ value }) => value);
  const wanted =
    iterator === type ? (type.split("_").at(-1) ?? type).replace(/^(in|e)gress$|^rules$/, "rule") : iterator;
  const value = wanted === iterator ? wanted : freshName(wanted, ...others);
  const key = freshName(names.key, ...others);
  const variables = uses.some(({ name }) => name === "key") ? `${key}, ${value}` : value;
  const renames = uses.map((use) => replace(use, use.name === "key" ? key : value));
  const body = [innerText(content, renames, evaluation), ...names.unset.map((name) => `${name} = null`)].join("\n");
  const list = `[for ${variables} in${spaced(evaluation.text(forEach.value))} : {\n${body}\n}]`;
  return replace(dynamic.block, `${commentsAround(dynamic, evaluation)}${type} = ${list}`);
}

/** The comment lines of a `dynamic` block that lie outside its `content`, for a fix that replaces the block. */
export function commentsAround({ block, content }: Dynamic, evaluation: Evaluation): string {
  const kept = [...[...block.body.attributes.values()].map(({ value }) => value), ...(content ? [content] : [])];
  const rest = edited(
    block,
    kept.map((node) => replace(node, "")),
    evaluation,
  );
  return (rest.match(/(#|\/\/)[^\r\n]*|\/\*[^]*?\*\//g) ?? []).map((comment) => `${comment}\n`).join("");
}
