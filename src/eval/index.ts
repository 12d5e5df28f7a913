// The evaluator as the rest of the code sees it. Nothing outside this folder imports past this file.
export { Budget } from "./expr/budget";
export { LimitExceeded } from "./expr/limits";
export type { ForItem, Use } from "./expr/records";
export { bindingsOf, lookUp, type Binding } from "./expr/scope";
export { evaluateStandalone, type Surroundings } from "./expr/standalone";
export { evaluateAside, hasBothLoops } from "./graph/blocks";
export { nestedSchema } from "./graph/body";
export type { Cell } from "./graph/cell";
export { hasNoInstances } from "./graph/expansion";
export { calledModule } from "./graph/module-call";
export type { ModuleInstance } from "./graph/module-instance";
export type { EvaluatedBody, ExpandedBlock, ExpandedDynamic, Fact, Fault, Instance, Scope } from "./graph/records";
export { declarationAt } from "./graph/references";
export { currentSchema } from "./graph/resources";
export { runWithTypes, runWithValues, type Run } from "./graph/run";
export { isEphemeral, isSensitive } from "./graph/variables";
export { probesAfter } from "./probes";
export { Evaluation, moduleOf, ownBlock } from "./result";
