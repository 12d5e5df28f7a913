export { analyze } from "./analyze";
export type { Progress, Settings } from "./check/settings";
export { explain } from "./explain";
export { RULE_IDS } from "./findings/rule-ids";
export { fixAll } from "./fix-all";
