import type { CsvError } from "csv-parse/sync";
import { csvParse } from "../base/libraries";
import { memoizedByText } from "../base/memoized";
import { prose, type Prose } from "../base/prose";
import { DYNAMIC, OPAQUE, STRING, listType, objectType } from "../values/type";
import { list, mapping, string, type Value } from "../values/value";
import { textOf } from "./arguments";
import { checkElements } from "./limits";
import { reject } from "./rejection";
import { TEXT, type Family } from "./signature";

/** As in Go, CRLF becomes LF even inside quotes, and a byte-order mark is part of the first column's name. */
function readRecords(text: string): string[][] {
  const { parse } = csvParse();
  try {
    return parse(text.replace(/\r(?=\n|$)/g, ""), { record_delimiter: "\n", skip_empty_lines: true });
  } catch (error) {
    const { code, lines } = error as CsvError & { lines: number };
    const fault =
      code === "CSV_RECORD_INCONSISTENT_FIELDS_LENGTH"
        ? prose`the row at line ${lines} has more or fewer fields than the header`
        : code === "CSV_QUOTE_NOT_CLOSED"
          ? prose`a quote is never closed`
          : prose`a quote is out of place at line ${lines}`;
    return reject(prose`${fault}${likelyCause(text)}`, 0);
  }
}

/** What the first line shows of a spreadsheet's other ways to save. */
function likelyCause(text: string): Prose {
  const [first = ""] = text.split(/\r?\n/, 1);
  if (/\r./.test(first)) return prose`, and lines must end in LF or CRLF, not in CR alone`;
  if (first.startsWith('\uFEFF"')) return prose`, because the text starts with a byte-order mark`;
  const isOtherwiseSeparated = /^sep=/.test(first) || (/[;\t]/.test(first) && !first.includes(","));
  return isOtherwiseSeparated ? prose`, and the first line must be a header that is separated by commas` : [];
}

const decodeCsv = memoizedByText((text: string): Value => {
  const [header, ...rows] = readRecords(text);
  if (header === undefined) reject(prose`there is no header line`, 0);
  if (new Set(header).size < header.length)
    reject(prose`two columns have the same name in the first line, which is the header`, 0);
  checkElements(rows.length * header.length);
  const type = objectType(header.map((name) => [name, STRING]));
  return list(
    type,
    rows.map((row) =>
      mapping(
        type,
        header.map((name, i) => [name, string(row[i] ?? "")]),
      ),
    ),
  );
});

export const csv: Family = {
  csvdecode: {
    parameters: [TEXT],
    returns: ({ kind }) => (kind === "unknown" ? DYNAMIC : listType(OPAQUE)),
    run: (_, text) => decodeCsv(textOf(text)),
  },
};
