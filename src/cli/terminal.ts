import { styleText } from "node:util";
import type { Progress } from "../analysis";
import { plainText, type Prose } from "../base/prose";
import type { Terminal } from "../output/text/terminal";
import { visibleLines } from "../output/visible";

const WIDEST_PROSE = 110;

/** Node decides on colour, from the stream, NO_COLOR and FORCE_COLOR. */
export function terminalOf(stream: NodeJS.WriteStream): Terminal {
  return {
    columns: stream.isTTY && stream.columns > 0 ? Math.min(stream.columns, WIDEST_PROSE) : WIDEST_PROSE,
    paint: (style, text) => styleText(style, text, { stream }),
  };
}

export function writeNote(note: Prose): void {
  process.stderr.write(visibleLines(`note: ${plainText(note)}\n`));
}

const QUIET_MILLISECONDS = 1000;
const REDRAW_MILLISECONDS = 100;
const ERASE_LINE = "\r\u001B[K";
const VERBS: Readonly<Record<Progress["stage"], string>> = {
  downloading: "Downloading",
  evaluating: "Evaluating",
  verifying: "Verifying fixes",
};

type Screen = Pick<NodeJS.WriteStream, "isTTY" | "columns" | "write">;

/** Runs `work` with one line of progress on a terminal, once it has gone on for a while, and erases that afterwards. */
export async function withProgress<Result>(
  screen: Screen,
  work: (onProgress: ((progress: Progress) => void) | undefined) => Promise<Result>,
): Promise<Result> {
  if (!screen.isTTY || process.env.TERM === "dumb") return work(undefined);
  const firstDue = performance.now() + QUIET_MILLISECONDS;
  let due = firstDue;
  try {
    return await work(({ stage, done, total, path }) => {
      if (performance.now() < due) return;
      due = performance.now() + REDRAW_MILLISECONDS;
      const line = visibleLines(`${VERBS[stage]} ${done + 1}/${total}: ${path}`.replaceAll("\n", " "));
      // A line that wraps could not be erased, and a character may be two columns wide.
      const width = /^[ -~]*$/.test(line) ? screen.columns : screen.columns / 2;
      screen.write(
        ERASE_LINE +
          Array.from(line)
            .slice(0, width - 1)
            .join(""),
      );
    });
  } finally {
    if (due > firstDue) screen.write(ERASE_LINE);
  }
}
