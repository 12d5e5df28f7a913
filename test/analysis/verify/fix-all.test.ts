import { describe, expect, test } from "vitest";
import { fixAll } from "../../../src/analysis";
import { formatHcl } from "../../../src/hcl/format";
import { applyEdits } from "../../../src/report/fix";
import { NO_CONFIG } from "../../../src/settings/config";
import { memoryTree } from "../../../src/files/overlay-tree";
import { SETTINGS, fixed } from "../../plan/fixing";
import { call, counted, data, file, keyed, local, output, rekey, variable } from "../../plan/sources";
import { findingsIn } from "../../support/rule";

const names = local("names", '["a", "b"]');
const moves = (name: string) => [rekey(`terraform_data.${name}`, 0, "a"), rekey(`terraform_data.${name}`, 1, "b")];
const fixedText = async (text: string) => (await fixed({ "main.tf": text })).files["main.tf"];

test("applies only safe fixes unless asked", async () => {
  const base = { "main.tf": file(names, counted("old", "local.names")) };
  const head = {
    "main.tf": file(names, keyed("old", "local.names"), data("new", "for_each = local.names", "each.value")),
  };
  const { files, left } = await fixed(head, { base, unsafe: false });
  expect(files).toEqual({ "main.tf": file(names, keyed("old", "local.names"), keyed("new", "local.names")) });
  expect(left.map(({ rule }) => rule)).toEqual(["instance-churn"]);
});

test("never applies a fix that destroys instances", async () => {
  const base = { "main.tf": file(data("db", "count = 2", "count.index")) };
  const { files, left } = await fixed(
    { "main.tf": file(names, data("db", "for_each = local.names", "each.value")) },
    { base },
  );
  expect(files).toEqual({});
  expect(left.map(({ fix }) => fix?.destroys.length)).toEqual([2]);
});

test("takes 50 fixes that all edit one line, each whole", async () => {
  const blocks = Array.from({ length: 50 }, (_, number) => `r${number}`);
  const ids = (spell: (address: string) => string) =>
    output("ids", `[${blocks.map((name) => spell(`terraform_data.${name}`)).join(", ")}]`);
  const { files, applied, left } = await fixed({
    "main.tf": file(
      names,
      ...blocks.map((name) => counted(name, "local.names")),
      ids((address) => `${address}[*].id`),
    ),
  });
  expect(files["main.tf"]).toBe(
    file(
      names,
      ...blocks.flatMap((name) => [keyed(name, "local.names"), ...moves(name)]),
      ids((address) => `[for name in local.names : ${address}[name].id]`),
    ),
  );
  expect([applied.length, left.length]).toEqual([50, 0]);
});

test("takes more findings with the same words in one block than it has rounds", async () => {
  const types = Array.from({ length: 25 }, (_, number) => `rule${number}`);
  const resource = (iteratorOf: (type: string) => string) =>
    `resource "acme_filter" "f" {\n${types
      .map(
        (type) =>
          `  dynamic "${type}" {\n    for_each = ["a"]\n    content {\n      key = ${iteratorOf(type)}.value\n    }\n  }\n`,
      )
      .join("")}}`;
  // The fix above moves every line of the block.
  const { files, left } = await fixed({
    "main.tf": file(
      names,
      counted("db", "local.names"),
      resource(() => "first"),
    ),
  });
  expect(files["main.tf"]).toBe(
    file(
      names,
      keyed("db", "local.names"),
      ...moves("db"),
      resource((type) => type),
    ),
  );
  expect(left).toEqual([]);
});

