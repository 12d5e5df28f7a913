import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { picomatch } from "../base/libraries";
import { memoizedByText, memoizedWeakly } from "../base/memoized";
import { prose } from "../base/prose";
import { convert } from "../values/convert";
import { set } from "../values/set";
import { BOOL, DYNAMIC, OPAQUE, STRING, setType } from "../values/type";
import { bool, string, type Value } from "../values/value";
import { isOpen, textOf } from "./arguments";
import type { CallContext } from "./contract";
import { MAPPINGS, Rejection, expectKind, giveUp, reject } from "./rejection";
import { ANY, TEXT, onText, type Call, type Family, type Parameter, type Signature } from "./signature";

function read(context: CallContext, path: Value): Buffer {
  if (context.isRemoved?.(textOf(path)))
    throw new Rejection({ kind: "failure", reason: prose`this change removes or renames the file`, fileRemoved: true });
  return context.readFile(textOf(path)) ?? giveUp();
}

const textIn = memoizedWeakly((bytes: Buffer): string =>
  isUtf8(bytes) ? bytes.toString() : reject(prose`the file is not valid UTF-8`, 0),
);

/** A function from a file's path to a string. Every instance of a block may ask for the same file. */
export function onFile(compute: (bytes: Buffer) => string): Signature {
  const once = memoizedWeakly((bytes: Buffer) => string(compute(bytes)));
  return { parameters: [TEXT], returns: STRING, run: ({ context }, path) => once(read(context, path)) };
}

/** A larger file, such as an archive of code, is opaque, so that it cannot take evaluation past a limit. */
const MAX_BYTES_ENCODED = 1024 * 1024;

const WILDCARD = /[*?[{\\]/;
/** Where picomatch and Terraform's matcher part ways: groups, escapes, ranges, and negated or named classes. */
const READ_DIFFERENTLY = /[()|\\"]|\[[!:]|\.\.|\{[^,]*\}|[}\]]\+/;

const matcherOf = memoizedByText((glob: string): ((file: string) => boolean) => {
  // Two stars cross directories only as a whole segment.
  const strict = glob.replace(/[^/]+/g, (segment) => (segment === "**" ? segment : segment.replace(/\*+/g, "*")));
  return picomatch()(strict, {
    dot: true,
    nonegate: true,
    literalBrackets: false,
    strictSlashes: true,
    windows: false,
  });
});

function fileset({ context }: Call, directory: Value, pattern: Value): Value {
  const segments = posix.join(".", textOf(pattern)).split("/");
  const fixed = segments.slice(0, -1).findIndex((segment) => WILDCARD.test(segment));
  const [start, glob] = [posix.join(...segments.slice(0, fixed)), segments.slice(fixed).join("/")];
  // From a parent, a deep pattern can come back in, and we do not know our own directory's name.
  const mayReenter = start.endsWith("..") && /\/|\*\*/.test(glob);
  if (WILDCARD.test(textOf(directory)) || READ_DIFFERENTLY.test(glob) || mayReenter) giveUp();
  const top = posix.join(textOf(directory), start);
  const files = context.listFiles(top) ?? (context.presumesAbsent?.(top) ? [] : giveUp());
  const matches = matcherOf(glob);
  return set(
    STRING,
    files.filter((file) => matches(file)).map((file) => string(posix.join(start, file))),
  );
}

function render(context: CallContext, template: string, variables: Value): Value {
  expectKind(variables, MAPPINGS, 1);
  return variables.kind === "mapping" && !isOpen(variables)
    ? context.renderTemplate(template, variables.entries)
    : giveUp();
}

function templatestring({ context }: Call, template: Value, variables: Value): Value {
  const text = convert(render(context, textOf(template), variables), STRING);
  return text.kind === "mismatch" || text.kind === "null" ? giveUp() : text;
}

function basename(path: string): string {
  return posix.basename(path) || (path === "" ? "." : "/");
}

function dirname(path: string): string {
  return posix.normalize(path.slice(0, path.lastIndexOf("/") + 1)).replace(/(?<=.)\/$/s, "");
}

const VARIABLES: Parameter = { ...ANY, sees: "members" };

export const files: Family = {
  file: onFile(textIn),
  filebase64: onFile((bytes) => (bytes.length > MAX_BYTES_ENCODED ? giveUp() : bytes.toString("base64"))),
  fileexists: {
    parameters: [TEXT],
    returns: BOOL,
    run: ({ context }, path) =>
      context.isRemoved?.(textOf(path)) || context.presumesAbsent?.(textOf(path))
        ? bool(false)
        : context.readFile(textOf(path)) === undefined
          ? giveUp()
          : bool(true),
  },
  fileset: { parameters: [TEXT, TEXT], returns: setType(STRING), run: fileset },
  templatefile: {
    parameters: [TEXT, VARIABLES],
    // A template that is one interpolation may give any type.
    returns: (...args) => (args.some(({ kind }) => kind === "unknown") ? DYNAMIC : OPAQUE),
    mayBeNull: true,
    run: ({ context }, path, variables) => render(context, textIn(read(context, path)), variables),
  },
  templatestring: { parameters: [TEXT, VARIABLES], returns: STRING, run: templatestring },
  pathexpand: onText(1, (path) => (path.startsWith("~") ? giveUp() : path)),
  basename: onText(1, basename),
  dirname: onText(1, dirname),
};
