import * as z from "zod/mini";
import { prose, type Prose } from "../base/prose";
import type { KeyedProblem } from "./config";

const LEVELS = ["error", "warning", "notice", "off"] as const;

const text = z.string().check(z.minLength(1));
const texts = z.nullish(z.array(text));

function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  return schema.check(z.describe(description));
}

const ROOT = z.strictObject({
  path: described(text, "The root module's directory, relative to this file. It may hold *, ** and {name}."),
  "var-files": described(
    texts,
    "Relative to the root. They stack in order, as with -var-file. Each value of a {name} is one deployment, and {root} is the root's name.",
  ),
  workspace: described(z.optional(text), "The value of terraform.workspace. It may use a {name} from the paths."),
});

export type WrittenRoot = z.infer<typeof ROOT>;

/** A key whose entries are all commented out is null, and so is an empty file. */
export type WrittenConfig = {
  readonly rules?: Readonly<Record<string, (typeof LEVELS)[number] | undefined>> | null;
  readonly exclude?: readonly string[] | null;
  readonly roots?: readonly WrittenRoot[] | null;
  readonly "provider-schemas"?: string | null;
  readonly download?: { readonly allow?: readonly string[] | null } | null;
} | null;

/** The shape of `.tfloop.yml`. tfloop.schema.json is generated from it. */
export function configSchema(ruleIds: readonly string[]): z.ZodMiniType<WrittenConfig> {
  const level = z.optional(z.enum(LEVELS).check(z.meta({ id: "level" })));
  const rules = mapOf("rule", Object.fromEntries(ruleIds.map((id) => [id, level])));
  const allow = described(
    texts,
    "Hosts, or hosts with the start of a path, from which a change may download new modules.",
  );
  const config = mapOf("key", {
    version: described(z.optional(z.literal(1)), "The version of this format."),
    rules: described(z.nullish(rules), "The severity of a rule's findings, or off."),
    exclude: described(texts, "Globs of files and directories to leave out, relative to this file."),
    roots: described(
      z.nullish(z.array(mapOf("key", ROOT.shape))),
      "Each entry is one deployment, or a pattern for several.",
    ),
    "provider-schemas": described(
      z.nullish(text),
      "A file with the output of `terraform providers schema -json`, relative to this file.",
    ),
    download: described(z.nullish(mapOf("key", { allow })), "Where remote modules may come from."),
  });
  return z.nullable(config).check(z.meta({ title: "tfloop configuration" }));
}

/** A map with fixed keys. Its message for any other key is printed after that key. */
function mapOf<Shape extends z.core.$ZodLooseShape>(
  noun: string,
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  const unknownName = `is not a ${noun} that can be set here. The ${noun}s are: ${Object.keys(shape).join(", ")}.`;
  return z.strictObject(shape, { error: ({ code }) => (code === "unrecognized_keys" ? unknownName : undefined) });
}

const KINDS: Readonly<Record<string, string>> = { object: "a map", array: "a list", string: "a string" };

/** Words what zod found. The data must have been parsed with `reportInput`. */
export function shapeProblems(issue: z.core.$ZodIssue): KeyedProblem[] {
  if (issue.code !== "unrecognized_keys") return [{ at: issue.path, cause: causeOf(issue) }];
  return issue.keys.map((key) => ({ at: [...issue.path, key], cause: prose`${key} ${[issue.message]}` }));
}

function causeOf(issue: z.core.$ZodIssue): Prose {
  const subject = subjectAt(issue.path);
  if (issue.code === "invalid_value") {
    if (issue.path[0] === "version") {
      return prose`This release of tfloop reads only ${"version: 1"}${issue.input === "1" ? [", with no quotes"] : []}.`;
    }
    return prose`${subject} must be one of: ${[issue.values.join(", ")]}.`;
  }
  if (issue.code !== "invalid_type") return prose`${subject} is empty.`;
  if (issue.input === undefined) return prose`${subject} is missing.`;
  const wantsQuotes = issue.expected === "string" && typeof issue.input !== "object";
  return prose`${subject} must be ${[KINDS[issue.expected] ?? issue.expected]}.${wantsQuotes ? [" Put it in quotes."] : []}`;
}

function subjectAt(path: readonly PropertyKey[]): Prose {
  const key = path.findLast((step) => typeof step === "string");
  if (key === undefined) return prose`The file`;
  return key === path.at(-1) ? prose`${key}` : prose`An entry of ${key}`;
}