describe("keeps the file's own style", () => {
  const before = file(
    names,
    `# Données 😀
resource "terraform_data" "db" {
  count = length(local.names) # größe
  input = <<-EOT
      é \${local.names[count.index]}
    EOT
} # end`,
  );
  const after = file(
    names,
    `# Données 😀
resource "terraform_data" "db" {
  for_each = toset(local.names) # größe
  input    = <<-EOT
      é \${each.value}
    EOT
} # end`,
    ...moves("db"),
  );

  test.each<[string, (text: string) => string]>([
    ["comments and non-ASCII text", (text) => text],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["a byte-order mark", (text) => `\uFEFF${text}`],
    ["no final newline", (text) => text.trimEnd()],
    ["tabs", (text) => text.replace(/^ {2}(?=\w)/gm, "\t")],
    ["four spaces", (text) => text.replace(/^ {2}(?=\w)/gm, "    ")],
    ["an untidy block elsewhere", (text) => text.replace("names =", "names   =")],
  ])("%s", async (_, styled) => {
    expect(await fixedText(styled(before))).toBe(styled(after));
  });

  test("an untidy block that it edits", async () => {
    const block = (loop: string, input: string) =>
      `resource "terraform_data" "db" {\n  ${loop}\n     input=${input}\n}`;
    expect(await fixedText(file(names, block("count = length(local.names)", "local.names[count.index]")))).toBe(
      file(names, block("for_each = toset(local.names)", "each.value"), ...moves("db")),
    );
  });
});

test.each([
  ["a line comment", `${names} # about names\n\n`, "# about db\n"],
  ["a block comment with a gap in it", `${names}\n\n# a heading\n\n`, "/*\nabout\n\ndb\n*/\n"],
  ["the start of the file", "\uFEFF", "// about db\n"],
])("the other place for moved blocks is above %s", async (_, above, comment) => {
  const source = above + comment + file(counted("db", '["a", "b"]'));
  const [finding] = await findingsIn({ source });
  expect(applyEdits(source, finding?.fix?.alternativeEdits ?? [])).toBe(
    `${above}${file(...moves("db"))}\n${comment}${file(keyed("db", '["a", "b"]'))}`,
  );
});

test("layOut restores what terraform fmt writes", () => {
  const formatted = `locals {
  a       = 1 # one
  "größe" = 2 # two
  nested = merge({
    b = [
      for x in var.list : "\${x}{" if x != "="
    ]
    }, {
    c = "x"
  })

  # a comment keeps its last space${" "}
  text = <<EOT
keep = this
EOT
}
`;
  expect(formatHcl(formatted.replace(/^ +/gm, "").replace(/ +(=|#) /g, " $1 "))).toBe(formatted);
});

describe("a fix to a shared module keeps the instances of a root that is left out", () => {
  const files = {
    "store/main.tf": file(variable("names"), counted("db", "var.names")),
    "prod/main.tf": file(call("a", "../store", undefined, 'names = ["x", "y"]')),
    "dev/main.tf": file(call("a", "../store", undefined, 'names = ["q", "r"]')),
  };
  test.each([
    ["by its path", { paths: ["prod"] }],
    ["by the configuration", { config: { ...NO_CONFIG, excludes: (path) => path.startsWith("dev") } }],
  ])("%s", async (_, settings) => {
    const written = (await fixAll(memoryTree(files), { ...SETTINGS, ...settings }, { unsafe: true })).files;
    expect(written.get("dev/main.tf")).toContain(rekey("module.a.terraform_data.db", 1, "r"));
  });
});

test("one environment's moves are not written where they would exchange another's instances", async () => {
  const files = {
    "main.tf": file(variable("names"), counted("db", "var.names")),
    "dev.tfvars": 'names = ["a", "b"]\n',
    "prod.tfvars": 'names = ["b", "a"]\n',
  };
  const { applied, report } = await fixAll(
    memoryTree(files),
    { ...SETTINGS, varFiles: ["dev.tfvars"] },
    { unsafe: true },
  );
  expect([applied, report.findings.map(({ rule }) => rule)]).toEqual([[], ["unstable-keys"]]);
});

describe("a null collection is not taken for empty", () => {
  const withDefault = (value: string) => ({
    "main.tf": file(variable("names", `default = ${value}`), keyed("db", "var.names")),
  });

  test("where the base has instances", async () => {
    expect((await fixed(withDefault("null"), { base: withDefault('["a"]') })).files).toEqual({});
  });

  test("by a safe fix, where nothing says that it has none", async () => {
    expect((await fixed(withDefault("null"), { unsafe: false })).files).toEqual({});
    expect((await fixed(withDefault("null"))).applied).toHaveLength(1);
  });
});
