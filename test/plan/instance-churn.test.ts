import { expect, test } from "vitest";
import { analyze } from "../../src/analysis";
import { memoryTree } from "../../src/files/overlay-tree";
import { reportJson } from "../../src/output/json";
import { filesOf, testRule, type Source } from "../support/rule";
import { SETTINGS, changeBetween } from "./fixing";
import { call, counted, data, file, keyed, local, moved, rekey, variable } from "./sources";

const DB = "terraform_data.db";
const from = (base: Source, source: Source) => ({ base, source });
const warns = (base: Source, source: Source, ...says: string[]) => ({
  base,
  source,
  says,
  severity: "warning" as const,
});
const noMove = (base: Source, source: Source, ...says: string[]) => ({ ...warns(base, source, ...says), fixed: null });

const list = (members: string) => file(local("names", members), counted("db", "local.names"));
const set = (members: string, input = "each.value") => file(data("db", `for_each = toset(${members})`, input));
const map = (entries: string, input = "each.value") => file(data("db", `for_each = ${entries}`, input));
const twoByIndex = list('["a", "b"]');
const twoByName = keyed("db", '["a", "b"]');
const app = { "app/main.tf": file(variable("name"), data("this", undefined, "var.name")) };
const apps = { ...app, "main.tf": file(call("app", "./app", 'for_each = toset(["a"])', "name = each.key")) };
const prefixed = (text: string) => file(variable("prefix", "type = string")) + text;
const unset = variable("names", "type = list(string)");
const byEnvironment = (keys: Record<string, string>) => ({
  "main.tf": file(variable("names")) + map("var.names"),
  ...Object.fromEntries(Object.entries(keys).map(([name, key]) => [`${name}.tfvars`, `names = { ${key} = "x" }`])),
});

const machines = (name: string) =>
  `resource "aws_instance" "this" {\n  for_each      = { ${name} = "t3.large" }\n  instance_type = each.value\n}\n`;
const topic = (region: string) =>
  `resource "aws_sns_topic" "${region}" {\n  provider = aws.${region}\n  count    = 1\n  name     = "alerts"\n}\n`;
const behindOpaqueKeys = (inside: string, ...more: string[]) => ({
  "main.tf": file(
    variable("apps", "type = set(string)"),
    call("app", "./app", "for_each = var.apps", "name = each.key"),
    ...more,
  ),
  "app/main.tf": file(variable("name")) + inside,
});
const password = (name: string) => `resource "random_password" "${name}" {\n  count  = 1\n  length = 16\n}\n`;
const environments = (loop: string) => ({
  "main.tf": file(variable("names"), loop),
  "dev.tfvars": 'names = ["a"]\n',
  "prod.tfvars": 'names = ["a", "b", "c"]\n',
});

