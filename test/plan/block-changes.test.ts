import { expect, test } from "vitest";
import { reportOn } from "../analysis/support";
import { filesOf, type Source } from "../support/rule";
import { call, data, file, keyed, local, moved, variable } from "./sources";

async function listed(base: Source, head: Source) {
  const { changes = [] } = await reportOn(filesOf(head), { base: filesOf(base) });
  return changes
    .flatMap(({ instances }) => instances)
    .map(({ action, from, address, lacks }) => [action, from, address, lacks].filter(Boolean).join(" "));
}

const other = local("other", "1");
const unset = variable("names", "type = list(string)");
const remote = (name: string) => call(name, "acme/vpc/aws", undefined, 'name = "main"');
const removed = (destroy: boolean) =>
  `removed {\n  from = terraform_data.db\n  lifecycle {\n    destroy = ${destroy}\n  }\n}\n`;
const switched = (on: boolean) => file(variable("on", `default = ${on}`), data("db", "count = var.on ? 1 : 0", "1"));
const secret = (names: string) =>
  file(variable("names", `default = ${names}\n  sensitive = true`), keyed("db", "nonsensitive(var.names)"));

test.each<[string, Source, Source, string[]]>([
  ["a block with no loop", file(other), file(data("db", undefined, "1")), ["add terraform_data.db"]],
  ["a removed block", file(keyed("db", '["a"]')), removed(true), ['destroy terraform_data.db["a"]']],
  ["a forgotten block", file(keyed("db", '["a"]')), removed(false), ['forget terraform_data.db["a"]']],
  [
    "an import",
    file(other),
    file(keyed("db", '["a"]'), 'import {\n  to = terraform_data.db["a"]\n  id = "a"\n}'),
    ['import terraform_data.db["a"]'],
  ],
  ["a default that is switched off", switched(true), switched(false), ["destroy terraform_data.db[0]"]],
  ["a default that is switched on", switched(false), switched(true), ["add terraform_data.db[0]"]],
  ["a new block that is off by default", file(other), switched(false), []],
  [
    "a block whose keys are not in the files",
    file(unset, keyed("db", "var.names")),
    file(unset),
    ["destroy terraform_data.db[*] keys"],
  ],
  [
    "a module that was not downloaded",
    file(remote("vpc")),
    file(remote("net"), moved("module.vpc", "module.net")),
    ["move module.vpc module.net contents"],
  ],
  [
    "keys from a sensitive variable, masked",
    secret('["hunter2"]'),
    secret('["swordfish"]'),
    ["destroy terraform_data.db[(sensitive)]", "add terraform_data.db[(sensitive)]"],
  ],
])("lists %s", async (_, base, head, expected) => {
  expect(await listed(base, head)).toEqual(expected);
});
