import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Revision } from "../../../src/analysis/check/revision";
import { byCause } from "../../../src/analysis/check/diagnostics";
import { SearchBudget } from "../../../src/analysis/verify/budget";
import { outcomeOf } from "../../../src/analysis/verify/outcomes";
import { remedyFor } from "../../../src/analysis/verify/verify";
import { plainText, prose } from "../../../src/base/prose";
import type { Diagnostic } from "../../../src/rules/support/rule";
import { memoryTree } from "../../../src/files/overlay-tree";
import { Loader } from "../../../src/project/loader";
import { fixed, SETTINGS } from "../../plan/fixing";
import { call, counted, data, file, keyed, local, moved, output, variable } from "../../plan/sources";
import { filesOf, findingsIn, withFix, type Source } from "../../support/rule";

/** Verifies these proposals as the fixes for the first error. */
async function remedyWith(source: Source, fixes: Diagnostic["fixes"]) {
  const head = new Revision(new Loader(memoryTree(filesOf(source))), SETTINGS);
  const [cause] = byCause(head.targetsIn().flatMap((subject) => outcomeOf(head, subject, undefined).diagnostics));
  if (cause?.[0].severity !== "error") expect.fail("The case holds no error.");
  const [first, ...others] = cause;
  return remedyFor([{ ...first, fixes }, ...others.map((each) => ({ ...each, fixes }))], {
    head,
    budget: new SearchBudget(),
  });
}

const tried = async (source: Source, rewrites: Record<string, string>) =>
  (await remedyWith(source, () => [replacing(source, rewrites)])).fix;

