import type { Repair } from "../suspect";
import { INSTANCES } from "./instances";
import { KEYS } from "./keys";
import { KINDS } from "./kinds";
import { LEVELS } from "./levels";
import { LOOP_ARGUMENTS } from "./loop-arguments";
import { MEMBERS } from "./members";
import { NAMES } from "./names";
import { NULLS } from "./nulls";
import { REVERSE_TEST } from "./reversed-tests";

/** Tried at every expression that the failing value comes from. */
export const AT_THE_ORIGINS: readonly Repair[] = LEVELS;

/** Tried at the failing operand alone: the value is sound, and this use of it is not. */
export const AT_THE_USE: readonly Repair[] = [
  ...NAMES,
  ...INSTANCES,
  ...LOOP_ARGUMENTS,
  ...KINDS,
  ...KEYS,
  REVERSE_TEST,
  ...NULLS,
  ...MEMBERS,
];

/** An address, such as the target of an import, can be given another key and nothing else. */
export const IN_AN_ADDRESS = AT_THE_USE.filter(({ id }) => id === "near-name" || id === "other-key");

/** Tried at all that a loop reads, when it is unknown, sensitive or part of a cycle. */
export { STATIC as AT_THE_INPUTS } from "./static";
