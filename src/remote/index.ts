export {
  isLocalSource,
  normalizeSource,
  OPENTOFU_REGISTRY,
  packagePart,
  redactSource,
  TERRAFORM_REGISTRY,
} from "./support/address";
export { allowsModuleVersion } from "./support/constraint";
export type { FailureCause } from "./support/failure";
export type { Limits } from "./support/limits";
export { RemoteModules } from "./remote-modules";
export type { Progress, RemoteCall, RemoteFailure, RemoteOptions, RemotePackage, RemoteResult } from "./remote-modules";
export type { TrustPolicy } from "./support/trust";
