import type { CsvError } from "csv-parse/sync";
import { csvParse } from "../libraries";
import { memoizedByText } from "../model/memoized";
import { prose } from "../model/prose";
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
    const isRagged = (error as CsvError).code === "CSV_RECORD_INCONSISTENT_FIELDS_LENGTH";
    return reject(isRagged ? prose`a row has more or fewer fields than the header` : prose`a quote is out of place`, 0);
  }
}

const decodeCsv = memoizedByText((text: string): Value => {
  const [header, ...rows] = readRecords(text);
  if (header === undefined) reject(prose`there is no header line`, 0);
  if (new Set(header).size < header.length) reject(prose`two columns have the same name`, 0);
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
