import { describe, expect, test } from "vitest";
import { Revision } from "../../src/analysis/revision";
import { byCause } from "../../src/analysis/sightings";
import { outcomeOf } from "../../src/analysis/outcomes";
import { remedyFor } from "../../src/analysis/verify";
import { plainText, prose } from "../../src/model/prose";
import { memoryTree } from "../../src/workspace/overlay-tree";
import { Workspace } from "../../src/workspace/workspace";
import { SETTINGS } from "../churn/fixing";
import { call, counted, data, file, keyed, local, output, variable } from "../churn/sources";
import { filesOf, findingsIn, withFix, type Source } from "../support/rule";

/** Verifies, as the fix for the first error, a proposal that replaces these texts. */
async function tried(source: Source, rewrites: Record<string, string>) {
  const files = filesOf(source);
  const head = new Revision(new Workspace(memoryTree(files)), SETTINGS);
  const [cause] = byCause(head.subjectsIn().flatMap((subject) => outcomeOf(head, subject, undefined).sightings));
  if (cause?.[0].severity !== "error") expect.fail("The case holds no error.");
  const edits = Object.entries(rewrites).map(([old, text]) => {
    const [path, content] = Object.entries(files).find(([, each]) => each.includes(old)) ?? expect.fail(`No ${old}`);
    return { path, start: content.indexOf(old), end: content.indexOf(old) + old.length, text };
  });
  const [first, ...others] = cause.map((each) => ({
    ...each,
    fixes: () => [{ kind: "mechanical" as const, title: prose`Try this`, edits }],
  }));
  return first && (await remedyFor([first, ...others], { head })).fix;
}

const fixOf = async (rule: string, source: Source, base?: Source) =>
  (await findingsIn({ source, base })).find((finding) => finding.rule === rule)?.fix;

const names = local("names", '["a", "b"]');
const overList = data("db", "for_each = local.names", "each.value");
const asSet = { "= local.names": "= toset(local.names)" };

describe("a proposal", () => {
  test("passes when it removes the finding", async () => {
    expect(await tried(file(names, overList), asSet)).toMatchObject({ destroys: [], uncovers: [] });
  });

  test.each<[string, Source, Record<string, string>]>([
    ["leaves the finding", file(names, overList), { "= local.names": "= tolist(local.names)" }],
    ["does not parse", file(names, overList), { "= local.names": "= toset(local.names" }],
    [
      "has edits that overlap",
      file(names, overList),
      { ...asSet, "for_each = local.names": "for_each = toset(local.names)" },
    ],
    ["empties the loop", file(names, overList), { "= local.names": "= {}" }],
    ["hides the keys", file(variable("other"), names, overList), { "= local.names": "= var.other" }],
    [
      "drops the instance that fails",
      file(data("db", "for_each = { a = { size = 1 }, b = {} }", "each.value.size")),
      { ", b = {}": "" },
    ],
    [
      "breaks another loop",
      file(names, overList, counted("log", "local.names")),
      { '["a", "b"]': 'toset(["a", "b"])' },
    ],
    [
      "breaks code outside any loop",
      file(names, overList, output("first", "local.names[0]")),
      { '["a", "b"]': "{ a = 1, b = 2 }" },
    ],
    [
      "breaks another caller",
      {
        "one/main.tf": file(call("m", "../m", undefined, 'names = ["a"]')),
        "two/main.tf": file(call("m", "../m", undefined, "names = { a = 1 }")),
        "m/main.tf": file(variable("names"), data("db", "for_each = var.names", "each.key")),
      },
      { "= var.names": "= toset(var.names)" },
    ],
  ])("is rejected when it %s", async (_, source, rewrites) => {
    expect(await tried(source, rewrites)).toBeUndefined();
  });

  test("lists what it only uncovers", async () => {
    const fix = await tried(file(names, overList, output("c", 'terraform_data.db["c"].id')), asSet);
    expect(fix?.uncovers.map(plainText)).toEqual([expect.stringContaining('"c"')]);
  });

  test("is unsafe when it changes the arguments of another block", async () => {
    const fix = await tried(file(names, overList, data("log", undefined, "jsonencode(local.names)")), {
      '["a", "b"]': 'toset(["a", "c"])',
    });
    expect(plainText(fix?.effect ?? [])).toContain("change the arguments of `terraform_data.log`");
  });
});

