import { counted } from "../../base/prose";
import type { Finding } from "../../report/finding";
import type { Report } from "../../report/report";
import { coverageOf } from "../coverage";
import { existingNote, noModuleNote } from "../wording";
import { changeSections } from "./change";
import { findingLines, location, SEVERITY_STYLE } from "./finding";
import { fixImpact } from "./fix";
import { proseLine, type Terminal } from "./terminal";

export function reportText(report: Report, terminal: Terminal): string {
  const findings = report.findings.map((finding) => findingLines(finding, report.sources, terminal));
  return joined([
    ...findings,
    ...changeSections(report, terminal),
    ...coverageSections(report, terminal),
    [summary(report, terminal), ...fixesOnOffer(report.findings)],
  ]);
}

/** What `--fix` did, and how many fixes it held back from the findings that are `left`. */
export function appliedText(applied: readonly Finding[], left: readonly Finding[], terminal: Terminal): string {
  const lines = applied.flatMap(({ fix, place, rule }) => {
    if (fix === undefined) return [];
    const heading = `${terminal.paint("green", `fixed[${rule}]`)} ${location(place)}: ${proseLine(fix.title, terminal)}`;
    return [heading, ...fixImpact(fix, terminal)];
  });
  const unsafe = countFixes(left, "unsafe");
  const held = unsafe > 0 ? `, and left ${fixes(unsafe, "unsafe ")}` : "";
  return joined([[...lines, `Applied ${fixes(applied.length)}${held}.`]]);
}

function coverageSections(report: Report, terminal: Terminal): string[][] {
  const { checked, unchecked } = coverageOf(report);
  return [checked, unchecked]
    .filter(({ items }) => items.length > 0)
    .map(({ title, items }) => [
      terminal.paint("bold", title),
      ...items.map((item) => `  ${proseLine(item, terminal)}`),
    ]);
}

function summary(report: Report, terminal: Terminal): string {
  const { findings, existing, modules, loops } = report;
  if (modules === 0 && findings.length === 0) return noModuleNote(report);
  const adjective = existing === undefined ? "" : "new ";
  const counts = (["error", "warning", "notice"] as const).flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count === 0 ? [] : [terminal.paint(SEVERITY_STYLE[severity], counted(count, adjective + severity))];
  });
  const result = counts.length > 0 ? counts.join(", ") : terminal.paint("green", `No ${adjective}findings`);
  const decided = loops.total > 0 ? ` Decided ${loops.decided} of ${counted(loops.total, "loop")}.` : "";

  return `${terminal.paint("bold", result)} in ${counted(modules, "module")}.${decided}${existingNote(report)}`;
}

function fixesOnOffer(findings: readonly Finding[]): string[] {
  const [safe, unsafe] = [countFixes(findings, "safe"), countFixes(findings, "unsafe")];
  const offers = [
    ...(safe > 0 ? [`--fix applies ${fixes(safe, "safe ")}.`] : []),
    ...(unsafe > 0 ? [`--fix --unsafe-fixes ${safe > 0 ? "also " : ""}applies ${fixes(unsafe, "unsafe ")}.`] : []),
  ];
  return offers.length > 0 ? [offers.join(" ")] : [];
}

function countFixes(findings: readonly Finding[], safety: "safe" | "unsafe"): number {
  return findings.filter(({ fix }) => fix?.safety === safety && fix.destroys.length === 0).length;
}

function fixes(count: number, adjective: string = ""): string {
  return counted(count, `${adjective}fix`, `${adjective}fixes`);
}

function joined(sections: readonly (readonly string[])[]): string {
  return `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
