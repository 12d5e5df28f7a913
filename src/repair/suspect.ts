import type { Group } from "../base/collections";
import type { Prose } from "../base/prose";
import type { Evaluation, Fault, ModuleInstance, Scope } from "../eval";
import type { Expression, Index } from "../hcl/ast";
import type { Declaration, Module } from "../project/module";
import type { Edit } from "../report/fix";
import type { Type } from "../values/type";
import type { Value } from "../values/value";
import type { Put } from "./printer";
import type { Proposal } from "./proposal";

/** What failed, in terms that do not depend on the kind of fault. */
export interface Failure {
  readonly fault: Fault;
  /** The same expression, wherever it fails. */
  readonly faults: Group<Fault>;
  readonly scope: Scope;
  readonly evaluation: Evaluation;
  /** The value that does not suit its use. */
  readonly actual: Value;
  /** The attribute that the use reads from it. */
  readonly wanted?: string;
  /** The `collection[key]` that finds nothing, and the value of its key. */
  readonly lookup?: Index;
  readonly key?: Value;
  /** The type that the use takes. */
  readonly expected?: Type;
  /** The function that rejects it. */
  readonly callee?: string;
  /** The loop that cannot take it as its collection: `for_each`, `count`, `for`, `dynamic` or `splat`. */
  readonly refusedBy?: string;
}

/** An expression that the failing value comes from. */
export interface Site {
  readonly expr: Expression;
  readonly instance: ModuleInstance;
  /** The resource or module call that it stands in. */
  readonly declaration?: Declaration;
  /** The steps from its value to the failing one: an attribute's name, or undefined for any member. */
  readonly path: readonly (string | undefined)[];
  /** Its value, where the evaluation has kept that. */
  readonly value?: Value;
  /** The loop that it is the collection of. */
  readonly loop?: "for" | "for_each" | "dynamic";
  /** The nearest value on the way that other code reads too. */
  readonly shared?: string;
  /** It is the collection of a loop, or lies behind one, and that loop reads its element only under a condition. */
  readonly isReadConditionally?: boolean;
}

/** A site, with all that an edit needs to tell whether it applies there. */
export interface Suspect extends Failure, Site {
  readonly module: Module;
  readonly parent?: Expression;
  readonly put: Put;
  readonly text: (expr: Expression) => string;
}

/** What an edit makes of a site. It may say that it is a guess here, or give a closer title. */
export interface Rewrite extends Partial<Omit<Proposal, "id" | "cause">> {
  readonly edits: readonly Edit[];
  /** What is wrong with the site, as a clause that follows its name. The finding then moves there. */
  readonly flaw?: Prose;
}

export type Found = Rewrite | Edit[] | false | undefined;
type Find = (suspect: Suspect) => Found;

export function rewriteIn(found: Found): Rewrite | undefined {
  const rewrite = Array.isArray(found) ? { edits: found } : found;
  return rewrite && rewrite.edits.length > 0 ? rewrite : undefined;
}

/** An edit in the catalogue. It only has to be plausible where it applies, since verification has the last word. */
export interface Repair extends Pick<Proposal, "kind" | "title"> {
  readonly id: string;
  readonly find: Find;
}

export const mechanical = (id: string, title: Prose, find: Find): Repair => ({ id, kind: "mechanical", title, find });
export const guess = (id: string, title: Prose, find: Find): Repair => ({ id, kind: "guess", title, find });
export const guessUnless = (isCertain: boolean): Proposal["kind"] => (isCertain ? "mechanical" : "guess");
