import type { Block, Expression } from "../../hcl/ast";
import { argumentOf, blocksOfType } from "../../hcl/queries";
import type { GivenValue } from "../../project/deployment";
import { opaqueFrom } from "../../values/pending";
import { membersOf, string, type Value } from "../../values/value";
import type { ConfigFile } from "./config-file";
import { givenAsText } from "./inputs";
import { entriesOf, hasUnseenKeys } from "./merge";
import { textOf } from "./reading";

export type Argument =
  /** The path is as the unit gives it. */
  | { readonly kind: "var-file"; readonly path: string; readonly isOptional: boolean }
  | { readonly kind: "values"; readonly values: ReadonlyMap<string, GivenValue> }
  /** It may set any variable. */
  | { readonly kind: "opaque" };

/** What `extra_arguments` blocks give to `terraform plan`, each list with the lowest precedence first. */
export function extraArgumentsOf(unit: ConfigFile): { environment: Argument[]; commandLine: Argument[] } {
  const blocksIn = (file: ConfigFile): Block[] =>
    file.blocks("terraform").flatMap(({ body }) => blocksOfType(body.blocks, "extra_arguments"));
  const [environment, commandLine]: [Argument[], Argument[]] = [[], []];
  for (const { file, block } of unit.labelled(blocksIn).values()) {
    const commands = file.argument(block, "commands");
    const isForPlan = commands && membersOf(commands).some((command) => textOf(command) === "plan");
    if (!isForPlan && commands?.kind !== "opaque") continue;
    const read = (name: string, convert: (value: Value, expr: Expression) => Argument[]): Argument[] => {
      const expr = argumentOf(block, name);
      const value = expr && file.evaluate(expr);
      if (!value) return [];
      const found = hasUnseenKeys(value) ? [OPAQUE_ARGUMENT] : convert(value, expr);
      return isForPlan ? found : found.map(() => OPAQUE_ARGUMENT);
    };
    const varFiles = (isOptional: boolean) => (paths: Value) =>
      membersOf(paths).map((path): Argument => {
        file.reading.noteOpaquePath(path);
        return path.kind === "string" ? { kind: "var-file", path: path.value, isOptional } : OPAQUE_ARGUMENT;
      });
    environment.push(...read("env_vars", variablesIn));
    commandLine.push(
      ...read("arguments", (words, expr) => optionsIn(membersOf(words), expr, file)),
      ...read("required_var_files", varFiles(false)),
      ...read("optional_var_files", varFiles(true)),
    );
  }
  return { environment, commandLine };
}

const OPAQUE_ARGUMENT: Argument = { kind: "opaque" };

const setting = (name: string, value: Value, expr: Expression): Argument => ({
  kind: "values",
  values: new Map([[name, givenAsText(value, value.origin ?? expr)]]),
});

function variablesIn(environment: Value, expr: Expression): Argument[] {
  return [...entriesOf(environment)].flatMap(([name, value]) =>
    name.startsWith("TF_VAR_") ? [setting(name.slice("TF_VAR_".length), value, expr)] : [],
  );
}

/** `-var` and `-var-file`, with their values after `=` or in the next word. */
function optionsIn(words: readonly Value[], expr: Expression, file: ConfigFile): Argument[] {
  return words.flatMap((word, index): Argument[] => {
    const before = textOf(words[index - 1]) ?? "";
    const start = (/^--?var(-file)?$/.test(before) ? `${before}=` : "") + startOf(word);
    if (start === "") return word.kind === "string" ? [] : [OPAQUE_ARGUMENT];
    const [, isFile, rest] = /^--?var(-file)?=(.*)$/s.exec(start) ?? [];
    if (rest === undefined) return [];
    file.reading.noteOpaquePath(word);
    if (isFile) return [word.kind === "string" ? { kind: "var-file", path: rest, isOptional: false } : OPAQUE_ARGUMENT];
    const [, name, text = ""] = /^([^=]+)=(.*)$/s.exec(rest) ?? [];
    if (name === undefined) return [OPAQUE_ARGUMENT];
    return [setting(name, word.kind === "string" ? string(text) : opaqueFrom([word]), word.origin ?? expr)];
  });
}

/** All of a known word, and what an opaque one such as `"-var=token=${get_env("TOKEN")}"` starts with. */
function startOf(word: Value): string {
  if (word.kind === "string") return word.value;
  const first = word.origin?.kind === "template" ? word.origin.parts[0] : undefined;
  return first?.kind === "literal" ? String(first.value) : "";
}