describe("a fix that re-keys", () => {
  const broken = file(names, overList);

  test("is safe on a block that the change adds", async () => {
    for (const [rule, source] of [
      ["invalid-collection", broken],
      ["unstable-keys", file(names, counted("db", "local.names"))],
    ] as const) {
      const fix = (await fixOf(rule, source, file(names))) ?? expect.fail(`No fix for ${rule}`);
      expect(fix.safety).toBe("safe");
      expect(withFix(filesOf(source), fix)).toEqual(filesOf(file(names, keyed("db", "local.names"))));
    }
  });

  test("is safe when it restores the keys of the base", async () => {
    expect((await fixOf("invalid-collection", broken, file(names, keyed("db", "local.names"))))?.safety).toBe("safe");
  });

  test("is unsafe when an instance of the base is gone after it", async () => {
    const fix = await fixOf("invalid-collection", broken, file(keyed("db", '["a", "b", "c"]')));
    expect(plainText(fix?.effect ?? [])).toContain('destroys `terraform_data.db["c"]`');
  });

  test("is unsafe with no base, and claims no instance of a block that cannot plan", async () => {
    expect(await fixOf("invalid-collection", broken)).toMatchObject({ safety: "unsafe", destroys: [] });
  });

  test("is unsafe when an opaque argument differs from the base", async () => {
    const [one, two] = [variable("one"), variable("two")];
    const base = file(one, two, names, data("db", "for_each = toset(local.names)", "var.one"));
    const fix = await fixOf(
      "invalid-collection",
      file(one, two, names, data("db", "for_each = local.names", "var.two")),
      base,
    );
    expect(fix?.safety).toBe("unsafe");
  });

  test("is unsafe when the base does not parse", async () => {
    expect((await fixOf("invalid-collection", broken, "resource {"))?.safety).toBe("unsafe");
  });

  test("names the block when the keys of the base are not in the files", async () => {
    const base = file(variable("names"), counted("db", "var.names"));
    expect((await fixOf("invalid-collection", broken, base))?.destroys).toEqual(["terraform_data.db"]);
  });

  test("names the instances that it cannot pair", async () => {
    const base = file(data("db", "count = 2", "count.index"));
    expect((await fixOf("invalid-collection", broken, base))?.destroys).toEqual([
      "terraform_data.db[0]",
      "terraform_data.db[1]",
    ]);
  });

  test("names a caller whose own keys are not in the files", async () => {
    const source = {
      "main.tf": file(
        variable("regions"),
        call("one", "./m", undefined, ""),
        call("many", "./m", "for_each = var.regions", ""),
      ),
      "m/main.tf": file(names, counted("db", "local.names")),
    };
    expect((await fixOf("unstable-keys", source))?.destroys).toContain("module.many");
  });

  test.each([
    ["an import names a position", 'import {\n  to = terraform_data.db[0]\n  id = "x"\n}'],
    [
      "a trigger names a position",
      data("log", "lifecycle {\n    replace_triggered_by = [terraform_data.db[0]]\n  }", "1"),
    ],
  ])("is not offered where %s", async (_, other) => {
    const findings = await findingsIn({ source: file(names, counted("db", "local.names"), other) });
    expect(findings.map(({ rule, fix }) => [rule, fix])).toEqual([["unstable-keys", undefined]]);
  });

  test("is not offered where another caller's list repeats a member", async () => {
    const source = {
      "main.tf": file(
        call("one", "./m", undefined, 'names = ["a", "b"]'),
        call("two", "./m", undefined, 'names = ["c", "c"]'),
      ),
      "m/main.tf": file(variable("names"), counted("db", "var.names")),
    };
    expect((await findingsIn({ source })).map(({ rule, fix }) => [rule, fix])).toEqual([["unstable-keys", undefined]]);
  });

  test("is not offered for a set that is indexed by position", async () => {
    const findings = await findingsIn({
      source: file(local("names", 'toset(["a", "b"])'), counted("db", "local.names")),
    });
    expect(findings.map(({ severity }) => severity)).toEqual(["error"]);
  });
});
