import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { existsSync } from "node:fs";
import { inspect } from "node:util";
import { description, version } from "../../package.json";
import { UsageError } from "../base/usage-error";
import { visibleLines } from "../output/visible";
import { FAIL_ON } from "../report/report";
import { CONFIG_NAME } from "../settings/load-config";
import { CHECK_FORMATS, runCheck, type CheckOptions } from "./check";
import { EXIT, type ExitCode } from "./exit";
import { EXPLAIN_FORMATS, runExplain, type ExplainOptions } from "./explain";
import { ROOTS_FORMATS, runRoots } from "./roots";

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
  // A reader such as `head` has seen enough, which does not change the exit code.
  if (error.code === "EPIPE") return;
  complain(`Could not write the output: ${error.message}`);
  process.exit(EXIT.couldNotRun);
}

function complain(message: string): void {
  process.stderr.write(visibleLines(`error: ${message}\n`));
}

const ADDRESS = /^[\w-]+\.[\w-]+/;

async function runProgram(argv: readonly string[], afterCheck: () => void): Promise<ExitCode> {
  let exitCode: ExitCode = EXIT.passed;
  const program = new Command("tfloop")
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (message, write) => write(visibleLines(message)) })
    .showHelpAfterError("Add --help for the usage.")
    .addHelpText("afterAll", "\nExit codes: 0 passed, 1 findings at or above --fail-on, 2 could not run.");

  withFileOptions(
    program.command("check").option("--base <ref>", "report only what is new since the merge base with this git ref"),
  )
    .description("report what terraform plan will reject, and loops that will not do what they seem to")
    .argument("[path...]", "directories to search for modules; a file means its directory", ["."])
    .addOption(new Option("--fail-on <severity>", "the least severity that fails").choices(FAIL_ON).default("error"))
    .addOption(formatOption(CHECK_FORMATS))
    .option("--fix", "apply the safe fixes, then report what is left")
    .option("--unsafe-fixes", "with --fix, also apply guesses, and fixes that may change existing instances")
    .action(async (paths: [string, ...string[]], options: CheckOptions) => {
      exitCode = await runCheck(paths, options);
      afterCheck();
    });

  withFileOptions(program.command("explain"))
    .description("print what each loop of a root module expands to")
    .argument("[dir]", "the root module", ".")
    .argument("[address]", "only this resource or module, such as module.network")
    .addOption(formatOption(EXPLAIN_FORMATS))
    .action((first: string, address: string | undefined, options: ExplainOptions) =>
      address === undefined && ADDRESS.test(first) && !existsSync(first)
        ? runExplain(".", first, options)
        : runExplain(first, address, options),
    );

  withFileOptions(program.command("roots"))
    .description("list each deployment, how it was found, and the variables whose values are not in the files")
    .argument("[path...]", "directories to search for roots; a file means its directory", ["."])
    .addOption(formatOption(ROOTS_FORMATS))
    .action(runRoots);

  await program.parseAsync(argv);
  return exitCode;
}

/** Every command takes these, so that all see the same deployments and modules. */
function withFileOptions(command: Command): Command {
  return command
    .addOption(varFileOption())
    .addOption(workspaceOption())
    .addOption(configOption())
    .addOption(downloadOption());
}

function varFileOption(): Option {
  return new Option("--var-file <file>", "set variables from a file; repeat it to stack files, as in Terraform")
    .argParser((file: string, earlier: readonly string[]) => [...earlier, file])
    .default([], "none");
}

function workspaceOption(): Option {
  return new Option("--workspace <name>", "the value of terraform.workspace").argParser((name: string) => {
    if (/^[^\s/]+$/.test(name)) return name;
    throw new InvalidArgumentError("A workspace's name is not empty, and has no space or slash.");
  });
}

function configOption(): Option {
  return new Option("--config <file>", `the configuration (default: ${CONFIG_NAME} at the top of the repository)`);
}

function downloadOption(): Option {
  return new Option("--download", "download the remote modules that are not in .terraform/modules or the cache");
}

function formatOption(formats: readonly string[]): Option {
  return new Option("--format <format>", "how to print the result").choices(formats).default("text");
}
