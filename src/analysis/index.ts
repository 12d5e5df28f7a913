export { RULE_IDS } from "./check/policy";
export { analyze } from "./analyze";
export type { Progress, Settings } from "./check/settings";
export { explain } from "./explain";
export { fixAll } from "./fix-all";
export { listDeployments } from "./list-deployments";
