// The evaluator as the rest of the code sees it. Nothing outside this folder imports past this file.
export { evaluate } from "./expr/expression";
export { LimitExceeded } from "./expr/limits";
export type {
  EvaluatedBody,
  ExpandedBlock,
  ExpandedDynamic,
  Fact,
  Fault,
  ForItem,
  Instance,
  Use,
} from "./expr/records";
export { Log, bindingsOf, lookUp, scopeOf, type Binding, type Scope } from "./expr/scope";
export { hasBothLoops, instanceScope } from "./graph/blocks";
export { nestedSchema } from "./graph/body";
export { Cell } from "./graph/cell";
export { hasNoInstances } from "./graph/expansion";
export { calledModule } from "./graph/module-call";
export type { ModuleInstance } from "./graph/module-instance";
export { declarationAt } from "./graph/references";
export { currentSchema } from "./graph/resources";
export { runWithTypes, runWithValues, type Run } from "./graph/run";
export { isEphemeral, isSensitive } from "./graph/variables";
export { probesAfter } from "./probes";
export { Evaluation, moduleOf, ownBlock } from "./result";
