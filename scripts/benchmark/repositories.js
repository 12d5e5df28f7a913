import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { firstRun, median, medianCosts, medianSeconds, peakMegabytes, rounded, run, tfloop } from "./timing.js";

const TFLINT_ARGUMENTS = ["--recursive", "--only=terraform_map_duplicate_keys", "--only=terraform_empty_list_equality"];

export function againstPeer({ folder, runs }) {
  return ["terraform-aws-vpc", "terraform-aws-eks", "cloud-foundation-fabric"].map((repository) => {
    const directory = join(folder, repository);
    const peer = [directory, process.env.TFLINT ?? "tflint", ...TFLINT_ARGUMENTS];
    const [first, ours, theirs] = medianSeconds(runs, firstRun(tfloop(directory)), tfloop(directory), peer);
    return {
      repository,
      "tfloop s": rounded(ours),
      "TFLint s": rounded(theirs),
      "times faster": rounded(theirs / ours),
      "on a first run": rounded(theirs / first),
      "peak MB": peakMegabytes(tfloop(directory)),
    };
  });
}

/** Commits of modernisation-platform that touch a loop, a var file or a `moved` block, one on each line. */
const COMMITS = join(import.meta.dirname, "modernisation-platform.txt");

/** Each commit is reviewed against its parent and audited, once. That is in a clone, so the checkout stays as it is. */
export function history({ folder }) {
  const clone = mkdtempSync(join(tmpdir(), "tfloop-benchmark-"));
  const git = (...args) => run([clone, "git", ...args]);
  try {
    git("clone", "--quiet", "--shared", "--no-checkout", resolve(folder, "modernisation-platform"), ".");
    const commits = readFileSync(COMMITS, "utf8").trim().split("\n");
    const costs = commits.map((commit) => {
      git("checkout", "--quiet", commit);
      const [review, audit] = medianCosts(1, tfloop(clone, "--base=HEAD^"), tfloop(clone));
      return {
        "review s": review.seconds,
        "audit s": audit.seconds,
        share: review.seconds / audit.seconds,
        "share of CPU": review.cpu / audit.cpu,
      };
    });
    const summaries = { least: (all) => Math.min(...all), median, most: (all) => Math.max(...all) };
    return Object.entries(summaries).map(([name, summary]) => ({
      [`of ${commits.length} commits`]: name,
      ...Object.fromEntries(
        Object.keys(costs[0]).map((key) => [key, rounded(summary(costs.map((cost) => cost[key])))]),
      ),
    }));
  } finally {
    rmSync(clone, { recursive: true });
  }
}

export function oneModule({ folder, runs }) {
  const directory = join(folder, "terraform-aws-vpc");
  const bareNode = [directory, process.execPath, "-e", ""];
  return ["modules/vpc-endpoints", "modules/flow-log"].map((module) => {
    const check = tfloop(directory, module);
    const [first, ours, bare] = medianSeconds(runs * 5, firstRun(check), check, bareNode);
    return {
      module,
      "tfloop ms": Math.round(ours * 1000),
      "Node ms": Math.round(bare * 1000),
      times: rounded(ours / bare),
      "on a first run": rounded(first / bare),
    };
  });
}
