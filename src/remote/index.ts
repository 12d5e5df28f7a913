export { isLocalSource, normalizeSource, OPENTOFU_REGISTRY, redactSource, TERRAFORM_REGISTRY } from "./address";
export { allowsModuleVersion } from "./constraint";
export type { FailureCause } from "./failure";
export type { Limits } from "./limits";
export { RemoteModules } from "./remote-modules";
export type { Progress, RemoteCall, RemoteFailure, RemoteOptions, RemotePackage, RemoteResult } from "./remote-modules";
export type { TrustPolicy } from "./trust";
