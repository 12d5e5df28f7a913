import { styleText } from "node:util";
import type { Terminal } from "../output/text/terminal";

const WIDEST_PROSE = 110;

/** Node decides on colour, from the stream, NO_COLOR and FORCE_COLOR. */
export function terminalOf(stream: NodeJS.WriteStream): Terminal {
  return {
    columns: stream.isTTY && stream.columns > 0 ? Math.min(stream.columns, WIDEST_PROSE) : WIDEST_PROSE,
    paint: (style, text) => styleText(style, text, { stream }),
  };
}
