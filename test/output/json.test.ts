import { expect, test } from "vitest";
import { prose } from "../../src/base/prose";
import { reportJson } from "../../src/output/json";
import { relocateReport } from "../../src/output/relocate";
import { aName, namesIn } from "../support/deployment-names";
import { aFinding, aFix, aReport, placeAt } from "./terminal-fixtures";

test("gives places and edits by line and column, under the reader's paths", () => {
  const finding = aFinding({ fix: aFix(), related: [{ place: placeAt("names"), message: prose`Made here` }] });
  expect(JSON.parse(reportJson(relocateReport(aReport([finding]), (path) => `../${path}`)))).toMatchObject({
    findings: [
      {
        rule: "for-each-type",
        severity: "error",
        path: "../main.tf",
        line: 6,
        endLine: 6,
        address: "terraform_data.this",
        message: "`for_each` is given a tuple. Terraform takes only a map or a set of strings.",
        related: [{ path: "../main.tf", line: 2, message: "Made here" }],
        fix: {
          title: "Wrap it in `toset()`",
          safety: "safe",
          edits: [{ path: "../main.tf", line: 6, column: 14, endLine: 6, endColumn: 25, text: "toset(local.names)" }],
        },
      },
    ],
    loops: { total: 2, decided: 1 },
  });
});

test("escapes what a terminal or a runner would obey, and loses nothing", () => {
  const address = "\n::error::a ##[error]b \u001b[2J \u009b \u202e \u{e0041} \\##[";
  const json = reportJson(aReport([aFinding({ address })]));
  expect(json).not.toMatch(/^\s*::|##\[|(?!\n)[\p{Cc}\p{Cf}]/mu);
  expect(JSON.parse(json).findings[0].address).toBe(address);
});

test("relocates every path in the name of a deployment", () => {
  const deployments = [
    aName("net"),
    aName("net", "net/prod.tfvars"),
    aName(".", "dev.tfvars"),
    aName("made with care.d"),
    { ...aName("net"), workspace: "a" },
    { ...aName("net", "all.tfvars", "net/a, b.tfvars"), workspace: "a" },
    { ...aName(".", "a.tftest.hcl"), run: "one" },
  ];
  const { findings } = relocateReport(aReport([aFinding({ deployments })]), (path) => `<${path}>`);
  expect(namesIn(findings[0])).toEqual([
    "<net>",
    "<net> with <net/prod.tfvars>",
    "<.> with <dev.tfvars>",
    "<made with care.d>",
    "<net> in workspace a",
    "<net> with <all.tfvars>, <net/a, b.tfvars> in workspace a",
    "<.> with <a.tftest.hcl> (run one)",
  ]);
});

test("says what a change does to each block", () => {
  const instances = [
    { action: "destroy", address: "aws_subnet.this[0]" },
    { action: "add", address: 'aws_subnet.this["a"]' },
  ] as const;
  const change = { deployment: aName("net"), address: "aws_subnet.this", instances };
  const report = relocateReport(aReport([], { existing: 0, changes: [change] }), (path) => `../${path}`);
  expect(JSON.parse(reportJson(report)).changes).toEqual([
    { address: change.address, instances, environment: "../net", added: 1, removed: 1, moved: 0 },
  ]);
});
