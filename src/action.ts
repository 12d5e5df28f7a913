import { exitWhenWritten } from "./cli/exit";
import { tuneForShortRuns } from "./cli/tuning";
import { run } from "./github/run";

tuneForShortRuns();
void run().then(() => exitWhenWritten(Number(process.exitCode ?? 0)));
