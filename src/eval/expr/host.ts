import type { Range } from "../../base/range";
import type { CallFailure } from "../../functions/contract";
import type { Call, Expression, GetAttribute, Index, Variable } from "../../hcl/ast";
import type { Value } from "../../values/value";
import type { Budget } from "./budget";
import type { Element, Fault } from "./records";
import type { Attempt, Scope } from "./scope";
import { type Answer, type Question, type Trace } from "./trace";

/** What an expression needs from the place where it is written: a cell of a module, or a file of another tool. */
export interface Host {
  readonly budget: Budget;
  /**
   * Whether to check code that no value reaches, such as the body of a loop over an empty list. Test it last, since a
   * local that has asked is not reused in the other pass.
   */
  readonly checksDeadCode: boolean;
  /** What `once` has evaluated. */
  invariants?: Map<Expression, Attempt>;
  readonly failed: boolean;
  /** Set while an expression is evaluated for reuse. The host adds to it each reference and impure call. */
  trace?: Trace;
  /** Answers a question of an earlier trace. One that fails records no fault, since evaluating will. */
  askAgain?(question: Question, scope: Scope): Answer;
  /** A bare name that no loop defines. */
  resolveName(expr: Variable, scope: Scope): Value;
  /** The value of a whole reference such as `var.x`. Undefined for an ordinary step into another value. */
  resolveReference(expr: GetAttribute | Index, scope: Scope): Value | undefined;
  /** True when the attribute after this expression is checked against a schema, before anything is evaluated. */
  hasSchema(expr: Expression, scope: Scope): boolean;
  /** True when the expression names a module call with `count`, which is a list whatever the values are. */
  isCountedCall?(expr: Expression, scope: Scope): boolean;
  call(call: Call, args: readonly Value[], scope: Scope): Value | CallFailure;
  textOf(range: Range): string;
  /** Takes a fault that neither `try` nor an untaken branch hides. */
  reject(fault: Fault): void;
  /** Takes the entries of an object that is unknown because one of its keys is. */
  noteUnkeyed?(expr: Expression, elements: readonly Element[]): void;
}
