import { expect, test } from "vitest";
import { plainText } from "../../../src/base/prose";
import { reportJson } from "../../../src/output/json";
import { reportMarkdown } from "../../../src/output/markdown/report";
import { reportSarif } from "../../../src/output/sarif";
import { reportText } from "../../../src/output/text/report";
import { GATE_CHANGES, headOf } from "./gate-changes";
import { reportOn } from "../support";

const reportFor = (name) => reportOn(headOf(GATE_CHANGES[name]), { base: GATE_CHANGES[name].base });
const asText = (report) => reportText(report, { width: 500, paint: (_, text) => text });

test.each(Object.entries(GATE_CHANGES))("%s", async (name, { verdict, says = "", unchecked = [] }) => {
  const report = await reportFor(name);
  const findings = report.findings.filter(({ severity }) => severity !== "notice");
  expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(verdict);
  expect(findings.filter(({ gates }) => !gates)).toEqual([]);
  expect(plainText(findings[0]?.detail ?? [])).toContain(says);
  expect(report.unchecked.map(({ reason, path }) => `${reason} ${path}`)).toEqual(unchecked);
});

test.each([asText, reportMarkdown, reportJson])("%o says what went unchecked", async (write) => {
  expect(write(await reportFor("an unreadable file is left alone"))).toMatch(/x\.tf`? cannot be read, as at the base/);
});

test.each([asText, reportMarkdown, reportJson, reportSarif])("%o says how to ignore an error", async (write) => {
  expect(write(await reportFor("its trigger changes"))).toContain("# tfloop-ignore: unknown-keys -- reason");
  expect(write(await reportFor("an unreadable file is edited"))).not.toContain("tfloop-ignore");
});

test.each(["its trigger changes", "the data file of a loop is renamed", "a var file gives the empty value"])(
  "the ignore comment works where the advice puts it when %s",
  async (name) => {
    const [{ ignore }] = JSON.parse(reportJson(await reportFor(name))).findings;
    const [, comment, line, path] = /`(.*)` above line (\d+) of `(.*)`/.exec(ignore);
    const head = headOf(GATE_CHANGES[name]);
    const ignored = head[path]
      .split("\n")
      .toSpliced(line - 1, 0, comment)
      .join("\n");
    const { findings } = await reportOn({ ...head, [path]: ignored }, { base: GATE_CHANGES[name].base });
    expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
  },
);
