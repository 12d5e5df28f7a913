import { spawn } from "node:child_process";
import { dirname } from "node:path";
import { codeOf, DownloadError, timeoutError, tooLargeError } from "../support/failure";
import { timeLeft, type Context } from "./context";

export interface Command {
  readonly program: string;
  /** Other users can read these, so they hold no credential. */
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  /** Whom a timeout is blamed on. */
  readonly host: string;
  readonly input?: Buffer;
  /** The bytes that the program has put on disk so far. */
  readonly written?: () => number;
}

export interface Exit {
  readonly succeeded: boolean;
  readonly stdout: Buffer;
  /** May hold credentials. */
  readonly stderr: string;
}

const WATCH_INTERVAL_MS = 200;
const STDERR_KEPT = 16_000;

/** Runs a program, and ends it with all that it started when it passes the limit on time or bytes. */
export function run(context: Context, { program, args, env, host, input, written }: Command): Promise<Exit> {
  const { packageBytes } = context.limits;
  // In a session of its own, ssh has no terminal to ask questions on.
  const detached = process.platform !== "win32";
  // Windows looks for a program in the working directory first, which may be a checkout of anybody's files.
  const child = spawn(program, args, { cwd: dirname(process.execPath), env, detached, windowsHide: true });

  return new Promise((resolve, reject) => {
    let failure: DownloadError | undefined;
    const stop = (error: DownloadError): void => {
      failure ??= error;
      try {
        if (child.pid !== undefined) process.kill(detached ? -child.pid : child.pid, "SIGKILL");
      } catch {
        // It has just ended by itself.
      }
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const isTooLarge = (): boolean => (written?.() ?? 0) > packageBytes;
    const timer = setTimeout(() => stop(timeoutError(host)), timeLeft(context));
    const watch = setInterval(() => {
      if (isTooLarge()) stop(tooLargeError(packageBytes));
    }, WATCH_INTERVAL_MS);

    const chunks: Buffer[] = [];
    let size = 0;
    let stderr = "";
    child.stdout.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > packageBytes) stop(tooLargeError(packageBytes));
    });
    child.stderr.on("data", (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-STDERR_KEPT)));
    // A program that stops reading early says why by its status.
    child.stdin.on("error", () => undefined).end(input);

    child.on("error", (error) => {
      failure = new DownloadError("local", `${program} could not be run (${codeOf(error) ?? "no cause given"})`);
    });
    child.on("close", (status) => {
      clearTimeout(timer);
      clearInterval(watch);
      if (failure ?? isTooLarge()) reject(failure ?? tooLargeError(packageBytes));
      else resolve({ succeeded: status === 0, stdout: Buffer.concat(chunks), stderr });
    });
  });
}
