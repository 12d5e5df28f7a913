// The bundled action and the module cache, against the servers that the tests run on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { withHarness } from "../harness.js";
import { firstRun, median, rounded, tfloop } from "./timing.js";

const BUILD = join(import.meta.dirname, "../../dist");
const MODULES = 20;

const loopOver = (collection) => `resource "terraform_data" "web" {\n  for_each = ${collection}\n}\n`;

/** A small pull request in a shallow checkout, beside the CLI on the same change. `against` is another build's folder. */
export function review({ runs, against }) {
  const builds = against ? [BUILD, resolve(against)] : [BUILD];
  const base = { "main.tf": loopOver('toset(["a"])') };
  const heads = { "one finding": loopOver('["a", "b"]'), "no finding": loopOver('toset(["a", "b"])') };
  return withLoopback(async (loopback) => {
    const rows = [];
    for (const [change, head] of Object.entries(heads)) {
      const job = await openPullRequest(loopback, base, { "main.tf": head });
      const cli = firstRun(tfloop(job.origin.directory, `--base=${job.recordedBase}`));
      const [first, ours, theirs] = await medians(runs, [
        () => secondsOf(cli, { PATH: process.env.PATH }),
        ...builds.map((build) => () => actionSeconds(loopback, job, build)),
      ]);
      rows.push({
        change,
        "action s": rounded(ours),
        "CLI's first run s": rounded(first),
        "times the CLI": rounded(ours / first),
        ...(against && { "other build s": rounded(theirs), "share of it": rounded(ours / theirs) }),
      });
    }
    return rows;
  });
}

/** A change to a root that calls pinned modules of a registry, each in a git repository of its own. */
export function moduleCache({ runs }) {
  return withLoopback(async (loopback) => {
    const { calls, env, requests } = await publishModules(loopback);
    const job = await openPullRequest(loopback, { "main.tf": calls }, { "new.tf": loopOver('toset(["a"])') });
    const cli = tfloop(job.origin.directory, `--base=${job.recordedBase}`, "--download");
    const programs = { CLI: () => secondsOf(cli, env), action: () => actionSeconds(loopback, job, BUILD, env) };

    const rows = [];
    for (const [program, measure] of Object.entries(programs)) {
      const asked = {};
      const counting = (cache) => async () => {
        if (cache === "cold") rmSync(env.XDG_CACHE_HOME, { recursive: true, force: true });
        const seconds = await measure();
        asked[cache] = requests.splice(0).length;
        return seconds;
      };
      const [cold, warm] = await medians(runs, [counting("cold"), counting("warm")]);
      rows.push({
        program,
        modules: MODULES,
        "cold s": rounded(cold),
        "cold requests": asked.cold,
        "warm s": rounded(warm),
        "warm requests": asked.warm,
      });
    }
    return rows;
  });
}

/** Gives `measure` the tests' servers, a scratch folder, and `stops` for what has to end with it. */
async function withLoopback(measure) {
  const scratch = mkdtempSync(join(tmpdir(), "tfloop-benchmark-"));
  const stops = [];
  let rows;
  try {
    const use = async (support) => (rows = await measure({ ...support, scratch, stops }));
    // GitHub's GraphQL schema comes only as an ES module.
    await withHarness("test/support/loopback.ts", use, "esm");
    return rows;
  } finally {
    for (const stop of stops) stop();
    rmSync(scratch, { recursive: true });
  }
}

async function openPullRequest({ Origin, HostedPull, GitHubServer, BASE_BRANCH, scratch, stops }, base, head) {
  const origin = new Origin(mkdtempSync(join(scratch, "origin-")), base);
  origin.commit(head);
  const pull = new HostedPull(origin);
  const github = new GitHubServer(pull);
  await github.start();
  stops.push(() => github.stop());
  return { scratch, origin, pull, github, recordedBase: origin.sha(BASE_BRANCH) };
}

async function publishModules({ gitHost, registry, repository, scratch, stops }) {
  const requests = [];
  const serve = async (handler) => {
    const server = createServer(handler).on("request", ({ url }) => requests.push(url));
    await once(server.listen(0, "127.0.0.1"), "listening");
    stops.push(() => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}`;
  };
  const names = Array.from({ length: MODULES }, (_, index) => `part${index}`);
  const files = { "main.tf": `variable "names" {}\n${loopOver("toset(var.names)")}` };
  for (const name of names) repository(join(scratch, `${name}.git`), { "tags/v1.0.0": files });
  const git = await serve(gitHost(scratch));
  const releases = names.map((name) => [`acme/${name}/any`, { "1.0.0": `git::${git}/${name}.git?ref=v1.0.0` }]);
  const services = `{ "modules.v1" = "${await serve(registry(Object.fromEntries(releases)))}/v1/modules/" }`;
  writeFileSync(join(scratch, ".terraformrc"), `host "registry.example.com" {\n  services = ${services}\n}\n`);

  const call = (name) =>
    `module "${name}" {\n  source = "registry.example.com/acme/${name}/any"\n  version = "1.0.0"\n  names = ["a"]\n}\n`;
  const env = { PATH: process.env.PATH, HOME: scratch, XDG_CACHE_HOME: join(scratch, "cache") };
  return { calls: names.map(call).join(""), env, requests };
}

/** Each run has a new checkout, and a pull request with no comments yet. */
function actionSeconds({ setUpJob }, job, build, env = {}) {
  for (const posted of [job.pull.reviews, job.pull.threads, job.pull.comments]) posted.length = 0;
  const variables = setUpJob(job);
  const inputs = { "INPUT_GITHUB-TOKEN": job.github.token.secret, "INPUT_FAIL-ON": "never" };
  const command = [variables.GITHUB_WORKSPACE, process.execPath, join(build, "action.js")];
  return secondsOf(command, { ...variables, ...inputs, ...env });
}

/** The servers share this process, so it cannot block while a command runs. */
async function secondsOf(command, env) {
  const [cwd, program, ...args] = command;
  command.prepare?.();
  const start = performance.now();
  const child = spawn(program, args, { cwd, env });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  // A warning from the action means that it could not comment, which would be quicker.
  if (child.exitCode !== 0 || stdout.includes("::warning::")) throw new Error(`${args[0]} failed: ${stdout}${stderr}`);
  return (performance.now() - start) / 1000;
}

/** The measurements take turns, so that a busy moment slows all alike. */
async function medians(runs, measurements) {
  const results = measurements.map(() => []);
  for (let round = 0; round < runs; round++) {
    for (const [index, measure] of measurements.entries()) results[index].push(await measure());
  }
  return results.map(median);
}
