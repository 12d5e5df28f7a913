import type { Place } from "../../base/range";
import { inlineCode } from "./text";

/** `filesUrl` is where the analysed commit's files can be read: `https://github.com/OWNER/REPO/blob/SHA`. */
export function placeLink({ path, line, endLine }: Place, filesUrl: string | undefined): string {
  const label = inlineCode(`${path}:${line}`);
  if (filesUrl === undefined) return label;
  const lines = endLine > line ? `L${line}-L${endLine}` : `L${line}`;
  return `[${label}](${filesUrl}/${path.split("/").map(encodeSegment).join("/")}#${lines})`;
}

function encodeSegment(segment: string): string {
  return encodeURIComponent(segment).replaceAll("(", "%28").replaceAll(")", "%29");
}
