// Asks real Terraform about every `expr` in the recordings, and writes its answers back.
// To add a case, append a line with only `expr`. It uses $TERRAFORM, or else `terraform` on PATH, and needs no provider.
//
//   node scripts/record-expressions.js [--check] [FILE...]
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";

const inTests = (path) => join(import.meta.dirname, "../test", path);
const RECORDINGS = ["eval/expressions/expressions.jsonl", "functions/recorded.jsonl", "values/recorded.jsonl"].map(
  inTests,
);

function terraform(directory, args, input) {
  const options = { cwd: directory, input, encoding: "utf8", maxBuffer: Infinity };
  const run = spawnSync(process.env.TERRAFORM ?? "terraform", args, options);
  if (run.error) throw run.error;
  return run;
}

function outputOf(run) {
  if (run.status !== 0) throw new Error(run.stderr);
  return run.stdout;
}

function writeScope(directory) {
  copyFileSync(inTests("eval/expressions/expressions.scope.tf"), join(directory, "scope.tf"));
  for (const [path, text] of Object.entries(JSON.parse(readFileSync(inTests("eval/expressions/files.json"), "utf8")))) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
}

/** Each expression has a file of its own, so that an error names it. One that fails is dropped for the next plan. */
function planWithoutFailures(directory, expressions) {
  const errors = new Map();
  const write = (name, source) => writeFileSync(join(directory, `${name}.tf`), `locals {\n${name} = ${source}\n}\n`);
  const all = (change) => `{\n${[...expressions.keys()].map((name) => `${name} = ${change(name)}\n`).join("")}}`;
  expressions.forEach((source, name) => write(name, source));
  write(
    "answers",
    all((name) => `local.${name}`),
  );
  write(
    "present",
    all((name) => `local.${name} != null`),
  );
  writeFileSync(
    join(directory, "main.tf"),
    'resource "terraform_data" "all" {\ninput = [local.answers, local.present]\n}\n',
  );
  for (;;) {
    const run = terraform(directory, ["plan", "-json", "-out=plan"]);
    if (run.status === 0) return errors;
    const messages = run.stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).diagnostic);
    const known = errors.size;
    for (const { summary, range } of messages.filter((diagnostic) => diagnostic?.severity === "error")) {
      const name = range?.filename.replace(/\.tf$/, "");
      if (!expressions.has(name) || errors.has(name)) continue;
      errors.set(name, summary);
      write(name, "null");
    }
    if (errors.size === known) throw new Error(run.stdout + run.stderr);
  }
}

/** Turns what `type()` prints in the console into Terraform's JSON notation. */
function parseType(text) {
  const json = text
    .replace(/(?<=\n)((?: {4})*)([^\n]*): /g, (_, indent, name) => `${indent}${JSON.stringify(name)}: `)
    .replace(/"(?:[^"\\]|\\.)*"|(\w+)(\()?|\)/g, (token, word, opens) => {
      if (word === undefined) return token === ")" ? "]" : token;
      return opens ? `["${word}",` : `"${word}"`;
    });
  return JSON.parse(json.replace(/,(\s*[\]}])/g, "$1"));
}

function withUnknowns(value, unknown) {
  if (unknown === true) return "<unknown>";
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item, i) => withUnknowns(item, unknown?.[i]));
  const keys = Object.keys({ ...value, ...unknown }).sort();
  return Object.fromEntries(keys.map((key) => [key, withUnknowns(value[key], unknown?.[key])]));
}

function markedPaths(marks, path = []) {
  if (marks === true) return [path];
  const members = Array.isArray(marks) ? [...marks.entries()] : Object.entries(marks || {});
  return members.flatMap(([key, member]) => markedPaths(member, [...path, key]));
}

/** The fields that this script does not measure, such as the `for_each` verdict, stay as they are. */
function answer(directory, lines) {
  const errors = planWithoutFailures(directory, new Map(lines.map(({ expr }, i) => [`e${i}`, expr])));
  const plan = JSON.parse(outputOf(terraform(directory, ["show", "-json", "plan"])));
  const { change } = plan.resource_changes.find(({ name }) => name === "all");
  const [results, present] = withUnknowns(change.after.input, change.after_unknown.input);
  const printed = outputOf(terraform(directory, ["console", "-plan"], "type(local.answers)\n"));
  const [, types] = parseType(printed.slice(printed.indexOf("object(")));
  return lines.map((line, i) => {
    const name = `e${i}`;
    const marks = change.after_sensitive.input[0][name];
    const paths = markedPaths(marks);
    const isRefined = results[name] === "<unknown>" && present[name] === true;
    const measured = errors.has(name)
      ? { result: undefined, type: undefined, sensitive: undefined, refined: undefined, error: errors.get(name) }
      : {
          result: results[name],
          type: types[name],
          sensitive: marks === true || (paths.length > 0 ? paths : undefined),
          refined: isRefined ? { ...line.refined, not_null: true } : undefined,
          error: undefined,
        };
    return JSON.parse(JSON.stringify({ ...line, ...measured }));
  });
}

const { values, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });
for (const path of positionals.length > 0 ? positionals : RECORDINGS) {
  const texts = readFileSync(path, "utf8").trim().split("\n");
  const lines = texts.map((text) => JSON.parse(text));
  const directory = mkdtempSync(join(tmpdir(), "tfloop-expressions-"));
  try {
    writeScope(directory);
    const answers = answer(directory, lines);
    const changed = new Set(answers.filter((line, i) => !isDeepStrictEqual(line, lines[i])));
    console.log(`${path}: ${changed.size} of ${lines.length} differ`);
    if (values.check) {
      changed.forEach((line) => console.log(JSON.stringify(line)));
      if (changed.size > 0) process.exitCode = 1;
    } else {
      writeFileSync(
        path,
        answers.map((line, i) => `${changed.has(line) ? JSON.stringify(line) : texts[i]}\n`).join(""),
      );
    }
  } finally {
    rmSync(directory, { recursive: true });
  }
}
