import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";

const CLI = process.env.TFLOOP_CLI ?? join(import.meta.dirname, "../../dist/cli.js");
const PRINT_PEAK = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

/** A command is `[directory, program, ...arguments]`. */
export const tfloop = (directory, ...args) => [directory, process.execPath, CLI, "check", "--fail-on=never", ...args];

/** The command as it runs after an install, when the CLI has yet to cache its bytecode. */
export const firstRun = (command) => Object.assign([...command], { prepare: removeCaches });

function removeCaches() {
  const caches = readdirSync(dirname(CLI), { recursive: true }).filter((name) => name.endsWith(".js.cache"));
  for (const name of caches) rmSync(join(dirname(CLI), name));
}

/** The median seconds of each command. They run in turn, so that a busy moment slows all alike. */
export function medianSeconds(runs, ...commands) {
  const rounds = Array.from({ length: runs }, () =>
    commands.map((command) => {
      command.prepare?.();
      const start = performance.now();
      run(command);
      return (performance.now() - start) / 1000;
    }),
  );
  return commands.map((_, index) => rounds.map((round) => round[index]).sort((a, b) => a - b)[runs >> 1]);
}

/** For a command that runs Node. */
export function peakMegabytes([directory, node, ...args]) {
  return Math.round(Number(run([directory, node, "--import", PRINT_PEAK, ...args]).stderr) / 1024);
}

export function run([cwd, program, ...args]) {
  const result = spawnSync(program, args, { cwd, encoding: "utf8", maxBuffer: Infinity });
  // TFLint exits with 1 where a module has not been downloaded, and with 2 for findings.
  const hasFailed = result.error ?? (!args.includes("--recursive") && result.status !== 0);
  if (hasFailed) throw new Error(`${program} failed in ${cwd}: ${result.error?.message ?? result.stderr}`);
  return result;
}

export const rounded = (number) => Number(number.toFixed(2));
