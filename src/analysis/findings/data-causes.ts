import type { Node, YAMLMap } from "yaml";
import { distinct, reachable } from "../../base/collections";
import { yaml } from "../../base/libraries";
import { memoizedByText } from "../../base/memoized";
import type { Range } from "../../base/range";
import type { Cell } from "../../eval";
import { isConfigFile } from "../../hcl/parser/syntax";
import type { Culprit, Pointer } from "../../rules/support/rule";
import { keyTextOf } from "../../values/members";
import type { Value } from "../../values/value";

const MAX_LINES_SHOWN = 4;
const MAX_FILE_LENGTH = 1_000_000;

/** The lines of var files, Terragrunt inputs and YAML or JSON files that hold the values at fault. */
export function causesInData(culprits: readonly Culprit[], cell: Cell): Pointer[] {
  if (culprits.length === 0) return [];
  const paths = distinct([...reachable([cell], ({ reads }) => reads)].flatMap(({ dataPaths = [] }) => dataPaths));
  const { tree } = cell.instance.run.project.loader;
  const documents = paths
    .filter((path) => /\.(ya?ml|json)$/.test(path))
    .map((path) => ({ path, text: tree.read(path) ?? "" }));
  return culprits.slice(0, MAX_LINES_SHOWN).flatMap(({ values, message }) => {
    const places = values.filter(({ sensitive }) => !sensitive).map((value) => placesOf(value, documents));
    const found = places.find(({ length }) => length > 0) ?? [];
    return found.slice(-MAX_LINES_SHOWN).map((at) => ({ at, message, isCause: true }));
  });
}

/** A decoded value keeps no position, so it is found by what it holds. */
function placesOf(value: Value, documents: readonly { path: string; text: string }[]): Range[] {
  const { origin } = value;
  if (origin && ["literal", "number", "object", "tuple"].includes(origin.kind)) {
    if (origin.range.path !== "" && !isConfigFile(origin.range.path)) return [origin.range];
    // A loop may have built the object from the data, but a string that is written in the code is not from there.
    if (origin.kind !== "object") return [];
  }
  return documents.flatMap(({ path, text }) =>
    (text.length > MAX_FILE_LENGTH ? [] : entriesIn(text))
      .filter(({ node }) => spells(node, value))
      .map(({ start, end }) => ({ path, start, end })),
  );
}

/** Every scalar and mapping in a document. A mapping under a key starts at that key. */
const entriesIn = memoizedByText((text: string) => {
  const { isNode, isPair, isScalar, parseDocument, visit } = yaml();
  const entries: { node: Node; start: number; end: number }[] = [];
  visit(parseDocument(text, { schema: "failsafe", uniqueKeys: false }), {
    Node(role, node, path) {
      const pair = role === "value" && !isScalar(node) ? path.at(-1) : undefined;
      const first = isPair(pair) && isNode(pair.key) ? pair.key : node;
      const [start = 0, end = 0] = [first.range?.[0], node.range?.[1]];
      entries.push({ node, start, end: start + text.slice(start, end).trimEnd().length });
    },
  });
  return entries;
});

function spells(node: Node, value: Value): boolean {
  const { isMap, isScalar } = yaml();
  if (value.kind !== "mapping") return isScalar(node) && node.value === keyTextOf(value);
  if (!isMap(node) || node.items.length !== value.entries.size) return false;
  return [...value.entries].every(([name, member]) => holds(node, name, member));
}

/** Only strings are compared, since YAML has many spellings for other scalars. */
function holds(map: YAMLMap, name: string, member: Value): boolean {
  return member.kind === "string" ? map.get(name) === member.value : map.has(name);
}