testRule("instance-churn", {
  accepts: {
    "a name replaced by another of the same size": from(map("{ ann = 32, bo = 16 }"), map("{ cy = 32, bo = 16 }")),
    "the only name replaced by another of the same type": from(machines("web"), machines("batch")),
    "a rollout of versions": from(map("{ dev = 2, prod = 1 }"), map("{ dev = 3, prod = 2 }")),
    "a rotation by year": from(map('{ "2023" = 4096 }'), map('{ "2024" = 4096 }')),
    "a module behind opaque keys, whose root has the moves": from(
      behindOpaqueKeys(twoByIndex),
      behindOpaqueKeys(file(twoByName), rekey(`module.app["x"].${DB}`, 0, "a")),
    ),
    "two weights exchanged": from(map('{ blue = "90", green = "10" }'), map('{ blue = "10", green = "90" }')),
    "a block replaced by one with another provider": from(topic("east"), topic("west")),
    "an addition": from(set('["a"]'), set('["a", "b"]')),
    "a removal": from(set('["a", "b"]'), set('["b"]')),
    "one element replaced": from(set('["a", "b"]'), set('["a", "c"]')),
    "the only element replaced": from(set('["a"]'), set('["c"]')),
    "every element replaced": from(set('["a", "b"]'), set('["c", "d"]')),
    "an element replaced by one with the same settings": from(
      map('{ ann = { role = "admin" }, bo = { role = "dev" } }', '"${each.key} ${each.value.role}"'),
      map('{ cy = { role = "admin" }, di = { role = "dev" } }', '"${each.key} ${each.value.role}"'),
    ),
    "a replacement among instances with the same arguments": from(set('["a", "b"]', "1"), set('["a", "c"]', "1")),
    "the only instance replaced, with the same arguments": from(set('["a"]', "1"), set('["c"]', "1")),
    "a replacement whose name is opaque": from(
      prefixed(set('["a"]', '"${var.prefix}-${each.key}"')),
      prefixed(set('["c"]', '"${var.prefix}-${each.key}"')),
    ),
    "a replacement whose name is made opaque elsewhere": from(
      prefixed(map('{ a = "${var.prefix}-a" }')),
      prefixed(map('{ c = "${var.prefix}-c" }')),
    ),
    "a replacement whose name is made unknown elsewhere": from(
      file(data("seed", undefined, "1")) + map('{ a = "${terraform_data.seed.id}-a" }'),
      file(data("seed", undefined, "1")) + map('{ c = "${terraform_data.seed.id}-c" }'),
    ),
    "a counted list that grows at its end": from(twoByIndex, list('["a", "b", "c"]')),
    "a counted list that shrinks at its end": from(list('["a", "b", "c"]'), twoByIndex),
    "a counted list with one element replaced": from(list('["a", "b", "c"]'), list('["a", "x", "c"]')),
    "a reordered list that only sets the count": from(
      file(data("db", 'count = length(["a", "b"])', "count.index")),
      file(data("db", 'count = length(["b", "a"])', "count.index")),
    ),
    "moves that are written": from(twoByIndex, file(twoByName, rekey(DB, 0, "a"), rekey(DB, 1, "b"))),
    "a chain of written moves": from(
      twoByIndex,
      file(
        keyed("new", '["a", "b"]'),
        moved(DB, "terraform_data.new"),
        rekey("terraform_data.new", 0, "a"),
        rekey("terraform_data.new", 1, "b"),
      ),
    ),
    "resources moved out of a module one by one": from(apps, {
      "main.tf": file(
        keyed("db", '["a"]'),
        call("app", "./app", 'for_each = toset(["z"])', 'name = "a"'),
        moved('module.app["a"].terraform_data.this', `${DB}["a"]`),
      ),
      ...app,
    }),
    "a block that is declared removed": from(
      file(twoByName),
      file(keyed("other", '["a", "b"]'), `removed {\n  from = ${DB}\n}`),
    ),
    "count added to a resource": from(file(data("db", undefined, "1")), file(data("db", "count = 2", "1"))),
    "count removed from a resource": from(file(data("db", "count = 1", "1")), file(data("db", undefined, "1"))),
    "an unrelated block in place of another": from(file(twoByName), file(keyed("other", '["c", "d"]'))),
    "a block in place of one that differs only in an opaque value": from(
      file(variable("read"), variable("write"), data("read", 'for_each = toset(["a"])', "[each.key, var.read]")),
      file(variable("read"), variable("write"), data("write", 'for_each = toset(["a"])', "[each.key, var.write]")),
    ),
    "a data source that is re-keyed": from(
      'data "terraform_remote_state" "a" {\n  count = 1\n}\n',
      'data "terraform_remote_state" "a" {\n  for_each = toset(["a"])\n}\n',
    ),
    "opaque keys with moves written": from(
      file(unset, counted("db", "var.names")),
      file(unset, keyed("db", "var.names"), rekey(DB, 0, "a")),
    ),
  },
  reports: {
    "a module behind opaque keys": noMove(
      behindOpaqueKeys(twoByIndex),
      behindOpaqueKeys(file(twoByName)),
      "recreates 2 instances",
    ),
    "a lone block replaced by a stranger with the same settings": noMove(
      password("db"),
      password("grafana"),
      "would be a guess",
    ),
    "each environment's instances, the most first": warns(
      environments(counted("db", "var.names")),
      environments(keyed("db", "var.names")),
      "recreates 3 instances",
      "That is in `. with prod.tfvars`. In `. with dev.tfvars` it destroys 1 instance: `terraform_data.db[0]`.",
    ),
    "the instances that a new kind of loop destroys": {
      ...warns(twoByIndex, file(data("db", '[|for_each = toset(["a", "b"])|]', "each.value"))),
      says: [
        "destroys and recreates 2 instances of `terraform_data.db`",
        "`terraform_data.db[0]` and `terraform_data.db[1]`",
      ],
      safety: "unsafe",
      effect: "carries 2 moved blocks",
    },
    "a pairing by what the element puts into an opaque name": {
      ...warns(
        prefixed(map('{ x = "a", y = "b" }', '"${var.prefix}-${each.value}"')),
        prefixed(map('{ x = "a", z = "b" }', '"${var.prefix}-${each.value}"')),
      ),
      fixed: prefixed(map('{ x = "a", z = "b" }', '"${var.prefix}-${each.value}"')) + `\n${rekey(DB, "y", "z")}\n`,
    },
    "a shift behind an opaque name": warns(
      prefixed(
        file(
          local("names", '["a", "b"]'),
          data("db", "count = length(local.names)", '"${var.prefix}-${local.names[count.index]}"'),
        ),
      ),
      prefixed(
        file(
          local("names", '["b"]'),
          data("db", "count = length(local.names)", '"${var.prefix}-${local.names[count.index]}"'),
        ),
      ),
      "shifts 1 instance",
    ),
    "a replaced element, which it does not pair by a shared setting": {
      ...warns(
        file(data("db", "count = 2", '{ name = ["a", "b"][count.index], zone = ["x", "y"][count.index] }')),
        map('{ a = "x", c = "y" }', "{ name = each.key, zone = each.value }"),
      ),
      fixed: map('{ a = "x", c = "y" }', "{ name = each.key, zone = each.value }") + `\n${rekey(DB, 0, "a")}\n`,
      effect: "The plan then destroys `terraform_data.db[1]`",
    },
    "arguments that change along with the keys": {
      ...warns(twoByIndex, set('["a", "b"]', "upper(each.key)")),
      effect: "change the arguments of `terraform_data.db[0]` and `terraform_data.db[1]`",
    },
    "replicas that could be either": noMove(
      file(data("db", "count = 2", '"web-${count.index}"')),
      set('["a", "b"]'),
      "would be a guess",
    ),
    "two old blocks that look like one new instance": noMove(
      file(data("one", undefined, '"a"'), data("two", undefined, '"a"')),
      set('["a"]'),
      "would be a guess",
    ),
    "a swap": noMove(map('{ a = "x", b = "y" }'), map('{ a = "y", b = "x" }'), "swap places"),
    "written moves that cross": noMove(
      twoByIndex,
      file(twoByName, rekey(DB, 0, "b"), rekey(DB, 1, "a")),
      "which is another object",
    ),
    "a source that is still declared": noMove(map('{ a = "x" }'), map('{ a = "y", b = "x" }'), "is still declared"),
    "a target that is occupied": noMove(map('{ a = "x", b = "y" }'), map('{ a = "y" }'), "another object is there"),
    "a target that an earlier move names": noMove(
      file(rekey(DB, "old", "c")) + map('{ a = "x", b = "y" }'),
      file(rekey(DB, "old", "c")) + map('{ a = "x", c = "y" }'),
      "An earlier `moved` block",
    ),
    "a shift where the index is data too": noMove(
      file(
        local("names", '["a", "b"]'),
        data("db", "count = length(local.names)", "[local.names[count.index], count.index]"),
      ),
      file(
        local("names", '["b"]'),
        data("db", "count = length(local.names)", "[local.names[count.index], count.index]"),
      ),
      "No `moved` block can shift",
    ),
    "environments that need different moves": noMove(
      {
        "main.tf": file(unset, counted("db", "var.names")),
        "dev.tfvars": 'names = ["a"]',
        "prod.tfvars": 'names = ["b"]',
      },
      {
        "main.tf": file(unset, keyed("db", "var.names")),
        "dev.tfvars": 'names = ["a"]',
        "prod.tfvars": 'names = ["b"]',
      },
      "terraform state mv",
    ),
    "a move that is wrong for another environment": noMove(
      {
        "main.tf": file(unset, counted("db", "var.names")),
        "dev.tfvars": 'names = ["a", "b"]',
        "prod.tfvars": 'names = ["a", "gone"]',
      },
      {
        "main.tf": file(unset, keyed("db", "var.names")),
        "dev.tfvars": 'names = ["a", "b"]',
        "prod.tfvars": 'names = ["a", "b"]',
      },
    ),
    "a key renamed in one environment and kept in another": noMove(
      byEnvironment({ dev: "a", prod: "a" }),
      byEnvironment({ dev: "b", prod: "a" }),
    ),
    "a key renamed in one environment and used by a new one": noMove(
      byEnvironment({ dev: "a" }),
      byEnvironment({ dev: "b", prod: "a" }),
    ),
    "a block renamed and re-keyed behind an opaque name": {
      ...warns(
        prefixed(file(data("old", "count = 1", '"${var.prefix}-${["a"][count.index]}"'))),
        prefixed(set('["a"]', '"${var.prefix}-${each.key}"')),
      ),
      effect: "carries 1 moved block",
    },
    "a Terraform too old for moved blocks": noMove(
      twoByIndex,
      file('terraform {\n  required_version = "~> 0.14"\n}', twoByName),
    ),
    "the pattern for opaque keys": noMove(
      file(unset, counted("db", "var.names")),
      file(unset, keyed("db", "var.names")),
      '`from = terraform_data.db[0]` and `to = terraform_data.db["KEY"]`',
    ),
    "a renamed block with opaque keys": {
      ...warns(file(unset, keyed("db", "var.names")), file(unset, keyed("new", "var.names"))),
      fixed: file(unset, keyed("new", "var.names"), moved(DB, "terraform_data.new")),
    },
    "a shift in a secret list, without the secrets": {
      ...noMove(
        list('[sensitive("hunter2"), sensitive("swordfish")]'),
        list('[sensitive("swordfish")]'),
        "shifts 1 instance",
      ),
      omits: ["hunter2", "swordfish"],
    },
  },
});

