import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { firstRun, medianSeconds, peakMegabytes, rounded, run, tfloop } from "./timing.js";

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

const SAMPLED_FILES = 25;
/** The largest roots call it. */
const SHARED_FILE = "terraform/modules/vpc-hub/main.tf";

/** In a clone, so that the checkout stays as it is. */
export function oneFileChange({ folder, runs }) {
  const clone = mkdtempSync(join(tmpdir(), "tfloop-benchmark-"));
  const measure = (file, times) => {
    run([clone, "git", "checkout", "--quiet", "--", "."]);
    appendFileSync(join(clone, file), '\nlocals {\n  benchmark = "changed"\n}\n');
    const [change, audit] = medianSeconds(times, tfloop(clone, "--base=HEAD"), tfloop(clone));
    return { file, "--base s": rounded(change), "audit s": rounded(audit), share: rounded(change / audit) };
  };
  try {
    run([clone, "git", "clone", "--quiet", "--shared", resolve(folder, "modernisation-platform"), "."]);
    const files = run([clone, "git", "ls-files", "*.tf"]).stdout.trim().split("\n");
    const sample = Array.from({ length: SAMPLED_FILES }, (_, index) =>
      measure(files[Math.floor(((index + 0.5) * files.length) / SAMPLED_FILES)], 1),
    );
    return [...sample.sort((a, b) => a.share - b.share), measure(SHARED_FILE, runs)];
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
