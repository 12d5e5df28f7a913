// Imported before anything else: an old Node would crash on our other imports with exit code 1, which means findings.
import { EXIT } from "./exit";

// The newest part of Node that we use. Node 21 and 22.2 lack it too.
if (!("getBuiltinModule" in (process as object))) {
  process.stderr.write(
    `error: tfloop needs Node 20.20, or 22.3 or later, and ${process.execPath} is ${process.version}.\n` +
      (process.env.PRE_COMMIT ? 'To have pre-commit install one, give the hook `language_version: "24.15.0"`.\n' : ""),
  );
  process.exit(EXIT.couldNotRun);
}
