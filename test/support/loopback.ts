// The servers that the benchmark shares with the tests. None of these may import vitest.
export { HostedPull } from "./github/hosted-pull";
export { setUpJob } from "./github/job";
export { BASE_BRANCH, Origin } from "./github/origin";
export { GitHubServer } from "./github/server";
export { gitHost, registry } from "./remote/hosts";
export { repository } from "./remote/packages";
