import { RULES } from "../../rules";

/** The rules that a configuration or an ignore comment may name. Code that was not checked cannot be waved through. */
export const RULE_IDS: readonly string[] = RULES.map(({ id }) => id);
