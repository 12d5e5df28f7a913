export const EXIT = { passed: 0, findings: 1, couldNotRun: 2 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Ends once the output has left. Node would first wait for idle connections, and free its memory. */
export async function exitWhenWritten(exitCode: number): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((written) => stream.write("", written));
  }
  // A failed write is reported before this runs.
  setImmediate(() => process.exit(exitCode));
}
