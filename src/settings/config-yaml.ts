import type { Document } from "yaml";
import { yaml } from "../base/libraries";
import { prose, type Prose } from "../base/prose";
import type { ConfigProblem } from "./config";

export interface ConfigYaml {
  readonly data: unknown;
  /** The line of the key or item at this path, or of the nearest one around it. */
  lineAt(path: readonly PropertyKey[]): number;
}

export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Anything but a mapping has none. */
export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

export function parseYaml(text: string): ConfigYaml | ConfigProblem {
  // UTF-16, which Windows PowerShell writes, would be read as one long string.
  if (text.includes("\0")) return { line: 1, cause: prose`The file is not UTF-8 text. Save it as UTF-8.` };
  const { LineCounter, parseDocument } = yaml();
  const lineCounter = new LineCounter();
  // Naming the schema keeps `off` a string even under a `%YAML 1.1` directive.
  const options = { lineCounter, schema: "core", uniqueKeys: false, prettyErrors: false, logLevel: "error" } as const;
  // YAML counts a lone carriage return as a line break, and the library does not.
  const source = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const document = parseDocument(source, { ...options, merge: true });
  const lineOf = (offset: number): number => lineCounter.linePos(offset).line;

  const fault = firstFault(document);
  if (fault) {
    const line = lineOf(fault.offset);
    // A no-break space joins its line to the next, so the fault can show further down.
    const pasted = source.split("\n", line).findLastIndex((each) => /^[^#]*\u00A0/.test(each)) + 1;
    if (pasted === 0) return { line, cause: fault.cause };
    const where = pasted === line ? prose`The line` : prose`Line ${pasted}`;
    return { line, cause: prose`${fault.cause} ${where} holds a no-break space.` };
  }
  try {
    return { data: document.toJS(), lineAt: (path) => lineOf(offsetAt(document.contents, path) ?? 0) };
  } catch (error) {
    // Aliases that multiply past the library's limit.
    return { line: 1, cause: notYaml((error as Error).message) };
  }
}

interface Fault {
  readonly offset: number;
  readonly cause: Prose;
}

/** Later errors mostly follow from the first. */
function firstFault(document: Document): Fault | undefined {
  const faults = [...document.errors, ...document.warnings].map(({ code, pos, message }): Fault => ({
    offset: pos[0],
    cause: code === "MULTIPLE_DOCS" ? prose`A second YAML document starts here. Keep to one.` : notYaml(message),
  }));
  yaml().visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return;
      const cause = prose`YAML reads ${`*${alias.source}`} as an alias. If it is a pattern, put it in quotes.`;
      faults.push({ offset: offsetOf(alias) ?? 0, cause });
    },
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const key of items.map((pair) => pair.key).filter(yaml().isScalar)) {
        const name = String(key.value);
        if (seen.has(name) && name !== "<<")
          faults.push({ offset: offsetOf(key) ?? 0, cause: prose`${name} is written twice.` });
        seen.add(name);
      }
    },
  });
  return faults[0];
}

/** The library's words can quote the file. */
function notYaml(message: string): Prose {
  return prose`This is not valid YAML: ${message}.`;
}

function offsetAt(node: unknown, [step, ...rest]: readonly PropertyKey[]): number | undefined {
  const { isMap, isScalar, isSeq } = yaml();
  if (isSeq(node) && typeof step === "number") return offsetAt(node.items[step], rest) ?? offsetOf(node.items[step]);
  const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
  return pair && (offsetAt(pair.value, rest) ?? offsetOf(pair.key));
}

function offsetOf(node: unknown): number | undefined {
  return yaml().isNode(node) ? node.range?.[0] : undefined;
}
