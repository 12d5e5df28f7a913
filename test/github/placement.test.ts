import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffOf, type Diff } from "../../src/github/diff";
import { placeFindings } from "../../src/github/placement";
import type { Finding } from "../../src/report/finding";
import { applyEdits } from "../../src/report/fix";
import { diffLines } from "../support/github/hunks";
import { at, diffAdding, findingOf, fixOf, patchBetween, replacing, reportOf, TEXT } from "./made-up";

function placed(diff: Diff, ...findings: Finding[]) {
  const placements = placeFindings(findings, reportOf([]).sources, diff);
  return findings.map((finding) => {
    const placement = placements.get(finding);
    return placement && [placement.span.line, placement.span.endLine, ...(placement.suggestion ?? [])];
  });
}

const fixing = (line: number, text = "mended") => fixOf([replacing(`line ${line}`, text)]);

describe("a comment sits", () => {
  const related = [
    { place: at(18), message: [] },
    { place: at(20), message: [] },
  ];

  test("on the faulty lines", () => {
    expect(placed(diffAdding(10, 20), findingOf({ place: at(9, 11), related }))).toEqual([[9, 11]]);
  });

  test("on the part of them that one hunk holds", () => {
    expect(placed(diffAdding(10, 20), findingOf({ place: at(12, 19) }))).toEqual([[12, 13]]);
  });

  test("on the cause that changed, when the fault is outside the diff", () => {
    expect(placed(diffAdding(20), findingOf({ related }))).toEqual([[20, 20]]);
  });

  test("on the entry of data that brings the fault, even when the faulty lines changed too", () => {
    const entry = { place: at(20), message: [], isCause: true };
    expect(placed(diffAdding(10, 20), findingOf({ related: [entry] }))).toEqual([[20, 20]]);
  });

  test("on a cause beside the change, when no cause changed", () => {
    expect(placed(diffAdding(16), findingOf({ related }))).toEqual([[18, 18]]);
  });

  test("nowhere in a file with no patch", () => {
    expect(placed(diffOf([{ filename: "main.tf" }]), findingOf({ fix: fixing(10) }))).toEqual([undefined]);
  });
});

describe("a suggestion", () => {
  test("repeats the lines between its edits", () => {
    const fix = fixOf([replacing("line 10", "x"), replacing("line 12", "y")]);
    expect(placed(diffAdding(10), findingOf({ fix }))).toEqual([[10, 12, "x", "line 11", "y"]]);
  });

  test("takes in the faulty lines of its hunk", () => {
    expect(placed(diffAdding(10), findingOf({ fix: fixing(12) }))).toEqual([[10, 12, "line 10", "line 11", "mended"]]);
  });

  test("goes to the hunk that holds the fix", () => {
    expect(placed(diffAdding(10, 20), findingOf({ fix: fixing(20) }))).toEqual([[20, 20, "mended"]]);
  });

  test("repeats a neighbour to insert or delete", () => {
    const insertion = findingOf({ place: at(1), fix: fixOf([replacing("line 17\n", "new\nline 17\n")]) });
    const deletion = findingOf({ fix: fixOf([replacing("line 10\n", "")]) });
    expect(placed(diffAdding(10, 20), insertion, deletion)).toEqual([
      [17, 17, "new", "line 17"],
      [9, 11, "line 9", "line 11"],
    ]);
  });

  test("gives way to an earlier one that it overlaps", () => {
    const [first, second] = [findingOf({ fix: fixing(10) }), findingOf({ place: at(11), fix: fixing(10, "other") })];
    expect(placed(diffAdding(10), first, second)).toEqual([
      [10, 10, "mended"],
      [11, 11],
    ]);
  });

  test.each([
    ["spans two hunks", fixOf([replacing("line 10", "x"), replacing("line 20", "y")])],
    ["spans two files", fixOf([replacing("line 10", "x"), replacing("line 10", "y", TEXT, "other.tf")])],
    ["lies outside the diff", fixing(29)],
    ["needs thought", { ...fixing(10), diffOnly: true }],
    ["destroys something", { ...fixing(10), destroys: ["terraform_data.web"] }],
    ["no fence can hold", fixing(10, "`".repeat(300))],
  ])("is not made of a fix that %s", (_, fix) => {
    expect(placed(diffAdding(10, 20), findingOf({ fix }))).toEqual([[10, 10]]);
  });

  test("takes the alternative edits only where the usual ones do not fit", () => {
    const finding = findingOf({ fix: { ...fixing(20), alternativeEdits: fixing(10, "other").edits } });
    expect(placed(diffAdding(10), finding)).toEqual([[10, 10, "other"]]);
    expect(placed(diffAdding(10, 20), finding)).toEqual([[20, 20, "mended"]]);
  });

  test("never repeats a line in which a secret is masked", () => {
    const finding = findingOf({ fix: fixing(12) });
    const masked = new Map([["main.tf", TEXT.replace("line 11", "line **")]]);
    expect(placeFindings([finding], masked, diffAdding(10)).get(finding)?.suggestion).toBeUndefined();
  });

  test("never spans a removed line", () => {
    const diff = diffOf([{ filename: "main.tf", patch: patchBetween(TEXT.replace("line 11", "gone\nline 11"), TEXT) }]);
    const across = fixOf([replacing("line 10", "x"), replacing("line 11", "y")]);
    expect(placed(diff, findingOf({ fix: across }))).toEqual([[10, 10]]);
    expect(placed(diff, findingOf({ fix: fixing(11) }))).toEqual([[11, 11, "mended"]]);
  });

  test("can always be committed, gives the fixed text, and is never lacking in a new file", () => {
    const lines = fc.array(fc.constantFrom("a", "b", "}", "", "\té 🌍"), { maxLength: 20, size: "max" });
    const edit = fc.tuple(fc.nat(), fc.nat(8), fc.constantFrom("", "x", "\n", "a\n", "\n}\n\nb"));
    const input = fc.record({
      base: fc.option(lines, { freq: 2 }),
      head: lines,
      edit,
      fault: fc.nat(20),
      crlf: fc.boolean(),
    });

    const property = fc.property(input, ({ base, head, edit: [offset, length, text], fault, crlf }) => {
      const ended = (unix: string) => (crlf ? unix.replaceAll("\n", "\r\n") : unix);
      const fileOf = (body: string[]) => ["top", ...body, "a long last line", ""].join("\n");
      const unix = fileOf(head);
      const first = offset % (unix.length - 12);
      const [start, end] = [first, first + length].map((index) => ended(unix.slice(0, index)).length);
      const edits = [{ path: "main.tf", start, end, text: ended(text) }];
      const source = ended(unix);
      const patch = patchBetween(base ? ended(fileOf(base)) : "", source);
      const finding = findingOf({ place: at(fault + 1), fix: fixOf(edits) });
      const diff = diffOf([{ filename: "main.tf", patch }]);
      const { span, suggestion } = placeFindings([finding], new Map([["main.tf", source]]), diff).get(finding) ?? {};
      if (!base) expect(suggestion).toBeDefined();
      if (!span || !suggestion) return;

      expect(diffLines(patch, span.line, span.endLine)?.filter((line) => line.startsWith("-"))).toEqual([]);
      const committed = unix.split("\n").toSpliced(span.line - 1, span.endLine - span.line + 1, ...suggestion);
      expect(ended(committed.join("\n"))).toBe(applyEdits(source, edits));
    });
    fc.assert(property, { numRuns: 2000 });
  });
});
