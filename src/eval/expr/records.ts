import type { Address } from "../../addresses/address";
import type { CallFailure } from "../../functions/contract";
import type { Attribute, Binary, Block, Call, Expression, For, ObjectItem } from "../../hcl/ast";
import type { Dynamic } from "../../hcl/queries";
import type { Declaration } from "../../project/module";
import type { BlockSchema } from "../../providers";
import type { Mismatch } from "../../values/convert";
import type { Value } from "../../values/value";
import type { Host } from "./host";
import type { Scope } from "./scope";

/** Something that Terraform rejects. */
export type Problem<H extends Host = Host> =
  | {
      readonly kind: "no-attribute";
      readonly object: Value;
      readonly name: string;
      /** Another release of the provider may have it, so what `try` or `can` makes of it is not certain. */
      readonly mayPass?: boolean;
    }
  | { readonly kind: "no-element"; readonly collection: Value; readonly key: Value }
  | { readonly kind: "not-iterable"; readonly collection: Value; readonly by: "for" | "dynamic" | "splat" | "import" }
  | { readonly kind: "duplicate-key"; readonly loop: For; readonly key: Value; readonly items: readonly ForItem[] }
  | { readonly kind: "wrong-type"; readonly use: Use; readonly value: Value; readonly mismatch: Mismatch }
  | {
      readonly kind: "branches";
      readonly whenTrue: Value;
      readonly whenFalse: Value;
      /** Some input may make a branch fail, and one that fails and is not taken clashes with nothing. */
      readonly mayBeIgnored?: boolean;
      /** It may be ignored only inside `try` or `can`, where Terraform waits for the values. */
      readonly mayPass?: boolean;
    }
  | { readonly kind: "call"; readonly call: Call; readonly args: readonly Value[]; readonly failure: CallFailure }
  | {
      readonly kind: "loop-argument";
      readonly loopArgument: Attribute;
      readonly refusal: Refusal;
      readonly collection: Value;
    }
  | { readonly kind: "undeclared"; readonly root: string; readonly name?: string }
  | {
      readonly kind: "instance-key";
      readonly declaration: Declaration;
      /** All its instances, where it may lie in another module, as the target of an import does. */
      readonly instances?: Value;
    }
  | {
      readonly kind: "too-many-blocks";
      readonly expanded: ExpandedDynamic<H>;
      readonly count: number;
      readonly most: number;
    }
  /** A `validation` or `precondition` that is false, with the value of its `error_message`. */
  | { readonly kind: "condition"; readonly check: Block; readonly message: Value }
  | { readonly kind: "cycle"; readonly cells: readonly H[] };

/** Why a value cannot be a `for_each` or a `count`. */
export type Refusal =
  | "sensitive"
  | "null"
  | "type"
  | "element-type"
  | "null-element"
  | "unknown"
  | "not-a-count"
  | "ephemeral"
  | "not-static";

export type Use = "operand" | "condition" | "key" | "interpolation" | "argument" | "input";

/** For what lies in a loop that may never run. */
export interface Latency {
  /** What decides whether it runs, such as `var.subnets`, if we can name it. */
  readonly trigger?: string;
  /** It lies in a branch of a conditional, and not in a loop. */
  readonly inBranch?: boolean;
}

interface Site<H extends Host> {
  readonly expr: Expression;
  readonly scope: Scope<H>;
}

export type Fault<Kind extends Problem["kind"] = Problem["kind"], H extends Host = Host> = Extract<
  Problem<H>,
  { kind: Kind }
> &
  Site<H> & {
    readonly latent?: Latency;
  };

/** Something that plans, and that a rule may want to judge. */
export type Observation<H extends Host = Host> =
  | { readonly kind: "for"; readonly loop: For; readonly collection: Value; readonly items: readonly ForItem[] }
  /** A conditional is sensitive through a branch that Terraform ignores if it fails and is not taken. */
  | { readonly kind: "marked-branch" }
  | {
      readonly kind: "empty-comparison";
      readonly comparison: Binary;
      readonly empty: Expression;
      readonly other: Value;
    }
  | { readonly kind: "repeated-item"; readonly first: ObjectItem; readonly last: ObjectItem; readonly key: Value }
  | { readonly kind: "call"; readonly call: Call; readonly args: readonly Value[] }
  | { readonly kind: "dynamic"; readonly expanded: ExpandedDynamic<H> }
  | {
      readonly kind: "provider";
      readonly name: string;
      readonly loopArgument: Attribute;
      /** For each of its keys, the resource instances that use it. */
      readonly users: ReadonlyMap<string, readonly Address[]>;
    }
  | { readonly kind: "joined"; readonly pieces: readonly string[] }
  | { readonly kind: "caught"; readonly fault: Fault<Problem["kind"], H> }
  | { readonly kind: "never-numeric"; readonly value: Value };

export type Fact<Kind extends Observation["kind"] = Observation["kind"], H extends Host = Host> = Extract<
  Observation<H>,
  { kind: Kind }
> &
  Site<H>;

/** One round of a `for` expression that passed its filter. */
export interface ForItem {
  readonly sourceKey: Value;
  readonly source: Value;
  readonly key?: Value;
  readonly value: Value;
}

export interface Element {
  readonly key: Value;
  readonly value: Value;
  /** What `each` is, for all the arguments of a call. */
  asObject?: Value;
}

export interface EvaluatedBody<H extends Host = Host> {
  readonly arguments: ReadonlyMap<string, Value>;
  /** Written and generated blocks alike. */
  readonly blocks: readonly { readonly type: string; readonly body: EvaluatedBody<H> }[];
  readonly dynamics: readonly ExpandedDynamic<H>[];
}

export interface ExpandedDynamic<H extends Host = Host> {
  readonly dynamic: Dynamic;
  readonly loopArgument: Attribute;
  readonly scope: Scope<H>;
  readonly collection: Value;
  /** The schema of the block that holds it. */
  readonly parentSchema?: BlockSchema;
  readonly outcome: "expanded" | "fails" | "undecided";
  readonly blocks: readonly { readonly element: Element; readonly body: EvaluatedBody<H> }[];
}
