import { expect, test } from "vitest";
import { prose } from "../../src/base/prose";
import { reportJson } from "../../src/output/json";
import { relocateReport } from "../../src/output/relocate";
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

test("relocates every path in the name of an environment", () => {
  const environments = [
    "net",
    "net with net/prod.tfvars",
    ". with dev.tfvars",
    "made with care",
    "net in workspace a",
    "net with all.tfvars, net/a, b.tfvars in workspace a",
  ];
  const { findings } = relocateReport(aReport([aFinding({ environments })]), (path) => `<${path}>`);
  expect(findings[0].environments).toEqual([
    "<net>",
    "<net> with <net/prod.tfvars>",
    "<.> with <dev.tfvars>",
    "<made with care>",
    "<net> in workspace a",
    "<net> with <all.tfvars>, <net/a, b.tfvars> in workspace a",
  ]);
});

test("says what a change does to each block", () => {
  const instances = [
    { action: "destroy", address: "aws_subnet.this[0]" },
    { action: "add", address: 'aws_subnet.this["a"]' },
  ] as const;
  const change = { environment: "net", address: "aws_subnet.this", instances };
  const report = relocateReport(aReport([], { existing: 0, changes: [change] }), (path) => `../${path}`);
  expect(JSON.parse(reportJson(report)).changes).toEqual([
    { ...change, environment: "../net", added: 1, removed: 1, moved: 0 },
  ]);
});
