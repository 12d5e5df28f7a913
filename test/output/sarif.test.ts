import { expect, test } from "vitest";
import { RULE_IDS } from "../../src/analysis";
import { prose } from "../../src/base/prose";
import { reportSarif } from "../../src/output/sarif";
import { aName } from "../support/deployment-names";
import { sarifRun } from "../support/sarif";
import { aFinding, aReport, MAIN, placeAt } from "./terminal-fixtures";

test("a finding becomes a result with its region, chain, environment and fingerprint", () => {
  const finding = aFinding({
    rule: "invalid-collection",
    severity: "notice",
    place: placeAt("local.names", MAIN, "my stack/é#1.tf"),
    deployments: [aName("net", "net/prod.tfvars")],
    related: [{ place: placeAt('["a", "b"]'), message: prose`set to ${"{0} [a](b)"}` }],
  });
  expect(sarifRun(reportSarif(aReport([finding]))).results).toMatchObject([
    {
      ruleId: "invalid-collection",
      level: "note",
      message: { text: expect.stringMatching(/given a tuple\n.*\n.*net with net\/prod.tfvars/) },
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: "my%20stack/%C3%A9%231.tf" },
            region: { startLine: 6, startColumn: 14, endLine: 6, endColumn: 25 },
          },
        },
      ],
      relatedLocations: [{ message: { text: "set to `{{0}} [a]\\(b)`" } }],
      partialFingerprints: { "tfloop/v1": "0a1b" },
    },
  ]);
});

test("a clean run describes every rule as code scanning requires", () => {
  const { results, tool } = sarifRun(reportSarif(aReport([])));
  expect(results).toEqual([]);
  const text = { text: expect.stringMatching(/^.{10,1024}$/) };
  expect(tool.driver.rules).toMatchObject(
    [...RULE_IDS, "syntax", "limit", "internal-error"].map((id) => ({
      id,
      shortDescription: text,
      fullDescription: text,
      help: text,
    })),
  );
});
