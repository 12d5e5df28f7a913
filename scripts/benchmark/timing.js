import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";

const CLI = process.env.TFLOOP_CLI ?? join(import.meta.dirname, "../../dist/cli.js");
const PRINT_PEAK = join(import.meta.dirname, "print-peak.cjs");

/** A command is `[directory, program, ...arguments]`. */
export const command = (directory, ...args) => [directory, process.execPath, CLI, ...args];
export const tfloop = (directory, ...args) => command(directory, "check", "--fail-on=never", ...args);

/** The command as it runs after an install, when the CLI has yet to cache its bytecode. */
export const firstRun = (command) => Object.assign([...command], { prepare: removeCaches });

function removeCaches() {
  const caches = readdirSync(dirname(CLI), { recursive: true }).filter((name) => name.endsWith(".js.cache"));
  for (const name of caches) rmSync(join(dirname(CLI), name));
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** For each command, what `measure` gave in each run. They run in turn, so that a busy moment slows all alike. */
function inTurn(runs, commands, measure) {
  const rounds = Array.from({ length: runs }, () =>
    commands.map((command) => {
      command.prepare?.();
      return measure(command);
    }),
  );
  return commands.map((_, index) => rounds.map((round) => round[index]));
}

/** The median wall time of each command. */
export function medianSeconds(runs, ...commands) {
  return inTurn(runs, commands, (command) => {
    const start = performance.now();
    run(command);
    return (performance.now() - start) / 1000;
  }).map(median);
}

/** The medians of what `costOf` measures, for each command. */
export function medianCosts(runs, ...commands) {
  return inTurn(runs, commands, costOf).map((costs) => {
    const of = (measure) => median(costs.map((cost) => cost[measure]));
    return { stdout: costs[0].stdout, seconds: of("seconds"), cpu: of("cpu"), megabytes: of("megabytes") };
  });
}

/** For a command that runs Node. Bash times it, since Node's own count of CPU time leaves out git's. */
function costOf([directory, node, ...args]) {
  const timed = ["bash", "-c", 'LC_NUMERIC=C TIMEFORMAT="%R %U %S"; time "$@"', "bash"];
  const { stdout, stderr } = run([directory, ...timed, node, "--require", PRINT_PEAK, ...args]);
  const [kilobytes, seconds, user, system] = stderr.trim().split(/\s+/).slice(-4).map(Number);
  return { stdout, seconds, cpu: user + system, megabytes: kilobytes / 1024 };
}

export const peakMegabytes = (command) => Math.round(costOf(command).megabytes);

export function run([cwd, program, ...args]) {
  const result = spawnSync(program, args, { cwd, encoding: "utf8", maxBuffer: Infinity });
  // TFLint exits with 1 where a module has not been downloaded, and with 2 for findings.
  const hasFailed = result.error ?? (!args.includes("--recursive") && result.status !== 0);
  if (hasFailed) throw new Error(`${program} failed in ${cwd}: ${result.error?.message ?? result.stderr}`);
  return result;
}

export const rounded = (number) => Number(number.toFixed(2));
