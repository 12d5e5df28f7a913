import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { prose } from "../../src/base/prose";
import { codeFrame } from "../../src/output/text/code-frame";
import { appliedText, reportText } from "../../src/output/text/report";
import { aName } from "../support/deployment-names";
import { aFinding, aFix, aReport, placeAt, PLAIN } from "./terminal-fixtures";

describe("reportText", () => {
  test("shows a finding with its chain, hint and fix", () => {
    const finding = aFinding({
      detail: prose`Terraform takes only a map or a set of strings, and so it rejects the value ${'["a", "b"]'} when it plans.`,
      hint: prose`Make it a set.`,
      related: [{ place: placeAt('["a", "b"]'), message: prose`The tuple is made here` }],
      deployments: [aName("stacks/prod")],
      fix: aFix({
        safety: "unsafe",
        effect: prose`The keys become the names.`,
        destroys: ["terraform_data.this[0]"],
        uncovers: [prose`A key is written twice`],
      }),
    });
    expect(reportText(aReport([finding]), PLAIN)).toMatchInlineSnapshot(`
      "error[for-each-type]: \`for_each\` is given a tuple
          ┌─ main.tf:6:14 in terraform_data.this
        6 │   for_each = local.names
          │              ^^^^^^^^^^^
          ├─ main.tf:2:11: The tuple is made here
        2 │   names = ["a", "b"]
          │           ^^^^^^^^^^
          └─
        Terraform takes only a map or a set of strings, and so it rejects the value
        \`["a", "b"]\` when it plans.
        Found with the values of \`stacks/prod\`.
        Hint: Make it a set.
        Fix (unsafe): Wrap it in \`toset()\`
          ┌─ main.tf
        6 │ -   for_each = local.names
        6 │ +   for_each = toset(local.names)
        The keys become the names.
        This destroys and recreates \`terraform_data.this[0]\`.
        It uncovers: A key is written twice
        To accept this, put \`# tfloop-ignore: for-each-type -- reason\` above line 6 of
        \`main.tf\`.

      1 error in 1 module. Decided 1 of 2 loops.
      "
    `);
  });

  test.each([
    [{}, "No findings in 1 module. Decided 1 of 2 loops.\n"],
    [{ modules: 0 }, "No Terraform module was found.\n"],
    [{ modules: 0, existing: 0 }, "The change reaches no module.\n"],
    [
      { existing: 3, loops: { total: 0, decided: 0 } },
      "No new findings in 1 module. Not shown: 3 findings that the base already had.\n",
    ],
  ])("closes a clean report with %j", (overrides, text) => {
    expect(reportText(aReport([], overrides), PLAIN)).toBe(text);
  });

  test("paints by severity", () => {
    const text = reportText(aReport([aFinding({ severity: "warning" })]), {
      columns: 80,
      paint: (style, words) => `<${style}>${words}</>`,
    });
    expect(text).toContain("<yellow>warning[for-each-type]</>");
    expect(text).toContain("<yellow>^^^^^^^^^^^</>");
  });

  test("says why a finding does not gate", () => {
    expect(reportText(aReport([aFinding({ gates: false })]), PLAIN)).toContain("Another error hid this at the base");
  });

  test("keeps a user's text as text, wherever it appears", () => {
    const piece = fc.constantFrom(
      "::error::x",
      "##[error]",
      "#",
      "[",
      ":",
      "\n",
      "\r",
      "\u001b[2J",
      "\u009b",
      "\u202e",
      " ",
    );
    const texts = fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join(""));
    fc.assert(
      fc.property(texts, (text) => {
        const [place, words] = [placeAt(text, text, text), prose`${text}`];
        const fix = aFix({ title: words, destroys: [text], edits: [{ path: text, start: 0, end: 0, text }] });
        const related = [{ place, message: words }];
        const finding = aFinding({
          place,
          address: text,
          headline: words,
          detail: words,
          deployments: [aName(text)],
          related,
          fix,
        });
        const report = aReport([finding], { sources: new Map([[text, text]]) });
        expect(reportText(report, PLAIN) + appliedText([finding], [], PLAIN)).not.toMatch(
          /^\s*::|##\[|(?!\n)[\p{Cc}\p{Cf}]/mu,
        );
      }),
    );
  });
});

describe("codeFrame", () => {
  const frameOf = (fragment: string, source: string) =>
    codeFrame(placeAt(fragment, source), source, "red", { terminal: PLAIN, digits: 2 });

  test.each([
    ["a tab", "\ta = bad\n", " 1 │   a = bad", 6],
    ["wide characters", '"日本🙂" = bad', ' 1 │ "日本🙂" = bad', 11],
    ["a combining accent", "e\u0301 = bad", " 1 │ e\u0301 = bad", 4],
    ["a byte-order mark and CRLF", "\uFEFFa = bad\r\n", " 1 │ a = bad", 4],
    ["an escape", "\u001b bad", " 1 │ \\u001b bad", 7],
  ])("lines the carets up after %s", (_, source, line, indent) => {
    expect(frameOf("bad", source)).toEqual([line, `   │ ${" ".repeat(indent)}^^^`]);
  });

  test("cuts a long line around the place", () => {
    const [line, carets] = frameOf("bad", `${"x".repeat(5000)}bad${"y".repeat(5000)}`);
    expect(line).toMatch(/^ 1 │ …x{40}bady{157}…$/);
    expect(carets.indexOf("^^^")).toBe(line.indexOf("bad"));
  });

  test("leaves out the middle of a long range", () => {
    const source = "a\nb\nc\nd\ne\nf\ng\nh\ni\n";
    expect(frameOf(source, source)).toEqual([
      " 1 │ ╭ a",
      " 2 │ │ b",
      " 3 │ │ c",
      " 4 │ │ d",
      " 5 │ │ e",
      "   ┆ ┆",
      " 9 │ ╰ i",
    ]);
  });

  test("marks the end of a file", () => {
    const place = { path: "main.tf", line: 2, column: 1, endLine: 2, endColumn: 1 };
    expect(codeFrame(place, "a {\n", "red", { terminal: PLAIN, digits: 1 }).at(-1)).toBe("  │ ^");
  });
});

test("appliedText lists the fixes and counts the unsafe ones left", () => {
  const unsafe = aFinding({ fix: aFix({ safety: "unsafe" }) });
  expect(appliedText([aFinding({ fix: aFix() })], [unsafe, unsafe], PLAIN)).toBe(
    "fixed[for-each-type] main.tf:6:14: Wrap it in `toset()`\nApplied 1 fix, and left 2 unsafe fixes.\n",
  );
});
