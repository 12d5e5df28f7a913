import { structuredPatch } from "diff";
import { diffOf } from "../../src/github/diff";
import type { Finding } from "../../src/report/finding";
import type { Edit, Fix } from "../../src/report/fix";
import { prose } from "../../src/base/prose";
import type { Report } from "../../src/report/report";

/** Thirty lines, from `line 1` to `line 30`. */
export const TEXT = Array.from({ length: 30 }, (_, index) => `line ${index + 1}\n`).join("");

export function at(line: number, endLine = line, path = "main.tf") {
  return { path, line, endLine, column: 1, endColumn: 2 };
}

export function replacing(old: string, text: string, source = TEXT, path = "main.tf"): Edit {
  const start = source.indexOf(old);
  return { path, start, end: start + old.length, text };
}

export function fixOf(edits: Edit[], more: Partial<Fix> = {}): Fix {
  return { title: prose`Mend it`, safety: "safe", edits, destroys: [], diffOnly: false, uncovers: [], ...more };
}

export function findingOf(more: Partial<Finding> = {}): Finding {
  return {
    rule: "missing-key",
    severity: "error",
    place: at(10),
    address: "terraform_data.web",
    headline: prose`There is no key ${'"b"'}`,
    detail: prose`Terraform stops here.`,
    related: [],
    deployments: [],
    fingerprint: "ab12",
    gates: true,
    ...more,
  };
}

export function reportOf(findings: Finding[], more: Partial<Report> = {}): Report {
  const sources = new Map(["main.tf", "other.tf"].map((path) => [path, TEXT]));
  return { findings, modules: 1, loops: { total: 3, decided: 2 }, sources, ...more };
}

export function patchBetween(base: string, head: string) {
  const { hunks } = structuredPatch("", "", base, head, "", "", { context: 3 });
  return hunks
    .flatMap((hunk) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines])
    .join("\n");
}

/** The diff of a change that adds these lines of `TEXT` to main.tf. */
export function diffAdding(...lines: number[]) {
  const base = lines.reduce((text, line) => text.replace(`line ${line}\n`, ""), TEXT);
  return diffOf([{ filename: "main.tf", patch: patchBetween(base, TEXT) }]);
}
