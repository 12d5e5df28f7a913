export { analyze } from "./analyze";
export { explain } from "./explain";
export { fixAll } from "./fix-all";
export type { Progress, Settings } from "./check/settings";
export { RULE_IDS } from "./findings/rule-ids";