function replacing(source: Source, rewrites: Record<string, string>) {
  const files = filesOf(source);
  const edits = Object.entries(rewrites).map(([old, text]) => {
    const [path, content] = Object.entries(files).find(([, each]) => each.includes(old)) ?? expect.fail(`No ${old}`);
    return { path, start: content.indexOf(old), end: content.indexOf(old) + old.length, text };
  });
  return { kind: "mechanical" as const, title: prose`Try this`, edits };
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
      "closes a cycle in a caller whose keys are not in the files",
      {
        "main.tf": file(
          variable("regions"),
          call("m", "./m", "for_each = var.regions", 'peer = module.m["a"].names'),
          call("n", "./m", undefined, "peer = []"),
        ),
        "m/main.tf": file(variable("peer"), names, overList, output("names", "local.names")),
      },
      { '["a", "b"]': 'toset(concat(["a", "b"], var.peer))' },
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

describe("a caller that plans", () => {
  const sized = 'resource "terraform_data" "db" {\n  for_each = var.dbs\n  input    = each.value.size\n}';
  const sizes = local("sizes", "{ for name, db in var.dbs : name => db.size }");
  const callers = (dbs: string, ...blocks: string[]) => ({
    "bad/main.tf": file(call("m", "../m", undefined, "dbs = { a = {} }")),
    "good/main.tf": file(call("m", "../m", undefined, `dbs = ${dbs}`), data("log", undefined, "module.m.sizes")),
    "m/main.tf": file(variable("dbs"), ...blocks),
  });
  const byResource = (dbs: string) => callers(dbs, sized, output("sizes", "values(terraform_data.db)[*].input"));
  const byLocal = (dbs: string) => callers(dbs, sizes, output("sizes", "local.sizes"));
  const effectOf = async (source: Source, rewrites: Record<string, string>) =>
    plainText(((await tried(source, rewrites)) ?? expect.fail("There is no fix.")).effect ?? []);

  test.each<[string, Source, Record<string, string>]>([
    ["has an empty loop", byResource("{}"), { "each.value.size": "1" }],
    ["gets the same arguments", byResource("{ a = { size = 2 } }"), { "each.value.size": "try(each.value.size, 1)" }],
    ["gets the same local", byLocal("{ a = { size = 2 } }"), { "db.size": "try(db.size, 1)" }],
  ])("is left as it is where it %s", async (_, source, rewrites) => {
    expect(await effectOf(source, rewrites)).not.toContain("change the arguments");
  });

  test.each<[string, Source, Record<string, string>]>([
    ["a resource", byResource("{ a = { size = 2 } }"), { "each.value.size": "1" }],
    ["a local", byLocal("{ a = { size = 2 } }"), { "db.size": "1" }],
  ])("is followed to what reads %s", async (_, source, rewrites) => {
    expect(await effectOf(source, rewrites)).toMatch(/change the arguments of .*`terraform_data.log`/);
  });
});

describe("among several proposals", () => {
  const source = file(names, overList);
  const set = replacing(source, asSet);
  const same = replacing(source, { "= local.names": "= { for name in local.names : name => name }" });
  const other = replacing(source, { "= local.names": "= { for i, name in local.names : i => name }" });

  test("the first is offered where they give the same instances", async () => {
    const { fix } = await remedyWith(source, () => [set, same]);
    expect(fix && withFix(filesOf(source), fix)).toEqual(filesOf(file(names, keyed("db", "local.names"))));
  });

  test("none is offered where they give different instances, and the hint shows both", async () => {
    const { fix, hint = [] } = await remedyWith(source, () => [set, same, other]);
    expect(fix).toBeUndefined();
    expect(plainText(hint)).toMatch(/\(1\) .*toset\(local.names\).*\(2\) .*i => name/);
  });

  test("a fallback is no rival", async () => {
    expect((await remedyWith(source, () => [set, { ...other, isFallback: true }])).fix).toBeDefined();
  });

  test("one that throws costs only itself, and is reported without its message", async () => {
    const warn = vi.spyOn(process, "emitWarning").mockReturnValue();
    onTestFinished(() => {
      warn.mockRestore();
    });
    const fail = () => {
      throw new Error("a secret");
    };
    const broken = Object.defineProperty({ ...other }, "rekeys", { get: fail });
    expect((await remedyWith(source, () => [broken, set])).fix).toBeDefined();
    expect((await remedyWith(source, fail)).fix).toBeUndefined();
    expect(new Set(warn.mock.calls.map(([warning]) => String(warning)))).toEqual(
      new Set(["FixWarning: A fault in tfloop cost a fix for invalid-collection. The finding stands."]),
    );
  });
});

describe("for callers that the files do not show", () => {
  const rules = variable("rules", "type = list(object({ name = string, port = number }))");
  const byName = data("rule", "for_each = { for r in var.rules : r.name => r }", "each.value.port");
  const repeating = '[{ name = "web", port = 80 }, { name = "web", port = 443 }]';

  test.each([
    [
      "an example of a published module",
      { "examples/web/main.tf": file(call("m", "../..", undefined, `rules = ${repeating}`)) },
    ],
    ["a new environment", { "staging.tfvars": `rules = ${repeating}\n` }],
  ])("a new key for the sake of %s is unsafe, and says that they need moves", async (_, added) => {
    const base = { "main.tf": file(rules, byName) };
    const fix = await fixOf("duplicate-key", { ...base, ...added }, base);
    expect(fix?.safety).toBe("unsafe");
    expect(plainText(fix?.effect ?? [])).toContain("Other callers and states need their own `moved` blocks");
  });

  test.each([
    ["as the base has it", "{ for n in var.names : n => n }", "safe"],
    ["that the change gave other keys", "{ for n in var.names : upper(n) => n }", "unsafe"],
  ])("a guard around a loop %s", async (_, before, safety) => {
    const looping = (loop) =>
      file(variable("names", "type = list(string)"), data("a", `for_each = ${loop}`, "each.value"));
    const base = { "m/main.tf": looping(before) };
    const head = {
      "m/main.tf": looping("{ for n in var.names : n => n }"),
      "main.tf": file(call("m", "./m", undefined, "names = null")),
    };
    expect((await fixOf("invalid-collection", head, base))?.safety).toBe(safety);
  });

  test.each([
    ["type = list(list(object({ port = number })))", "safe"],
    ["type = any", "unsafe"],
  ])("an edit that suits the shape of an input with %s is %s", async (type, safety) => {
    const source = {
      "main.tf": file(call("m", "./m", undefined, "rules = [[{ port = 80 }]]")),
      "m/main.tf": file(variable("rules", type), data("db", undefined, "[for rule in var.rules : rule.port]")),
    };
    expect((await fixOf("value-shape", source))?.safety).toBe(safety);
  });

  test("a renamed block with applied keys is moved, and keeps those keys", async () => {
    const named = (name: string) => file(data("log", undefined, "1"), keyed(name, "[terraform_data.log.id]"));
    const [base, head] = [{ "main.tf": named("old") }, { "main.tf": named("new") }];
    expect(await fixOf("unknown-keys", head, base)).toMatchObject({
      safety: "unsafe",
      destroys: ["terraform_data.new"],
    });
    expect((await fixed(head, { base })).files).toEqual({
      "main.tf": `${named("new")}\n${file(moved("terraform_data.old", "terraform_data.new"))}`,
    });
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
