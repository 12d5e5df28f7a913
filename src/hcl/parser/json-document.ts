import type { MemberNode, StringNode, ValueNode } from "@humanwhocodes/momoa";
import { momoa } from "../../base/libraries";
import type { Range } from "../../base/range";
import { MAX_JSON_NODES, MAX_NESTING } from "../limits";
import { fail, failPastLimit, failTooDeep } from "./failure";

export interface JsonFile {
  readonly path: string;
  readonly text: string;
}

export interface Property {
  readonly name: string;
  readonly key: StringNode;
  readonly value: ValueNode;
}

export function jsonRoot(file: JsonFile): ValueNode {
  checkLimits(file);
  const { parse } = momoa();
  try {
    return parse(file.text, { mode: "json" }).body;
  } catch (error) {
    const { message, offset } = error as Error & { offset: number };
    const start = Math.max(0, Math.min(offset, file.text.length));
    const range = { path: file.path, start, end: Math.min(start + 1, file.text.length) };
    if (file.text.startsWith("\uFEFF")) fail("Terraform cannot read JSON that starts with a byte-order mark.", range);
    const reason = message
      .replace(/ \(\d+:\d+\)$/, "")
      .replace(/\p{Cc}/gu, (code) => JSON.stringify(code).slice(1, -1));
    fail(`This is not valid JSON. ${reason}`, range);
  }
}

export function rangeOf({ path }: JsonFile, first: ValueNode, last: ValueNode = first): Range {
  return { path, start: first.loc.start.offset, end: last.loc.end.offset };
}

export function propertyOf({ name, value }: MemberNode): Property {
  // Only JSON5 has keys that are not strings.
  const key = name as StringNode;
  return { name: key.value, key, value };
}

/** The JSON parser recurses, and its tree is large, so both are measured before it runs. */
function checkLimits({ path, text }: JsonFile): void {
  let [depth, nodes] = [0, 0];
  for (const { 0: token, index } of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{},:]/g)) {
    if (token.startsWith('"')) continue;
    if (token === "]" || token === "}") depth -= 1;
    else if (++nodes > MAX_JSON_NODES) {
      const message = `This file has more than ${MAX_JSON_NODES.toLocaleString("en-US")} keys and values.`;
      failPastLimit(message, { path, start: 0, end: 0 });
    } else if ((token === "[" || token === "{") && ++depth > MAX_NESTING)
      failTooDeep({ path, start: index, end: index + 1 });
  }
}
