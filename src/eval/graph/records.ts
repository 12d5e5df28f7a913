import type { Address, InstanceKey } from "../../addresses/address";
import type { Attribute } from "../../hcl/ast";
import type { Declaration } from "../../project/module";
import type { Value } from "../../values/value";
import type * as records from "../expr/records";
import type { Element, Observation, Problem } from "../expr/records";
import type { Scope as AnyScope } from "../expr/scope";
import type { Cell } from "./cell";
import type { Expansion } from "./expansion";
import type { ModuleInstance } from "./module-instance";

// In a module, the host of every expression is a cell.
export type Scope = AnyScope<Cell>;
export type Fault<Kind extends Problem["kind"] = Problem["kind"]> = records.Fault<Kind, Cell>;
export type Fact<Kind extends Observation["kind"] = Observation["kind"]> = records.Fact<Kind, Cell>;
export type EvaluatedBody = records.EvaluatedBody<Cell>;
export type ExpandedDynamic = records.ExpandedDynamic<Cell>;

/** A resource, data source or module call in one module instance. */
export interface ExpandedBlock {
  readonly address: Address;
  readonly declaration: Declaration;
  readonly module: ModuleInstance;
  /** The value of `for_each` or `count`, and the cell that holds it. */
  readonly collection?: Value;
  readonly loopCell?: Cell;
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
  /** The cells of a call's arguments. */
  inputs?: Map<Attribute, Cell>;
}
