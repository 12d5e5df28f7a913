import { posix } from "node:path";
import { dottedName } from "../../hcl/queries";
import { unwrap } from "../../hcl/walk";
import type { RemoteCall } from "../../remote";
import type { Setting } from "./config-file";
import { locate } from "./files";
import { textOf } from "./reading";

export type Source =
  /** `isInferred`: an opaque value chooses among several sources, and this is the local one. */
  | { readonly kind: "local"; readonly directory: string; readonly isInferred: boolean }
  /** Its address may hold credentials. */
  | { readonly kind: "remote"; readonly call: RemoteCall }
  | { readonly kind: "outside" }
  | { readonly kind: "opaque"; readonly because?: string };

const MAX_ALTERNATIVES = 16;

/** The `source` of a unit, or of a stack's block. A relative path starts at `directory`. */
export function sourceOf(setting: Setting, directory: string): Source {
  const value = setting.file.evaluate(setting.expr);
  if (value.kind === "string") return sourceAt(value.value, setting, directory, false);
  const local = alternativesOf(setting)
    .map((text) => sourceAt(text, setting, directory, true))
    .find((source) => source.kind === "local" && setting.file.reading.files.hasDirectory(source.directory));
  return local ?? { kind: "opaque", because: value.kind === "opaque" ? value.because : undefined };
}

/** Unlike Terraform, Terragrunt takes `modules/app` for a path. */
const REMOTE = /^([\w+-]+::|[\w+-]+:\/\/|[\w.-]+@[\w.-]+:|[\w-]+(\.[\w-]+)+\/)/;

function sourceAt(address: string, { file }: Setting, from: string, isInferred: boolean): Source {
  const path = address.replace(/^file:(:|\/\/)/, "");
  if (REMOTE.test(path)) return { kind: "remote", call: file.reading.files.callFor(address, from) };
  const directory = locate(from, posix.normalize(path.replace(/\?.*/s, "")));
  return directory === undefined ? { kind: "outside" } : { kind: "local", directory, isInferred };
}

/** The texts that an opaque one may be: `get_env("CI") == "" ? "../app" : "git::..."` may be either. */
function alternativesOf({ file, expr: written }: Setting, depth = 0): string[] {
  const expr = unwrap(written);
  const text = textOf(file.evaluate(expr));
  if (text !== undefined) return [text];
  if (depth > MAX_ALTERNATIVES) return [];
  const within = (inner: Setting["expr"] | undefined, where = file): string[] =>
    inner ? alternativesOf({ file: where, expr: inner }, depth + 1).slice(0, MAX_ALTERNATIVES) : [];

  if (expr.kind === "conditional") {
    const condition = file.evaluate(expr.condition);
    if (condition.kind === "bool") return within(condition.value ? expr.whenTrue : expr.whenFalse);
    return [...within(expr.whenTrue), ...within(expr.whenFalse)];
  }
  if (expr.kind === "call") return expr.name === "get_env" ? within(expr.args[1]) : [];
  if (expr.kind === "template") {
    const joined = (starts: string[], ends: string[]): string[] =>
      starts.flatMap((start) => ends.map((end) => start + end)).slice(0, MAX_ALTERNATIVES);
    return expr.parts.map((part) => within(part)).reduce(joined, [""]);
  }
  const [, label, name = ""] =
    /^(?:local|include\.(?:([\w-]+)\.)?locals)\.([\w-]+)$/.exec(dottedName(expr) ?? "") ?? [];
  const isOwn = dottedName(expr)?.startsWith("local.");
  const owner = isOwn ? file : file.includes().find((include) => include.label === (label ?? ""))?.file;
  return owner ? within(owner.localNamed(name), owner) : [];
}
