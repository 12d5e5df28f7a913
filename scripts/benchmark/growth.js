import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { SHAPES } from "./shapes.js";
import { command, medianCosts, rounded, run, tfloop } from "./timing.js";

/** What each shape costs at ten times its size, in an audit and in a review. */
export function growth({ runs, shape: only }) {
  return withScratch((scratch) => {
    return (only ? [only] : Object.keys(SHAPES)).map((name) => {
      const shape = SHAPES[name];
      const sizes = [shape.from, shape.from * 10];
      const directories = sizes.map((size) => repositoryOf(join(scratch, `${name}-${size}`), shape, size));
      const [audit, review] = [[], ["--base=HEAD"]].map((options) => {
        const commands = directories.map((directory) => tfloop(directory, "--format=json", ...options));
        const [small, large] = medianCosts(runs, ...commands);
        requireFullCheck(name, JSON.parse(large.stdout), options.length > 0 && (shape.findings?.(sizes[1]) ?? 0));
        return { seconds: large.cpu, cpu: large.cpu / small.cpu, memory: large.megabytes / small.megabytes };
      });
      return {
        shape: name,
        from: shape.from,
        "large CPU s": rounded(audit.seconds),
        "times the CPU": rounded(audit.cpu),
        "times the memory": rounded(audit.memory),
        "--base CPU s": rounded(review.seconds),
        "--base CPU": rounded(review.cpu),
        "--base memory": rounded(review.memory),
      };
    });
  });
}

const COMMANDS = [
  ["findings", "check", "--fail-on=never", "--fix"],
  ["findings", "check", "--fail-on=never", "--fix", "--base=HEAD"],
  ["re-keyed roots", "check", "--fail-on=never", "--fix", "--unsafe-fixes", "--base=HEAD"],
  ["roots", "check", "r0"],
  ["units", "check", "live/unit0"],
  ["roots", "roots"],
  ["units", "roots"],
  ["modules under one root", "explain"],
];

/** The same for the other commands, each on a shape that it has much to do with. */
export function commands({ runs }) {
  return withScratch((scratch) => {
    return COMMANDS.map(([name, ...args], row) => {
      const shape = SHAPES[name];
      const timed = [shape.from, shape.from * 10].map((size) => {
        const directory = repositoryOf(join(scratch, `${row}-${size}`), shape, size);
        const undoFixes = () => write(directory, shape.head(size));
        return Object.assign(command(directory, ...args), args.includes("--fix") && { prepare: undoFixes });
      });
      const [small, large] = medianCosts(runs, ...timed);
      return {
        command: args.filter((arg) => !arg.startsWith("--fail-on")).join(" "),
        shape: name,
        "small s": rounded(small.seconds),
        "large s": rounded(large.seconds),
        "times the CPU": rounded(large.cpu / small.cpu),
        "times the memory": rounded(large.megabytes / small.megabytes),
      };
    });
  });
}

/** A run that stops at a limit, or leaves fixes untried, would look fast. */
function requireFullCheck(name, { findings, loops }, expected) {
  const isFull =
    findings.every(({ fix }) => fix) &&
    (expected === false || findings.length === expected) &&
    (findings.length > 0 || loops.decided === loops.total);
  if (!isFull) throw new Error(`${name} was not checked in full. Of ${findings.length}: ${findings.at(-1)?.message}`);
}

/** The base is committed, and the head is in the work tree. */
export function repositoryOf(directory, { base, head }, size) {
  const git = (...args) => run([directory, "git", "-c", "user.name=benchmark", "-c", "user.email=", ...args]);
  const files = head(size);
  write(directory, base?.(size) ?? files);
  git("init");
  git("add", ".");
  git("commit", "--no-gpg-sign", "--message=Base");
  if (base) write(directory, files);
  else appendFileSync(join(directory, Object.keys(files)[0]), "# Changed\n");
  return directory;
}

function write(directory, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
}

function withScratch(work) {
  const scratch = mkdtempSync(join(tmpdir(), "tfloop-benchmark-"));
  try {
    return work(scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
