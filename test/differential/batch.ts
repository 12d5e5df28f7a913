// Many cases share one plan: every name and file of case 12 gets the suffix _c12, which also tells whose an error is.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Terraform's graph takes more than linear time to build. */
const BATCH_SIZE = 150;

const SUFFIX = /_c(\d+)/g;
const ROOT_FILES = { "main.tf": "r0.tf", "terraform.tfvars": "r0.auto.tfvars" };

const rename = (text, id) => text.replace(/\b[vlrmo]\d+\b/g, `$&_c${id}`);
const ownerOf = (text) => Number([...text.matchAll(SUFFIX)][0]?.[1]);

/** Terraform's verdict on each set of files: `{ instances }`, or `{ errors }` with the summary and line of each. */
export function planAll(roots) {
  const texts = roots.map((files) => JSON.stringify(files));
  const distinct = [...new Set(texts)];
  const verdicts = new Map();
  for (let start = 0; start < distinct.length; start += BATCH_SIZE) {
    const batch = distinct.slice(start, start + BATCH_SIZE);
    planTogether(batch.map((text) => JSON.parse(text))).forEach((verdict, i) => verdicts.set(batch[i], verdict));
  }
  return texts.map((text) => verdicts.get(text));
}

/** Terraform stops after the first phase that has an error, so the cases that fail are dropped until a plan passes. */
function planTogether(roots) {
  const verdicts = roots.map(() => undefined);
  for (;;) {
    const open = [...roots.entries()].filter(([id]) => !verdicts[id]);
    if (open.length === 0) return verdicts;
    const { passed, errors, instances, output } = plan(open);
    const blamed = open.filter(([id]) => errors.some(({ owner }) => owner === id));
    for (const [id] of blamed) {
      verdicts[id] = {
        errors: errors.filter(({ owner }) => owner === id).map(({ summary, line }) => ({ summary, line })),
      };
    }
    if (blamed.length > 0) continue;
    if (passed) {
      const own = (id) => instances.filter((address) => ownerOf(address) === id);
      const instancesOf = (id) => own(id).map((address) => address.replace(SUFFIX, ""));
      return verdicts.map((verdict, id) => verdict ?? { instances: instancesOf(id).sort() });
    }
    if (!output.includes("panic")) throw new Error(`Terraform failed, and named no case:\n${output}`);
    const rest = isolateCrash(open.map(([, files]) => files));
    return verdicts.map((verdict) => verdict ?? rest.shift());
  }
}

function isolateCrash(roots) {
  if (roots.length === 1) return [{ errors: [{ summary: "Terraform crashed" }] }];
  const half = Math.ceil(roots.length / 2);
  return [...planTogether(roots.slice(0, half)), ...planTogether(roots.slice(half))];
}

function plan(cases) {
  const directory = mkdtempSync(join(tmpdir(), "tfloop-differential-"));
  try {
    for (const [id, files] of cases) {
      for (const [path, text] of Object.entries(files)) {
        const target = join(directory, rename(ROOT_FILES[path] ?? path, id));
        mkdirSync(dirname(target), { recursive: true });
        writeFileSync(target, rename(text, id));
      }
    }
    const callsModules = cases.some(([, files]) => Object.keys(files).some((path) => !ROOT_FILES[path]));
    const fetched = callsModules ? terraform(directory, ["get", "-no-color"]) : undefined;
    if (fetched?.status) return { errors: errorsInText(fetched.stderr), output: fetched.stderr };
    return readPlan(terraform(directory, ["plan", "-json", "-input=false", "-lock=false"]));
  } finally {
    rmSync(directory, { recursive: true });
  }
}

function terraform(cwd, args) {
  // A plan is over before collecting its garbage pays.
  const env = { GOGC: "off", GOMEMLIMIT: "500MiB", ...process.env };
  const options = { cwd, env, encoding: "utf8", maxBuffer: Infinity };
  const run = spawnSync(process.env.TERRAFORM ?? "terraform", args, options);
  if (run.error) throw run.error;
  return run;
}

function errorsInText(text) {
  return text.split(/^Error: /m).map((error) => ({ owner: ownerOf(error), summary: error.split("\n")[0] }));
}

function readPlan({ status, stdout, stderr }) {
  const messages = stdout
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));
  const errors = messages
    .filter(({ diagnostic }) => diagnostic?.severity === "error")
    .map(({ diagnostic: { range, summary, detail } }) => ({
      owner: ownerOf(`${range?.filename} ${summary} ${detail}`),
      line: range?.start.line,
      summary: summary.replace(/^Cycle: .*/s, "Cycle").replace(SUFFIX, ""),
    }));
  const instances = messages.filter(({ type }) => type === "planned_change").map(({ change }) => change.resource.addr);
  return { passed: status === 0, errors, instances, output: stdout + stderr };
}
