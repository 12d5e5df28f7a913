import { memoizedWeakly } from "../../base/memoized";
import { prose, type Prose } from "../../base/prose";
import type { Range } from "../../base/range";
import { Budget, evaluateStandalone, LimitExceeded } from "../../eval";
import { memoryTree } from "../../files/overlay-tree";
import type { Body, Expression } from "../../hcl/ast";
import { OPAQUE } from "../../values/type";
import { opaque, type Value } from "../../values/value";
import type { Files } from "./files";

/** Something that keeps us from seeing all of a unit. */
export interface Problem {
  readonly at: Range;
  /** A clause with no capital and no full stop. */
  readonly reason: Prose;
  /** The same without any value, where the reason quotes one. */
  readonly unquoted?: Prose;
  /** Terragrunt rejects it too, whatever we cannot see. */
  readonly isCertain?: boolean;
}

/** A value for an environment variable. */
export interface Assumption {
  readonly name: string;
  readonly value: string;
}

/** One evaluation of a unit or a stack, with every file that it includes or reads. */
export class Reading {
  readonly budget = new Budget();
  readonly problems: Problem[] = [];
  /** What the paths that we could not follow lack, such as `get_env("STAGE")`. */
  readonly lackedByPaths = new Set<string>();
  /** An expression read `values`, and there are none. */
  lacksValues = false;
  /** Where the files that it needs fail to parse. */
  readonly unparsed: Range[] = [];

  constructor(
    readonly files: Files,
    /** The unit's or the stack's. */
    readonly directory: string,
    readonly assumed?: Assumption,
  ) {}

  bodyOf(path: string): Body | undefined {
    const parsed = this.files.parse(path);
    if (parsed?.kind === "failure") this.unparsed.push(parsed.range);
    return parsed?.kind === "body" ? parsed : undefined;
  }

  noteOpaquePath(path: Value): void {
    if (path.kind === "opaque" && path.because) this.lackedByPaths.add(path.because);
  }

  /** Opaque if it meets a limit. */
  withinLimits(at: Range, evaluate: () => Value): Value {
    try {
      return evaluate();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const reason = error instanceof LimitExceeded ? error.reason : prose`its values are nested too deeply`;
      this.problems.push({ at, reason });
      return opaque(OPAQUE, "a value past a limit");
    }
  }
}

export const textOf = (value: Value | undefined): string | undefined =>
  value?.kind === "string" ? value.value : undefined;

export const isTrue = (value: Value | undefined): boolean => value?.kind === "bool" && value.value;

const NO_FILES = memoryTree({});

/** The value of an expression that reads nothing, as in a var file. Opaque for any other. */
export const constantOf = memoizedWeakly((expr: Expression): Value => {
  const surroundings = { tree: NO_FILES, directory: ".", budget: new Budget(), resolve: () => undefined };
  const { value, faults } = evaluateStandalone(expr, surroundings);
  return faults.length > 0 ? opaque() : value;
});
