import type { Address, InstanceKey } from "../../addresses/address";
import type { CallFailure } from "../../functions/contract";
import type { Attribute, Binary, Call, Expression, For, ObjectItem } from "../../hcl/ast";
import type { Dynamic } from "../../hcl/queries";
import type { Declaration } from "../../project/module";
import type { BlockSchema } from "../../providers";
import type { Mismatch } from "../../values/convert";
import type { Value } from "../../values/value";
import type { Cell } from "../graph/cell";
import type { Expansion, Refusal } from "../graph/expansion";
import type { ModuleInstance } from "../graph/module-instance";
import type { Scope } from "./scope";

/** Something that Terraform rejects. */
export type Problem =
  | { readonly kind: "no-attribute"; readonly object: Value; readonly name: string }
  | { readonly kind: "no-element"; readonly collection: Value; readonly key: Value }
  | { readonly kind: "not-iterable"; readonly collection: Value; readonly by: "for" | "dynamic" | "splat" }
  | { readonly kind: "duplicate-key"; readonly loop: For; readonly key: Value; readonly items: readonly ForItem[] }
  | { readonly kind: "wrong-type"; readonly use: Use; readonly value: Value; readonly mismatch: Mismatch }
  | {
      readonly kind: "branches";
      readonly whenTrue: Value;
      readonly whenFalse: Value;
      /** Some input may make a branch fail, and one that fails and is not taken clashes with nothing. */
      readonly mayPass?: boolean;
    }
  | { readonly kind: "call"; readonly call: Call; readonly args: readonly Value[]; readonly failure: CallFailure }
  | { readonly kind: "header"; readonly header: Attribute; readonly refusal: Refusal; readonly collection: Value }
  | { readonly kind: "undeclared"; readonly root: string; readonly name?: string }
  | { readonly kind: "instance-key"; readonly declaration: Declaration }
  | { readonly kind: "cycle"; readonly cells: readonly Cell[] };

export type Use = "operand" | "condition" | "key" | "interpolation" | "argument" | "input";

interface Site {
  readonly expr: Expression;
  readonly scope: Scope;
}

export type Fault<Kind extends Problem["kind"] = Problem["kind"]> = Extract<Problem, { kind: Kind }> &
  Site & {
    /** It was met in a loop that may never run. Names what decides that, or is empty if we cannot. */
    readonly wakesWith?: string;
  };

/** Something that plans, and that a rule may want to judge. */
export type Observation =
  | { readonly kind: "for"; readonly loop: For; readonly collection: Value; readonly items: readonly ForItem[] }
  | {
      readonly kind: "empty-comparison";
      readonly comparison: Binary;
      readonly empty: Expression;
      readonly other: Value;
    }
  | { readonly kind: "repeated-item"; readonly first: ObjectItem; readonly last: ObjectItem; readonly key: Value }
  | { readonly kind: "call"; readonly call: Call; readonly args: readonly Value[] }
  | { readonly kind: "dynamic"; readonly expanded: ExpandedDynamic }
  | { readonly kind: "joined"; readonly pieces: readonly string[] }
  | { readonly kind: "caught"; readonly fault: Fault }
  | { readonly kind: "never-numeric"; readonly value: Value };

export type Fact<Kind extends Observation["kind"] = Observation["kind"]> = Extract<Observation, { kind: Kind }> & Site;

/** One round of a `for` expression that passed its filter. */
export interface ForItem {
  readonly sourceKey: Value;
  readonly source: Value;
  readonly key?: Value;
  readonly value: Value;
}

/** A resource, data source or module call in one module instance. */
export interface ExpandedBlock {
  readonly address: Address;
  readonly declaration: Declaration;
  readonly module: ModuleInstance;
  /** The value of `for_each` or `count`, and the cell that holds it. */
  readonly collection?: Value;
  readonly header?: Cell;
  readonly expansion: Expansion;
  readonly instances: readonly Instance[];
}

export interface Instance {
  readonly address: Address;
  readonly key?: InstanceKey;
  /** What `each` or `count` stands for here. */
  readonly element?: Element;
  body?: EvaluatedBody;
  child?: ModuleInstance;
}

export interface Element {
  readonly key: Value;
  readonly value: Value;
}

export interface EvaluatedBody {
  readonly arguments: ReadonlyMap<string, Value>;
  /** Written and generated blocks alike. */
  readonly blocks: readonly { readonly type: string; readonly body: EvaluatedBody }[];
  readonly dynamics: readonly ExpandedDynamic[];
}

export interface ExpandedDynamic {
  readonly dynamic: Dynamic;
  readonly header: Attribute;
  readonly scope: Scope;
  readonly collection: Value;
  /** The schema of the block that holds it. */
  readonly parentSchema?: BlockSchema;
  readonly outcome: "expanded" | "fails" | "undecided";
  readonly blocks: readonly { readonly element: Element; readonly body: EvaluatedBody }[];
}
