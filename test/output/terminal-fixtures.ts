import type { Finding } from "../../src/report/finding";
import type { Fix } from "../../src/report/fix";
import { prose } from "../../src/base/prose";
import { placeOf } from "../../src/base/range";
import type { Report } from "../../src/report/report";
import type { Terminal } from "../../src/output/text/terminal";

export const PLAIN: Terminal = { columns: 80, paint: (_, text) => text };

export const MAIN = `locals {
  names = ["a", "b"]
}

resource "terraform_data" "this" {
  for_each = local.names
}
`;

export function rangeOf(fragment: string, text = MAIN, path = "main.tf") {
  const start = text.indexOf(fragment);
  return { path, start, end: start + fragment.length };
}

export const placeAt = (fragment: string, text = MAIN, path = "main.tf") =>
  placeOf(rangeOf(fragment, text, path), text);

export function aFix(overrides: Partial<Fix> = {}): Fix {
  return {
    title: prose`Wrap it in ${"toset()"}`,
    safety: "safe",
    edits: [{ ...rangeOf("local.names"), text: "toset(local.names)" }],
    destroys: [],
    diffOnly: false,
    uncovers: [],
    ...overrides,
  };
}

export function aFinding(overrides: Partial<Finding> = {}): Finding {
  return {
    rule: "for-each-type",
    severity: "error",
    place: placeAt("local.names"),
    address: "terraform_data.this",
    headline: prose`${"for_each"} is given a tuple`,
    detail: prose`Terraform takes only a map or a set of strings.`,
    related: [],
    deployments: [],
    fingerprint: "0a1b",
    gates: true,
    ...overrides,
  };
}

export function aReport(findings: Finding[], overrides: Partial<Report> = {}): Report {
  return { findings, modules: 1, loops: { total: 2, decided: 1 }, sources: new Map([["main.tf", MAIN]]), ...overrides };
}
