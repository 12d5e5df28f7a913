import type * as Sarif from "sarif";
import { version } from "../../package.json";
import { plainText } from "../base/prose";
import type { Place } from "../base/range";
import type { Finding, Severity } from "../report/finding";
import type { Report } from "../report/report";
import { RULE_DESCRIPTIONS, type RuleDescription } from "./rule-descriptions";
import { visibleJson } from "./visible";
import { plainFinding } from "./wording";

/** Code scanning rejects a run with more. */
const MAX_RESULTS = 25_000;

const LEVELS = { error: "error", warning: "warning", notice: "note" } as const satisfies Record<Severity, string>;

export function reportSarif({ findings }: Report): string {
  const rules = RULE_DESCRIPTIONS.map(ruleData);
  const log: Sarif.Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "tfloop", semanticVersion: version, rules } },
        columnKind: "utf16CodeUnits",
        results: findings.slice(0, MAX_RESULTS).map(resultData),
      },
    ],
  };
  return visibleJson(log);
}

function ruleData({ id, usualSeverity, summary }: RuleDescription): Sarif.ReportingDescriptor {
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: `${summary}.` },
    help: { text: `${summary}. The finding's message says what causes it here.` },
    defaultConfiguration: { level: LEVELS[usualSeverity] },
  };
}

function resultData(finding: Finding): Sarif.Result {
  return {
    ruleId: finding.rule,
    level: LEVELS[finding.severity],
    message: messageData(plainFinding(finding)),
    locations: [locationData(finding.place)],
    relatedLocations: finding.related.map(({ place, message }, index) => ({
      id: index + 1,
      ...locationData(place),
      message: messageData(plainText(message)),
    })),
    // `upload-sarif` adds `primaryLocationLineHash`, and warns of each result that already has another.
    partialFingerprints: { "tfloop/v1": finding.fingerprint },
  };
}

/** Even in plain text, SARIF reads `{0}` as a placeholder and `[text](target)` as a link. */
function messageData(text: string): Sarif.Message {
  return { text: text.replace(/[{}]/g, "$&$&").replaceAll("](", "]\\(") };
}

function locationData({ path, line, column, endLine, endColumn }: Place): Sarif.Location {
  return {
    physicalLocation: {
      artifactLocation: { uri: path.split("/").map(encodeURIComponent).join("/") },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}
