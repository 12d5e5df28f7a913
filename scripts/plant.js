// Plants loop mistakes in copies of real checkouts, one at a time, and scores dist/cli.js on them. The author's code is
// the right repair. --each is the number of sites for each kind of mistake, and --show lists those that fall short.
//
//   npm run plant -- [--seed N] [--each N] [--show] CHECKOUT...
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { applied, isCode, MISTAKES } from "./plant/mistakes.js";

const CLI = join(import.meta.dirname, "../dist/cli.js");
const MEASURES = ["found", "once", "fixed", "restored"];

const { values: options, positionals: checkouts } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    each: { type: "string", default: "12" },
    show: { type: "boolean" },
  },
});
if (checkouts.length === 0) throw new Error("Name at least one checkout.");

function findingsIn(cwd) {
  const args = [CLI, "check", ".", "--format", "json"];
  const { stdout } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: 1 << 30 });
  return JSON.parse(stdout).findings.filter(({ severity }) => severity !== "notice");
}

function filesOf(checkout, copy) {
  cpSync(checkout, copy, { recursive: true, verbatimSymlinks: true });
  const old = new Set(findingsIn(copy).map(({ fingerprint }) => fingerprint));
  return readdirSync(copy, { recursive: true })
    .filter((name) => name.endsWith(".tf") && lstatSync(join(copy, name)).isFile())
    .sort()
    .map((name) => ({ checkout, copy, old, name, text: readFileSync(join(copy, name), "utf8") }));
}

function chosenSites(files, find) {
  const lot = ({ file, edits }) =>
    createHash("sha1").update(`${options.seed} ${file.name} ${edits[0].start}`).digest("hex");
  return files
    .flatMap((file) => find(file.text).map((edits) => ({ file, edits })))
    .filter(({ file, edits }) => isCode(file.text, edits))
    .sort((a, b) => lot(a).localeCompare(lot(b)))
    .slice(0, Number(options.each));
}

/** Undefined where the pattern has broken the syntax. */
function trial({ file: { copy, name, text, old }, edits }) {
  const faulty = applied(text, edits);
  writeFileSync(join(copy, name), faulty);
  const added = findingsIn(copy).filter(({ fingerprint }) => !old.has(fingerprint));
  writeFileSync(join(copy, name), text);
  if (added.some(({ rule }) => rule === "syntax")) return undefined;
  const fixes = added.flatMap(({ fix }) => fix ?? []);
  const squeezed = (code) => code.replace(/\s+/g, "");
  const restores = (fix) =>
    fix.edits.every(({ path }) => path === name) && squeezed(applied(faulty, fix.edits)) === squeezed(text);
  return { found: added.length > 0, once: added.length === 1, fixed: fixes.length > 0, restored: fixes.some(restores) };
}

const tally = (results) =>
  MEASURES.map((measure) => `${measure} ${results.filter((each) => each[measure]).length}/${results.length}`).join(
    ", ",
  );

const scratch = mkdtempSync(join(tmpdir(), "tfloop-plant-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const files = checkouts.flatMap((checkout, position) => filesOf(checkout, join(scratch, String(position))));
const all = Object.entries(MISTAKES).flatMap(([mistake, find]) => {
  const results = chosenSites(files, find).flatMap((site) => {
    const result = trial(site);
    const shortfall = options.show && result && MEASURES.find((measure) => !result[measure]);
    const line = site.file.text.slice(0, site.edits[0].start).split("\n").length;
    if (shortfall) console.log(`  not ${shortfall}: ${join(site.file.checkout, site.file.name)}:${line}`);
    return result ?? [];
  });
  console.log(`${mistake}: ${tally(results)}`);
  return results;
});
console.log(tally(all));
