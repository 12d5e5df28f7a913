import type { Run } from "../eval/run";
import { isSensitive } from "../eval/variables";
import type { Expression } from "../hcl/ast";
import { childrenOf, descendants } from "../hcl/walk";
import type { Fix } from "../model/fix";
import { touches, type Range } from "../model/range";
import { attributesOf } from "../rules/support/syntax";
import { membersOf, type Value } from "../values/value";
import { assignmentsIn } from "../workspace/environments";
import { argumentOf, type Module } from "../workspace/module";
import type { Workspace } from "../workspace/workspace";
import { memoizedWeakly } from "../model/memoized";

/** What may be a call of `sensitive()`, even with a comment before its bracket. */
const MARKING = /sensitive\s*[(#/]/;

/** The places where sensitive values are written out, which no code frame or diff may show. */
export class Secrets {
  private readonly byPath = new Map<string, Set<Range>>();
  private readonly searched = new Set<Module>();

  /** Notes what a run's sensitive variables are given: in var files, defaults and arguments, and by way of locals. */
  add(run: Run): void {
    const { workspace } = run.layout;
    for (const instance of run.modules) {
      const { module, caller } = instance;
      this.addMarked(module, workspace);
      for (const [name, variable] of sensitiveVariablesOf(module)) {
        const given = caller ? argumentOf(caller.block.declaration.block, name) : undefined;
        const assigned = caller ? [] : varFileValues(name, run, workspace);
        [given, argumentOf(variable, "default"), ...assigned].forEach((expr) => expr && this.addLiterals(expr));
        const value = instance.cells.get(`var.${name}`)?.value;
        if (value) this.addOrigins(value);
      }
    }
  }

  /** The text with every secret blanked out. Offsets and lines stay as they are. */
  mask(path: string, text: string): string {
    return [...(this.byPath.get(path) ?? [])].reduce(
      (masked, { start, end }) =>
        masked.slice(0, start) + masked.slice(start, end).replace(/[^\r\n"]/g, "*") + masked.slice(end),
      text,
    );
  }

  /** A fix that rewrites a secret's line cannot be shown, and a suggestion around one would commit the mask. */
  screen(fix: Fix | undefined, finding: Range, textOf: (path: string) => string): Fix | undefined {
    const edits = [...(fix?.edits ?? []), ...(fix?.alternativeEdits ?? [])];
    const holdsSecret = (range: Range): boolean =>
      [...(this.byPath.get(range.path) ?? [])].some((secret) => touches(secret, range));
    if (!fix || edits.some(holdsSecret)) return undefined;
    const spans = edits.map(({ path }) => {
      const ranges = [...edits, finding].filter((range) => range.path === path);
      return withNeighbouringLines(
        { path, start: Math.min(...ranges.map(({ start }) => start)), end: Math.max(...ranges.map(({ end }) => end)) },
        textOf(path),
      );
    });
    return spans.some(holdsSecret) ? { ...fix, diffOnly: true } : fix;
  }

  /** The arguments of `sensitive()`. */
  private addMarked(module: Module, { tree }: Workspace): void {
    if (this.searched.has(module)) return;
    this.searched.add(module);
    // JSON can spell the name with escapes.
    const mayCall = (path: string): boolean => path.endsWith(".json") || MARKING.test(tree.read(path) ?? "");
    if (!module.files.some(mayCall)) return;
    for (const { value } of attributesOf(module)) {
      for (const node of descendants(value))
        if (node.kind === "call" && /^(core::)?sensitive$/.test(node.name))
          node.args.forEach((arg) => this.addLiterals(arg));
    }
  }

  private addLiterals(expr: Expression): void {
    if (expr.kind === "number" || (expr.kind === "literal" && typeof expr.value === "string")) {
      this.byPath.set(expr.range.path, (this.byPath.get(expr.range.path) ?? new Set()).add(expr.range));
    }
    // The key in `x["a"]` names a secret, and is not one.
    (expr.kind === "index" ? [expr.collection] : childrenOf(expr)).forEach((child) => this.addLiterals(child));
  }

  private addOrigins(value: Value): void {
    if (value.origin?.kind === "literal" || value.origin?.kind === "number") this.addLiterals(value.origin);
    membersOf(value).forEach((member) => this.addOrigins(member));
  }
}

function varFileValues(name: string, { environment }: Run, workspace: Workspace): (Expression | undefined)[] {
  return environment?.varFiles.map((path) => assignmentsIn(workspace, path).get(name)?.value) ?? [];
}

const sensitiveVariablesOf = memoizedWeakly(({ variables }: Module) =>
  [...variables].filter(([, variable]) => isSensitive(variable)),
);

function withNeighbouringLines({ path, start, end }: Range, text: string): Range {
  const lineStart = (offset: number): number => text.lastIndexOf("\n", Math.max(0, offset - 1));
  const lineEnd = (offset: number): number => (text.includes("\n", offset) ? text.indexOf("\n", offset) : text.length);
  return { path, start: lineStart(lineStart(start)), end: lineEnd(lineEnd(end) + 1) };
}
