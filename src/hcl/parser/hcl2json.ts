// HashiCorp's parser takes longer to load than a module takes to check, so it has a thread of its own.
import type { MessagePort, Worker } from "node:worker_threads";
import { diagnosticsOf, FILE_NAME, type HclDiagnostic } from "./diagnostics";

interface Waiting {
  readonly resolve: (error: unknown) => void;
  readonly reject: (cause: unknown) => void;
}

/** The thread is given this function's text, so it can use no name from outside itself. */
function serve(): void {
  const threads = process.getBuiltinModule("node:worker_threads");
  const port = threads.parentPort as MessagePort;
  const [library, name] = threads.workerData as [string, string];
  const load = process.getBuiltinModule("node:module").createRequire(library);
  const { parse } = load(library) as typeof import("@cdktf/hcl2json");
  let earlier = Promise.resolve();
  port.on("message", (text: string) => {
    earlier = earlier
      .then(() => parse(name, text))
      .then(
        () => port.postMessage(undefined),
        (error: unknown) => port.postMessage(error),
      );
  });
}

class ParserThread {
  private readonly worker: Worker;
  /** In the order of the texts, which is that of the answers. */
  private readonly waiting: Waiting[] = [];
  private failure?: Error;

  constructor() {
    const threads = process.getBuiltinModule("node:worker_threads");
    const workerData = [require.resolve("#hcl2json"), FILE_NAME];
    this.worker = new threads.Worker(`(${serve.toString()})()`, { eval: true, workerData, execArgv: [] });
    this.worker.on("message", (error: unknown) => {
      this.waiting.shift()?.resolve(error);
      if (this.waiting.length === 0) this.worker.unref();
    });
    this.worker.on("error", (error) => this.fail(error));
    this.worker.on("exit", () => this.fail(new Error("The thread of HashiCorp's parser ended.")));
    this.worker.unref();
  }

  /** What hcl2json throws for the text, if anything. */
  errorIn(text: string): Promise<unknown> {
    if (this.failure) return Promise.reject(this.failure);
    this.worker.ref();
    this.worker.postMessage(text);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  private fail(error: Error): void {
    this.failure ??= error;
    for (const { reject } of this.waiting.splice(0)) reject(this.failure);
  }
}

let thread: ParserThread | undefined;

export const isHcl2jsonStarted = (): boolean => thread !== undefined;

/** For a caller that has other work to do before its first question. */
export function startHcl2json(): ParserThread {
  return (thread ??= new ParserThread());
}

export async function diagnose(text: string): Promise<HclDiagnostic[]> {
  return diagnosticsOf(await startHcl2json().errorIn(text));
}