async function reportOn(base: Source, head: Source) {
  return analyze(memoryTree(filesOf(head)), SETTINGS, changeBetween(filesOf(base), filesOf(head)));
}

test.each([
  ["header", map('["a", "b"]')],
  ["argument", set('["a", "b"]', "each.value.name")],
])("leaves a block whose %s fails to the rule for that", async (_, head) => {
  const { findings } = await reportOn(twoByIndex, head);
  expect(findings.map(({ severity }) => severity)).toEqual(["error"]);
});

test.each<[string, Source, Source, (string | number)[][]]>([
  ["an addition and a removal", set('["a", "b"]'), set('["b", "c", "d"]'), [[DB, 2, 1, 0]]],
  ["a re-key without moves", twoByIndex, file(twoByName), [[DB, 2, 2, 0]]],
  ["a re-key with moves", twoByIndex, file(twoByName, rekey(DB, 0, "a"), rekey(DB, 1, "b")), [[DB, 0, 0, 2]]],
  ["an implicit move", file(data("db", undefined, "1")), file(data("db", "count = 2", "1")), [[DB, 1, 0, 1]]],
  ["a new loop", file(local("a", "1")), file(twoByName), [[DB, 2, 0, 0]]],
  ["a loop that is gone", file(twoByName), file(local("a", "1")), [[DB, 0, 2, 0]]],
  [
    "blocks gathered into a loop",
    file(data("a", undefined, '"a"'), data("b", undefined, '"b"')),
    file(twoByName, moved("terraform_data.a", `${DB}["a"]`), moved("terraform_data.b", `${DB}["b"]`)),
    [[DB, 0, 0, 2]],
  ],
  ["keys that come into sight", file(unset, keyed("db", "var.names")), file(twoByName), []],
  [
    "a module whose keys go out of sight",
    { "app/main.tf": file(twoByName), "main.tf": file(call("app", "./app", 'for_each = toset(["a"])', "")) },
    { "app/main.tf": file(twoByName), "main.tf": file(unset, call("app", "./app", "for_each = toset(var.names)", "")) },
    [],
  ],
])("counts %s", async (_, base, head, expected) => {
  const { changes } = JSON.parse(reportJson(await reportOn(base, head)));
  expect(changes.map(({ address, added, removed, moved }) => [address, added, removed, moved])).toEqual(expected);
});
