import { CommanderError } from "commander";
import { inspect } from "node:util";
import { UsageError } from "../base/usage-error";
import { visibleLines } from "../output/visible";
import { EXIT, type ExitCode } from "./exit-code";
import { runProgram } from "./program";

export async function main(argv: readonly string[], afterCheck: () => void): Promise<ExitCode> {
  process.stdout.on("error", onOutputError);
  process.stderr.on("error", onOutputError);
  try {
    return await runProgram(argv, afterCheck);
  } catch (error) {
    // Commander has printed its own message, the help or the version.
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.couldNotRun;
    complain(
      error instanceof UsageError ? error.message : `tfloop itself failed. Please report this.\n${inspect(error)}`,
    );
    return EXIT.couldNotRun;
  }
}

function onOutputError(error: NodeJS.ErrnoException): void {
  // A reader such as `head` has seen enough, which does not change the verdict.
  if (error.code === "EPIPE") return;
  complain(`Could not write the output: ${error.message}`);
  process.exit(EXIT.couldNotRun);
}

function complain(message: string): void {
  process.stderr.write(visibleLines(`error: ${message}\n`));
}
