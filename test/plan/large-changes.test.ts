import { expect, test } from "vitest";
import { tfloop } from "../cli/run";
import { findingsIn } from "../support/rule";
import { scratchRepository, write } from "../files/scratch";
import { call, data, file, keyed, local, variable } from "./sources";

const table = (size, member) => Object.fromEntries(Array.from({ length: size }, (_, i) => [`k${i}`, member(i)]));

test("1,000 instances that share one large map are compared in little memory", () => {
  const root = (name) =>
    file(
      local("apps", 'jsondecode(file("apps.json"))'),
      call(name, "./app", "for_each = local.apps", "name = each.key\n  apps = local.apps"),
    );
  const top = scratchRepository({
    "main.tf": root("old"),
    "app/main.tf": file(variable("name"), variable("apps"), data("x", undefined, "[var.name, var.apps]")),
    "apps.json": JSON.stringify(table(1000, (i) => table(15, (j) => `${i}-${j}`))),
  });
  write(top, { "main.tf": root("new") });

  const env = { NODE_OPTIONS: "--max-old-space-size=300" };
  const { findings } = JSON.parse(tfloop(top, ["check", "--base=HEAD", "--format=json"], env).stdout);
  expect(findings).toMatchObject([{ rule: "instance-churn", fix: { edits: [{}] } }]);
  expect(findings[0].fix.edits[0].text).toContain("from = module.old\n  to   = module.new\n");
});

test.each([
  ["a long text", (name) => "x".repeat(2000) + name],
  ["a wide map", (name) => ({ ...table(300, String), owner: name })],
  ["a deep map", (name) => ({ inner: { ...table(20, () => table(20, String)), owner: name } })],
])("instances that differ only at the end of %s are told apart", async (_, memberFor) => {
  const members = { "members.json": JSON.stringify({ a: memberFor("a"), b: memberFor("b") }) };
  const revision = (loop, name) => ({
    ...members,
    "main.tf": file(local("members", 'jsondecode(file("members.json"))'), data("db", loop, `local.members[${name}]`)),
  });
  const findings = await findingsIn({
    base: revision("count = 2", '["b", "a"][count.index]'),
    source: revision('for_each = toset(["a", "b"])', "each.key"),
  });
  const text = findings.flatMap(({ fix }) => fix?.edits ?? []).map((edit) => edit.text);
  expect(text.join()).toContain('from = terraform_data.db[0]\n  to   = terraform_data.db["b"]');
  expect(text.join()).toContain('from = terraform_data.db[1]\n  to   = terraform_data.db["a"]');
});

test("each of many renamed blocks of one type gets its own move", async () => {
  const numbers = Array.from({ length: 12 }, (_, i) => i);
  const revision = (name) => file(...numbers.map((i) => keyed(name(i), `["a${i}", "b${i}"]`)));
  const findings = await findingsIn({ base: revision((i) => `old${i}`), source: revision((i) => `new${11 - i}`) });
  expect(findings).toHaveLength(1);
  const moves = findings[0].fix.edits.flatMap(({ text }) => [...text.matchAll(/from = (\S+)\s+to +=\s(\S+)/g)]);
  expect(moves.map((move) => move.slice(1))).toEqual(
    numbers.map((i) => [`terraform_data.old${i}`, `terraform_data.new${11 - i}`]),
  );
});
