import { primitiveText } from "../../values/convert";
import { membersOf, type Value } from "../../values/value";

export const HIDDEN = "(sensitive)";

/** A count's index, a quoted string with no `${}` in it, or a word. */
const PIECE = /(?<=[\w\]])\[\d+\]|"(?:[^"\\\n$]|\\.|\$\$\{|\$(?!\{))*"…?|[^\s"'`.,:=()[\]{}$]+/g;

export interface Piece {
  /** Without quotes or escapes. */
  readonly text: string;
  readonly isQuoted: boolean;
  /** It is only the start of a longer string. */
  readonly isCut: boolean;
}

/** Rewrites each string and word of some code that could tell a secret. Punctuation and indexes tell none. */
export function replacePieces(code: string, replacement: (piece: Piece) => string | undefined): string {
  return code.replace(PIECE, (written) => {
    if (written.startsWith("[") || !/[\p{L}\p{N}]|^".+"/u.test(written)) return written;
    const [isQuoted, isCut] = [written.startsWith('"'), written.endsWith('"…')];
    const text = isQuoted ? unescaped(written.slice(1, isCut ? -2 : -1)) : written;
    return replacement({ text, isQuoted, isCut }) ?? written;
  });
}

const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

function unescaped(text: string): string {
  return text
    .replace(/\\(u[\da-f]{4}|U00(?:0[\da-f]|10)[\da-f]{4}|.)/g, (_, escape: string) =>
      escape.length > 1 ? String.fromCodePoint(parseInt(escape.slice(1), 16)) : (ESCAPED[escape] ?? escape),
    )
    .replace(/([$%])\1\{/g, "$1{");
}

/** Every piece of a file, and the words inside its strings, since a block's labels are quoted and its address is not. */
export function piecesOf(source: string): Set<string> {
  const pieces = new Set<string>();
  for (const code of [source, source.replaceAll('"', " ")]) replacePieces(code, ({ text }) => void pieces.add(text));
  return pieces;
}

/** The strings, numbers and keys in values. A value that many others hold is walked once. */
export class Texts extends Set<string> {
  private readonly walked = new WeakSet<Value>();

  constructor(private readonly takes: "all" | "unmarked" | "leaves") {
    super();
  }

  addFrom(value: Value): void {
    if (value.sensitive && this.takes === "unmarked") return;
    if (value.kind === "string" || value.kind === "number") this.add(primitiveText(value) ?? "");
    if (this.walked.has(value)) return;
    if (value.kind === "mapping" || value.kind === "sequence") this.walked.add(value);
    // A resource, or an object that is not known yet, has its names in its type.
    const names = value.kind === "mapping" ? value.entries : value.type.kind === "object" && value.type.attributes;
    if (names && this.takes !== "leaves") for (const name of names.keys()) this.add(name);
    for (const member of membersOf(value)) this.addFrom(member);
  }
}
