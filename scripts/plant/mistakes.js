// Ordinary mistakes with loops. They are found by pattern, so that the measure owes nothing to our own parser.

// The offset just past the bracket that closes the one at `open`. Good enough for formatted code.
function closing(text, open) {
  for (let depth = 0, at = open; at < text.length; at += 1) {
    if ("([{".includes(text[at])) depth += 1;
    else if (")]}".includes(text[at]) && (depth -= 1) === 0) return at + 1;
  }
  return text.length;
}

const edit = (start, end, text = "") => ({ start, end, text });
export const applied = (text, edits) =>
  edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((all, e) => all.slice(0, e.start) + e.text + all.slice(e.end), text);
const sites = (text, pattern, edits) =>
  [...text.matchAll(pattern)].map((m) => edits(m, m.index + m[0].length)).filter(Boolean);
const unwrapped = (text, name, start) => {
  const end = closing(text, start + name.length);
  return [edit(start, start + name.length + 1), edit(end - 1, end)];
};

function iteratorReads(text, edits) {
  return sites(text, /dynamic "(\w+)" \{/g, (block, open) => {
    const body = text.slice(open, closing(text, open - 1));
    const read = new RegExp(`(?<![\\w.])${block[1]}\\.value\\.(?!key\\b|value\\b)\\w`).exec(body);
    return read && edits(open + read.index, block[1]);
  });
}

const LOOPED = String.raw`(?<![\w.])(?:data\.)?(?:module|[a-z0-9]+_\w+)\.[\w-]+`;
const isReference = (m) => !/^\w+\.value\b/.test(m[0]);

/** From the name of a mistake to the ways of making it in a text. Each way is a list of edits. */
export const MISTAKES = {
  "no [each.key]": (text) =>
    sites(
      text,
      new RegExp(`${LOOPED}\\[each\\.key\\](?=\\.)`, "g"),
      (m, end) => isReference(m) && [edit(end - 10, end)],
    ),
  "no [0]": (text) =>
    sites(text, new RegExp(`${LOOPED}\\[0\\](?=\\.)`, "g"), (m, end) => isReference(m) && [edit(end - 3, end)]),
  "no .value": (text) => iteratorReads(text, (at, name) => [edit(at + name.length, at + name.length + 6)]),
  "each for the iterator": (text) => iteratorReads(text, (at, name) => [edit(at, at + name.length, "each")]),
  "no toset": (text) =>
    sites(
      text,
      /^ {2}for_each *= (?=toset\(\s*(?:\[|(?:flatten|concat|keys|distinct|compact|values|split)\())/gm,
      (_, end) => unwrapped(text, "toset", end),
    ),
  "no flatten": (text) =>
    sites(text, /(?<=^ {2}\w+ *= )flatten\((?=\[\s*for [^:]+:\s*\[\s*for )/gm, (m) =>
      unwrapped(text, "flatten", m.index),
    ),
  "no ...": (text) =>
    sites(text, /\bmerge\(\[(?=\s*for )/g, (_, open) => {
      const end = closing(text, open - 1);
      return text.startsWith("...", end) && [edit(end, end + 3)];
    }),
  "map stays nested": (text) =>
    sites(text, /(?<=^ {2}\w+ *= )merge\(\[\s*for (\w+), \w+ in [^:?]+:(?=\s*\{\s*for )/gm, (m, colon) => {
      const end = closing(text, m.index + 6);
      return (
        text.startsWith("...)", end) && [
          edit(m.index, m.index + 7, "{"),
          edit(colon, colon, ` ${m[1]} =>`),
          edit(end - 1, end + 4, "}"),
        ]
      );
    }),
  "list for a map": (text) =>
    sites(text, /^( {2}for_each *= )\{(\s*for [^:?]+:)\s*[\w.]+ =>/gm, (m, arrow) => {
      const open = m.index + m[1].length;
      const end = closing(text, open);
      return [edit(open, arrow, `[${m[2]}`), edit(end - 1, end, "]")];
    }),
};

/** False inside a comment or a description. */
export function isCode(text, [{ start }]) {
  const line = text.slice(text.lastIndexOf("\n", start - 1) + 1, start);
  return !/#|\/\/|description/.test(line) && text.lastIndexOf("/*", start) <= text.lastIndexOf("*/", start);
}
