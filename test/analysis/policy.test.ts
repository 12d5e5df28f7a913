import { describe, expect, test } from "vitest";
import { NO_CONFIG } from "../../src/settings/config";
import { namesIn } from "../support/deployment-names";
import { LOOKUP, call, reportOn, resultOf } from "./support";

const FAILING = LOOKUP.replace("default = []", 'default = ["z"]');
const IGNORE = "# tfloop-ignore: missing-key -- known gap";

describe("ignore comments", () => {
  test.each([
    ["at the end of the line", "[each.key]", `[each.key] ${IGNORE}`],
    ["above the line", "  input ", `  ${IGNORE}\n  input `],
    ["above the block, with another comment between", "resource ", `${IGNORE}\n# The items.\nresource `],
    ["with slashes, several rules and no reason", "resource ", "// tfloop-ignore: unused-loop, missing-key\nresource "],
    ["with Windows line endings", /\n(resource )?/g, (_, block) => (block ? `\r\n${IGNORE}\r\n${block}` : "\r\n")],
  ])("one %s applies", async (_, old, text) => {
    expect(await resultOf({ "main.tf": FAILING.replace(old, text) })).toEqual([]);
  });

  test.each([
    ["for another rule", "resource ", "# tfloop-ignore: unknown-keys\nresource "],
    ["above another block", "locals ", `${IGNORE}\nlocals `],
    ["cut off by a blank line", "resource ", `${IGNORE}\n\nresource `],
    ["inside a string", "local.sizes[each.key]", `[local.sizes[each.key], "${IGNORE}"]`],
  ])("one %s does not", async (_, old, text) => {
    expect(await resultOf({ "main.tf": FAILING.replace(old, text) })).toHaveLength(1);
  });

  test("one above a call covers that caller alone", async () => {
    const ignoring = `${IGNORE}\n${call("../m", 'names = ["z"]')}`;
    const files = { "a/main.tf": ignoring, "b/main.tf": call("../m", 'names = ["z"]'), "m/main.tf": LOOKUP };
    expect((await reportOn(files)).findings.map(namesIn)).toEqual([["b"]]);
  });

  test("a syntax error cannot be ignored", async () => {
    expect(await resultOf({ "main.tf": "# tfloop-ignore: syntax\nx = \n" })).toEqual(["error syntax main.tf:2"]);
  });

  test("a change lists those that it adds, and not those that only move", async () => {
    const ignored = FAILING.replace("resource ", `${IGNORE}\nresource `);
    const added = await reportOn({ "main.tf": ignored }, { base: { "main.tf": FAILING } });
    expect(added.addedIgnores).toMatchObject([
      { place: { path: "main.tf", line: 8 }, rules: ["missing-key"], reason: "known gap" },
    ]);
    expect((await reportOn({ "main.tf": `\n${ignored}` }, { base: { "main.tf": ignored } })).addedIgnores).toEqual([]);
  });

  test("removing one makes its finding new", async () => {
    const base = { "main.tf": FAILING.replace("resource ", `${IGNORE}\nresource `) };
    expect(await resultOf({ "main.tf": FAILING }, { base })).toEqual(["error missing-key main.tf:10"]);
  });
});

describe("the configuration", () => {
  test.each([
    ["off", []],
    ["warning", ["warning missing-key main.tf:10"]],
  ])("sets a rule to %s", async (level, expected) => {
    expect(
      await resultOf({ "main.tf": FAILING }, { config: { ...NO_CONFIG, rules: new Map([["missing-key", level]]) } }),
    ).toEqual(expected);
  });

  test("excludes paths, broken files too", async () => {
    const config = { ...NO_CONFIG, excludes: (path) => path.startsWith("templates/") };
    const files = { "templates/a/main.tf": FAILING, "templates/b/main.tf": "{{ name }}", "app/main.tf": FAILING };
    expect(await resultOf(files, { config })).toEqual(["error missing-key app/main.tf:10"]);
  });

  test("makes each entry of roots one environment, in place of the search for var files", async () => {
    const files = { "main.tf": LOOKUP, "a.tfvars": 'names = ["a"]\n', "z.tfvars": 'names = ["z"]\n' };
    const withRoots = (...varFiles) => ({ config: { ...NO_CONFIG, roots: [{ path: ".", varFiles }] } });
    expect(await resultOf(files, withRoots("z.tfvars", "a.tfvars"))).toEqual([]);
    expect(await resultOf(files, withRoots("a.tfvars", "z.tfvars"))).toHaveLength(1);
  });
});
