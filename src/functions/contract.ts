import type { Prose } from "../base/prose";
import type { Range } from "../base/range";
import type { Value } from "../values/value";

/** A call that Terraform certainly rejects, whatever its opaque arguments hold. */
export interface CallFailure {
  readonly kind: "failure";
  /** A clause with no capital and no full stop, such as "it takes lists or sets, and this is a map". */
  readonly reason: Prose;
  /** The position of the argument at fault, if one is. */
  readonly argument?: number;
  /** What fails is a loop in a template that it renders. */
  readonly inLoop?: true;
  /** It reads a file that the change takes away. */
  readonly fileRemoved?: true;
  /** Terraform would go on, but the result is too large for us to build. */
  readonly limit?: true;
}

/** What a function may ask of the place where it is called. Paths are as the user's code gives them. */
export interface CallContext {
  readonly range: Range;
  /** Undefined when the file is not in the repository, which does not prove that it is missing at plan. */
  readFile(path: string): Buffer | undefined;
  /** The change takes the file away, which does prove it. */
  isRemoved?(path: string): boolean;
  /** The repository has nothing at the path, and no sign that a pipeline puts something there. */
  presumesAbsent?(path: string): boolean;
  /** Every file at any depth under the directory, relative to it. Undefined as above. */
  listFiles(directory: string): readonly string[] | undefined;
  renderTemplate(text: string, variables: ReadonlyMap<string, Value>): Value;
}
