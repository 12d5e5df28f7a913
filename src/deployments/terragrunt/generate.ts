import { posix } from "node:path";
import { memoizedWeakly } from "../../base/memoized";
import type { Body, Expression } from "../../hcl/ast";
import { parseConfig } from "../../hcl/parser/parse";
import { syntaxNamedBy } from "../../hcl/parser/syntax";
import { argumentOf } from "../../hcl/queries";
import type { Value } from "../../values/value";
import type { ConfigFile } from "./config-file";
import { entriesOf } from "./merge";
import { isTrue, textOf } from "./reading";

/** A file that Terragrunt writes beside the module's own. */
export interface Generated {
  readonly name: string;
  /** It takes the place of a file of that name. */
  readonly overwrites: boolean;
  /** Undefined where no file of the repository spells it out, so that a finding in it would have no line. */
  readonly text?: { readonly path: string; readonly body: Body };
}

export function generatedBy(unit: ConfigFile): Generated[] {
  const fromBlocks = [...unit.labelled((file) => file.blocks("generate"))].map(([label, { file, block }]) => {
    const settings = new Map([...block.body.attributes].map(([name, { value }]) => [name, file.evaluate(value)]));
    return [label, { settings, written: argumentOf(block, "contents") }] as const;
  });
  // `generate = { provider = { ... } }` says the same.
  const fromAttributes = unit.layers.flatMap((file) => {
    const attribute = file.body.attributes.get("generate");
    return [...entriesOf(attribute && file.evaluate(attribute.value))].map(
      ([label, settings]) => [label, { settings: entriesOf(settings), written: undefined }] as const,
    );
  });
  return [...new Map<string, Declared>([...fromAttributes, ...fromBlocks]).values()].flatMap(
    ({ settings, written }) => {
      const [path, disable] = [textOf(settings.get("path")), settings.get("disable")];
      if (path === undefined || isTrue(disable)) return [];
      const name = posix.normalize(path);
      const contents = disable?.kind === "opaque" ? undefined : settings.get("contents");
      const text = contents && spelledOut(contents, contents.origin ?? written, name, unit);
      return name.includes("/") ? [] : [{ name, overwrites: textOf(settings.get("if_exists")) === "overwrite", text }];
    },
  );
}

interface Declared {
  readonly settings: ReadonlyMap<string, Value>;
  readonly written: Expression | undefined;
}

/** A file that is copied, as by `file("variables.tf")`, or a heredoc that needs no interpolation. */
function spelledOut(
  contents: Value,
  origin: Expression | undefined,
  name: string,
  { reading }: ConfigFile,
): Generated["text"] {
  const { files } = reading;
  const text = textOf(contents);
  if (text === undefined) return undefined;
  const copied = files.pathWithText(text);
  const parsed =
    copied !== undefined
      ? files.parse(copied, syntaxNamedBy(name))
      : origin?.kind === "literal" && !name.endsWith(".json")
        ? heredocIn(origin)(files.read(origin.range.path) ?? "")
        : undefined;
  const path = copied ?? origin?.range.path;
  return parsed?.kind === "body" && path !== undefined ? { path, body: parsed } : undefined;
}

/** It is parsed where it stands, with all before it blanked out, so that its ranges are those of the Terragrunt file. */
const heredocIn = memoizedWeakly(({ range: { path, start, end } }: Expression) => {
  let parsed: ReturnType<typeof parseConfig> | undefined;
  return (file: string) => {
    const [from, to] = [file.indexOf("\n", start) + 1, file.lastIndexOf("\n", end - 1) + 1];
    const text = file.slice(from, to);
    // An escape makes the text differ from what is written.
    if (!file.startsWith("<<", start) || /\$\$\{|%%\{/.test(text)) return undefined;
    return (parsed ??= parseConfig(path, " ".repeat(from) + text));
  };
});
