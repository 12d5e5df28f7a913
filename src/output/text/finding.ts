import type { Place } from "../../base/range";
import type { Finding, Severity } from "../../report/finding";
import { commandLines } from "../commands";
import { visible } from "../visible";
import { deploymentNote, howToIgnore } from "../wording";
import { codeFrame, gutter } from "./code-frame";
import { fixLines } from "./fix";
import { paragraph, proseLine, type Style, type Terminal } from "./terminal";

export const SEVERITY_STYLE: Readonly<Record<Severity, Style>> = { error: "red", warning: "yellow", notice: "blue" };

const DOES_NOT_GATE = ["Another error hid this at the base, and its code is unchanged, so it does not fail the check."];

export function findingLines(finding: Finding, sources: ReadonlyMap<string, string>, terminal: Terminal): string[] {
  const { severity, rule, headline, detail, hint, fix } = finding;
  const deployments = deploymentNote(finding);
  const advice = howToIgnore(finding);
  const kind = terminal.paint(SEVERITY_STYLE[severity], `${severity}[${rule}]`);
  return [
    terminal.paint("bold", `${kind}: ${proseLine(headline, terminal)}`),
    ...placeLines(finding, sources, terminal),
    ...paragraph(detail, terminal, "  "),
    ...(finding.gates ? [] : paragraph(DOES_NOT_GATE, terminal, "  ")),
    ...(deployments ? paragraph(deployments, terminal, "  ") : []),
    ...(hint ? paragraph(hint, terminal, "  ", { text: "Hint:", style: "bold" }) : []),
    ...commandLines(finding).map((line) => `    ${line}`),
    ...(fix ? fixLines(fix, sources, terminal) : []),
    ...(advice ? paragraph(advice, terminal, "  ") : []),
  ];
}

export function location({ path, line, column }: Place): string {
  return `${visible(path)}:${line}:${column}`;
}

function placeLines(finding: Finding, sources: ReadonlyMap<string, string>, terminal: Terminal): string[] {
  const { place, address, related, severity } = finding;
  const lastLine = Math.max(place.endLine, ...related.map((other) => other.place.endLine));
  const frame = { terminal, digits: Math.max(3, String(lastLine).length) };
  const code = (at: Place, style: Style): string[] => {
    const source = sources.get(at.path);
    return source === undefined ? [] : codeFrame(at, source, style, frame);
  };
  return [
    `${gutter(frame, "┌─")} ${location(place)}${address ? terminal.paint("dim", ` in ${visible(address)}`) : ""}`,
    ...code(place, SEVERITY_STYLE[severity]),
    ...related.flatMap((other) => [
      `${gutter(frame, "├─")} ${location(other.place)}: ${proseLine(other.message, terminal)}`,
      ...code(other.place, "blue"),
    ]),
    gutter(frame, "└─"),
  ];
}
