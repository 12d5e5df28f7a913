import type { Document, ParsedNode, Scalar, YAMLError, YAMLMap } from "yaml";
import { yaml } from "../base/libraries";
import { memoizedByText } from "../base/memoized";
import { prose } from "../base/prose";
import { convert, primitiveText } from "../values/convert";
import { DYNAMIC, OPAQUE, STRING } from "../values/type";
import { NULL, object, string, tuple, type Value } from "../values/value";
import { textOf } from "./arguments";
import { checkSize, checkYaml } from "./limits";
import { giveUp, reject } from "./rejection";
import { TEXT, type Family } from "./signature";
import { plainScalar } from "./yaml-scalar";

/** An anchor is undefined while its node is still being read. */
type Anchors = Map<string, Value | undefined>;

const STRING_TAG = "tag:yaml.org,2002:str";

/** Terraform's parser takes these for line breaks, or refuses them. */
const ODD_CHARACTER = /(?![\t\n])[\p{Cc}\u2028\u2029\uFEFF]/u;

/** Inside brackets, it reads a leading `?` as the mark of a key, and a trailing `:` as part of the text. */
const ODD_FLOW_ITEM = /[[{,]\s*(\?|[^\s"'[\]{},][^\n"'[\]{},]*:[,\]}])/;

/** Mistakes that both parsers refuse. */
const SHARED_ERROR = /^(Nested mappings|Implicit (map )?keys need|All \w+ items must start|Plain value cannot start)/;
/** Terraform's parser can accept these, and then the other errors may be only their echo. */
const DOUBTFUL_ERROR = /^(Flow|Missing closing|Comments|Block collections|Tabs)/;

function checkSyntax(errors: readonly YAMLError[], text: string): void {
  const [first] = errors;
  if (first === undefined) return;
  const isTabbed =
    first.code === "TAB_AS_INDENT" && text.slice(text.lastIndexOf("\n", first.pos[0]) + 1, first.pos[0]).trim() === "";
  if (isTabbed && !errors.some(({ message }) => /^(Flow|Missing closing)/.test(message))) rejectTab(text, first.pos[0]);
  if (!SHARED_ERROR.test(first.message) || errors.some(({ message }) => DOUBTFUL_ERROR.test(message))) giveUp();
  reject(prose`the YAML is not valid at line ${lineAt(text, first.pos[0])}`, 0);
}

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

function rejectTab(text: string, offset: number): never {
  reject(prose`line ${lineAt(text, offset)} of the YAML is indented with a tab`, 0);
}

/** Outside brackets and quotes, Terraform refuses a tab even at the start of a blank line or a comment. */
function checkTabs(document: Document.Parsed, text: string): void {
  const { isCollection, isScalar, visit } = yaml();
  if (!text.includes("\n\t") || !isCollection(document.contents) || document.contents.flow) return;
  let from = document.contents.range[0];
  const checkUpTo = (end: number): void => {
    const offset = text.slice(from, end).indexOf("\n\t");
    if (offset !== -1) rejectTab(text, from + offset + 1);
  };
  visit(document, {
    Node(_, node) {
      const isEnclosed = isScalar(node) ? node.type?.startsWith("QUOTE") : isCollection(node) && node.flow;
      if (!isEnclosed || !node.range) return undefined;
      checkUpTo(node.range[0]);
      from = node.range[1];
      return visit.SKIP;
    },
  });
  checkUpTo(text.length);
}

/** The library ends a block scalar with a line break even when the text does not. */
function trimFinalBreak(document: Document.Parsed, text: string): void {
  if (/\n *$/.test(text)) return;
  yaml().visit(document, {
    Scalar(_, node) {
      const isLastBlock = node.type?.startsWith("BLOCK") && node.range?.[1] === text.length;
      if (isLastBlock) node.source = node.source?.replace(/\n$/, "");
    },
  });
}

const decodeYaml = memoizedByText((source: string): Value => {
  const text = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  checkYaml(text);
  if (ODD_CHARACTER.test(text) || ODD_FLOW_ITEM.test(text)) giveUp();
  const documents = yaml().parseAllDocuments(text, { schema: "failsafe", uniqueKeys: false, prettyErrors: false });
  checkSyntax(
    documents.flatMap(({ errors }) => errors),
    text,
  );
  const [document, second] = documents;
  if (second) reject(prose`it takes one YAML document, and this has ${documents.length}`, 0);
  if (document === undefined) reject(prose`there is no YAML document in this string`, 0);
  checkTabs(document, text);
  trimFinalBreak(document, text);
  const value = decode(document.contents, new Map());
  checkSize(value);
  return value;
});

function decode(node: ParsedNode | null, anchors: Anchors): Value {
  if (node === null) return NULL;
  if (yaml().isAlias(node)) {
    return anchors.get(node.source) ?? reject(prose`an alias names no anchor that is complete before it`, 0);
  }
  if (/[^\w-]/.test(node.anchor ?? "")) giveUp();
  if (node.anchor) anchors.set(node.anchor, undefined);
  if (node.tag !== undefined && !(yaml().isScalar(node) && node.tag === STRING_TAG)) giveUp();
  const value = yaml().isScalar(node)
    ? decodeScalar(node)
    : yaml().isMap(node)
      ? decodeMapping(node, anchors)
      : tuple(node.items.map((item) => decode(item, anchors)));
  if (node.anchor) anchors.set(node.anchor, value);
  return value;
}

function decodeScalar({ source, type, tag }: Scalar.Parsed): Value {
  if (tag !== undefined || type === "QUOTE_DOUBLE" || type === "QUOTE_SINGLE") return string(source);
  // Terraform reads a block scalar like a plain one, and then makes it a string: "yes" becomes "true".
  const value = type === "PLAIN" ? plainScalar(source) : convert(plainScalar(source), STRING);
  return value.kind === "mismatch" ? giveUp() : value;
}

function decodeMapping(node: YAMLMap.Parsed, anchors: Anchors): Value {
  const entries = new Map<string, Value>();
  for (const pair of node.items) {
    const key = primitiveText(decode(pair.key, anchors)) ?? reject(prose`a key is null or a collection`, 0);
    const member = decode(pair.value, anchors);
    if (key !== "<<") entries.set(key, member);
    else if (member.kind === "mapping") member.entries.forEach((merged, name) => entries.set(name, merged));
    else giveUp();
  }
  return object(entries);
}

export const yamlDecoding: Family = {
  yamldecode: {
    parameters: [TEXT],
    returns: ({ kind }) => (kind === "unknown" ? DYNAMIC : OPAQUE),
    run: (_, source) => decodeYaml(textOf(source)),
  },
};
