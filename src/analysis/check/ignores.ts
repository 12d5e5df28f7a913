import { memoized } from "../../base/memoized";
import { contains, placeOf, type Range } from "../../base/range";
import type { Body } from "../../hcl/ast";
import { attributesIn } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import type { Loader } from "../../project/loader";
import type { TargetDiagnostic } from "./diagnostics";

/** `# tfloop-ignore: rule-a, rule-b -- the reason`. */
export interface Ignore {
  readonly range: Range;
  readonly rules: readonly string[];
  readonly reason?: string;
  /** Its own line when it follows code, and otherwise the first line of code below it. */
  readonly target: number;
  /** What tells it from other ignore comments when lines move. */
  readonly identity: string;
}

const COMMENT = /(?:#|\/\/)[ \t]*tfloop-ignore:[ \t]*([a-z-]+(?:[ \t]*,[ \t]*[a-z-]+)*)(?:[ \t]+--[ \t]*([^\r\n]*))?/g;

/** The ignore comments of one revision. */
export class Ignores {
  constructor(private readonly loader: Loader) {}

  readonly in = memoized((path: string): Ignore[] => {
    const text = this.loader.tree.read(path) ?? "";
    const parsed = text.includes("tfloop-ignore") && !path.endsWith(".json") ? this.loader.parse(path) : undefined;
    if (parsed?.kind !== "body") return [];
    const lines = text.split("\n");
    const strings = stringsIn(parsed);
    return [...text.matchAll(COMMENT)].flatMap((match) => {
      const range = { path, start: match.index, end: match.index + match[0].length };
      if (strings.some((string) => string.start <= range.start && range.start < string.end)) return [];
      const { line } = placeOf(range, text);
      const target = lines.findIndex((code, index) => index >= line - 1 && !/^\s*(#|\/\/)/.test(code)) + 1;
      const rules = match[1]?.split(",").map((rule) => rule.trim()) ?? [];
      return [
        {
          range,
          rules,
          reason: match[2]?.trim() || undefined,
          target,
          identity: `${rules.join()} ${lines[target - 1]?.replace(/\s+/g, "") ?? ""}`,
        },
      ];
    });
  });

  /** True when a comment names its rule on its line, on an argument or block around it, or on a call that leads to it. */
  covers({ rule, at, cell }: TargetDiagnostic): boolean {
    const calls = cell.instance.callers.map(({ block }) => block.declaration.block.labelsRange);
    return [at, ...calls].some((range) => {
      const ignores = this.in(range.path).filter(({ rules }) => rules.includes(rule.id));
      const parsed = ignores.length > 0 ? this.loader.parse(range.path) : undefined;
      if (parsed?.kind !== "body") return false;
      const text = this.loader.tree.read(range.path) ?? "";
      const { line, endLine } = placeOf(range, text);
      const starts = enclosing(parsed, range).map((outer) => placeOf(outer, text).line);
      return ignores.some(({ target }) => (line <= target && target <= endLine) || starts.includes(target));
    });
  }
}

function enclosing(body: Body, inner: Range): Range[] {
  const block = body.blocks.find(({ range }) => contains(range, inner));
  if (block) return [block.range, ...enclosing(block.body, inner)];
  return [...body.attributes.values()].map(({ range }) => range).filter((range) => contains(range, inner));
}

function stringsIn(body: Body): Range[] {
  return attributesIn(body)
    .flatMap(({ value }) => descendants(value))
    .filter(({ kind }) => kind === "literal")
    .map(({ range }) => range);
}
