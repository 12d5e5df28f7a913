import { reachable } from "../../base/collections";
import { memoized } from "../../base/memoized";
import type { Range } from "../../base/range";
import { calledModule, type Run } from "../../eval";
import type { Expression } from "../../hcl/ast";
import { isTerragruntSyntax } from "../../hcl/parser/syntax";
import { argumentOf } from "../../hcl/queries";
import { childrenOf } from "../../hcl/walk";
import { expressionsGiven, varFilesOf } from "../../project/deployment";
import type { Loader } from "../../project/loader";
import type { Module } from "../../project/module";
import { withoutCredentials } from "../../report/credentials";
import { membersOf, type Value } from "../../values/value";
import { declaredSecrets, markingsIn } from "./declared";
import type { Flow } from "./flow";
import { terragruntExpressionsBehind } from "./terragrunt";

const WRITTEN_OUT: ReadonlySet<Expression["kind"]> = new Set(["literal", "number", "template"]);
const MODULE_SOURCE = /\bsource"?\s*[=:].*/g;
/** In a file that does not parse, we cannot tell what these apply to, nor what the called module keeps secret. */
const MAY_HOLD_SECRETS = /\b(?:sensitive|ephemeral)\b|\bmodule\s*"/;

/** The places where secrets are written out, which no code frame or diff may show. Add every run before asking. */
export class SecretSources {
  private readonly ranges = new Map<string, Set<Range>>();
  private readonly withheld = new Set<string>();
  private readonly walked = new WeakSet<Expression | Value>();

  constructor(private readonly loader: Loader) {}

  /** Notes what a run's secret variables are given: in var files, defaults and arguments, and by way of locals. */
  add(run: Run, { declared, carried, literals, files }: Flow): void {
    const { loader } = this;
    const varFiles = varFilesOf(run.deployment);
    for (const path of files) this.withheld.add(path);
    for (const { value } of declared) if (value) this.addOrigins(value);
    for (const value of carried) this.addOrigins(value);
    for (const literal of literals) this.addLiterals(literal);
    for (const module of new Set(run.modules.map((instance) => instance.module))) {
      for (const { args } of markingsIn(module, loader)) args.forEach((arg) => this.addLiterals(arg));
      this.addGiven(module, (name) => {
        const variable = module.variables.get(name);
        return [variable && argumentOf(variable, "default")];
      });
    }
    this.addGiven(run.root.module, (name) => expressionsGiven(loader, run.deployment, name));
    if (run.deployment?.files.length) {
      const inputs = declaredSecrets(run.root.module).variables.flatMap(({ name }) =>
        expressionsGiven(loader, run.deployment, name),
      );
      const values = reachable([...declared.flatMap(({ value }) => value ?? []), ...carried], membersOf);
      const origins = [...values].flatMap(({ origin }) => origin ?? []);
      for (const expr of terragruntExpressionsBehind([...inputs, ...origins], run.deployment, loader))
        this.addLiterals(expr);
    }
    for (const call of run.blocks) {
      const called = call.declaration.mode === "module" ? calledModule(call) : undefined;
      if (called) this.addGiven(called, (name) => [argumentOf(call.declaration.block, name)]);
    }
    const unreadable = varFiles.filter((path) => this.isUnreadable(path));
    const mayHoldSecrets = (path: string): boolean => MAY_HOLD_SECRETS.test(loader.tree.read(path) ?? "");
    if (unreadable.length > 0 && loader.configFiles(run.root.module.directory).some(mayHoldSecrets))
      for (const path of unreadable) this.withheld.add(loader.realPath(path));
  }

  /** No line of such a file is shown. */
  readonly isWithheld = memoized(
    (path: string): boolean =>
      this.withheld.has(path) ||
      // Only its module tells which of a unit's inputs are secret.
      (isTerragruntSyntax(path) && this.isUnreadable(path)) ||
      (/\.(tf|tofu)(\.json)?$/.test(path) && this.isUnreadable(path) && MAY_HOLD_SECRETS.test(this.textOf(path))),
  );

  /** The text with every secret blanked out. Offsets and lines stay as they are. */
  readonly masked = memoized((path: string): string => {
    const text = this.textOf(path).replace(MODULE_SOURCE, withoutCredentials);
    const ranges = this.isWithheld(path) ? [{ start: 0, end: text.length }] : [...(this.ranges.get(path) ?? [])];
    let [masked, done] = ["", 0];
    for (const { start, end } of ranges.sort((a, b) => a.start - b.start)) {
      if (end <= done) continue;
      const from = Math.max(start, done);
      masked += text.slice(done, from) + text.slice(from, end).replace(/[^\r\n"\uFEFF]/g, "*");
      done = end;
    }
    return masked + text.slice(done);
  });

  /** True if a secret lies in the range or right beside it. */
  touch({ path, start, end }: Range): boolean {
    const around = (text: string): string => text.slice(Math.max(0, start - 2), end + 2);
    return this.isWithheld(path) || around(this.masked(path)) !== around(this.textOf(path));
  }

  textOf(path: string): string {
    return this.loader.tree.read(path) ?? "";
  }

  private isUnreadable(path: string): boolean {
    return this.loader.parse(this.loader.realPath(path))?.kind === "failure";
  }

  private addGiven(module: Module, given: (variable: string) => (Expression | undefined)[]): void {
    for (const { name } of declaredSecrets(module).variables)
      for (const expr of given(name)) if (expr) this.addLiterals(expr);
  }

  private addLiterals(expr: Expression): void {
    if (this.walked.has(expr)) return;
    this.walked.add(expr);
    if (expr.kind === "number" || (expr.kind === "literal" && typeof expr.value === "string"))
      this.ranges.set(expr.range.path, (this.ranges.get(expr.range.path) ?? new Set()).add(expr.range));
    // The key in `x["a"]` names a secret, and is not one.
    (expr.kind === "index" ? [expr.collection] : childrenOf(expr)).forEach((child) => this.addLiterals(child));
  }

  private addOrigins(value: Value): void {
    if (this.walked.has(value)) return;
    this.walked.add(value);
    if (value.origin && WRITTEN_OUT.has(value.origin.kind)) this.addLiterals(value.origin);
    membersOf(value).forEach((member) => this.addOrigins(member));
  }
}
