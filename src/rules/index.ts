import { constantFilter } from "./constant-filter";
import { duplicateKey } from "./duplicate-key";
import { emptyDynamic } from "./empty-dynamic";
import { instanceChurn } from "./instance-churn";
import { instanceReference } from "./instance-reference";
import { instanceRemoval } from "./instance-removal";
import { invalidCollection } from "./invalid-collection";
import { invalidDynamic } from "./invalid-dynamic";
import { keyParsing } from "./key-parsing";
import { loopCycle } from "./loop-cycle";
import { loopScope } from "./loop-scope";
import { missingKey } from "./missing-key";
import { overwrittenKey } from "./overwritten-key";
import { planFailure } from "./plan-failure";
import { sensitiveKeys } from "./sensitive-keys";
import type { Rule } from "./support/rule";
import { unknownCount } from "./unknown-count";
import { unknownKeys } from "./unknown-keys";
import { unstableKeys } from "./unstable-keys";
import { unusedLoop } from "./unused-loop";
import { valueShape } from "./value-shape";

const LOOP_RULES: readonly Rule[] = [
  unknownKeys,
  unknownCount,
  invalidCollection,
  sensitiveKeys,
  duplicateKey,
  valueShape,
  missingKey,
  instanceReference,
  loopScope,
  invalidDynamic,
  loopCycle,
  instanceChurn,
  instanceRemoval,
  overwrittenKey,
  unstableKeys,
  emptyDynamic,
  constantFilter,
  keyParsing,
  unusedLoop,
];

export const RULES: readonly Rule[] = [...LOOP_RULES, planFailure(LOOP_RULES)];

/** The rules that a configuration or an ignore comment may name. Code that was not checked cannot be waved through. */
