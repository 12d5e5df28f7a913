import type { Evaluation } from "../eval";
import { attributesIn, type Dynamic } from "../hcl/queries";
import type { Module } from "../project/module";
import { fieldUses } from "../project/queries";
import type { Edit } from "../report/fix";
import { edited, fieldsAs, freshName, innerText, replace } from "./edits";
import { printer } from "./printer";

/** Rewrites a `dynamic` block as `name = [for ...]`, with null for the `unset` attributes. */
export function asList(
  dynamic: Dynamic,
  names: { readonly unset: readonly string[]; readonly key: string },
  module: Module,
  evaluation: Evaluation,
): Edit[] | undefined {
  const { content, iterator, type, forEach } = dynamic;
  const uses = content && fieldUses(iterator, content.body, module);
  if (!content || !forEach || !uses || content.body.blocks.length > 0) return undefined;

  const others = attributesIn(content.body).map(({ value }) => value);
  const wanted =
    iterator === type ? (type.split("_").at(-1) ?? type).replace(/^(in|e)gress$|^rules$/, "rule") : iterator;
  const value = wanted === iterator ? wanted : freshName(wanted, ...others);
  const key = freshName(names.key, ...others);
  const variables = uses.some(({ name }) => name === "key") ? `${key}, ${value}` : value;
  const body = [
    innerText(content, fieldsAs(uses, key, value), evaluation),
    ...names.unset.map((name) => `${name} = null`),
  ].join("\n");
  const [put, comments] = [printer(evaluation), commentsAround(dynamic, evaluation)];
  return put(dynamic.block)`${comments}${type} = [for ${variables} in ${forEach.value} : {\n${body}\n}]`;
}

/** The comment lines of a `dynamic` block that lie outside its `content`, for a fix that replaces the block. */
export function commentsAround({ block, content }: Dynamic, evaluation: Evaluation): string {
  const kept = [...[...block.body.attributes.values()].map(({ value }) => value), ...(content ? [content] : [])];
  const blanks = kept.map((node) => replace(node, ""));
  const rest = edited(block, blanks, evaluation);
  return (rest.match(/(#|\/\/)[^\r\n]*|\/\*[^]*?\*\//g) ?? []).map((comment) => `${comment}\n`).join("");
}
