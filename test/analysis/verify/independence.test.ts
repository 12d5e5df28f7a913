import { expect, test } from "vitest";
import { analyze } from "../../../src/analysis";
import { Revision } from "../../../src/analysis/check/revision";
import { independentAmong } from "../../../src/analysis/verify/independence";
import { memoryTree } from "../../../src/files/overlay-tree";
import { Loader } from "../../../src/project/loader";

const SETTINGS = { paths: ["."], varFiles: [] };

const resource = (name, ...lines) => `resource "terraform_data" "${name}" {\n${lines.join("\n")}\n}\n`;
const overList = (name) => resource(name, 'for_each = ["a"]');
const nested = (name) => `${name} = [for a in ["a"] : [for b in ["b"] : { id = "\${a}\${b}" }]]`;
const overLocal = (name) => resource(name, `for_each = { for m in local.${name} : m.id => m }`);
const output = (name) => `output "${name}" {\nvalue = terraform_data.${name}\n}\n`;

test.each([
  ["in blocks that share nothing", 2, { "main.tf": overList("a") + overList("b") }],
  ["in roots that share nothing", 2, { "a/main.tf": overList("a"), "b/main.tf": overList("a") }],
  [
    "that one block reads the results of",
    1,
    { "main.tf": overList("a") + overList("b") + resource("c", "input = [terraform_data.a, terraform_data.b]") },
  ],
  [
    "in one block, whose lines are aligned together",
    1,
    { "main.tf": `locals {\n${nested("a")}\n${nested("b")}\n}\n${overLocal("a")}${overLocal("b")}` },
  ],
  ["that both reach an output", 1, { "main.tf": overList("a") + overList("b") + output("a") + output("b") }],
  [
    "in a module and its caller",
    1,
    { "main.tf": `${overList("a")}module "m" {\nsource = "./m"\n}\n`, "m/main.tf": overList("b") },
  ],
  [
    "of which one comes to read the other",
    1,
    { "main.tf": overList("bucket") + resource("b", 'for_each = toset(["a"])', "input = terraform_data.buckett") },
  ],
])("of two fixes %s, %i can be applied at once", async (_, count, files) => {
  const tree = memoryTree(files);
  const fixes = (await analyze(tree, SETTINGS)).findings.flatMap(({ fix }) => fix ?? []);
  expect(fixes).toHaveLength(2);
  expect(independentAmong(fixes, new Revision(new Loader(tree), SETTINGS)).size).toBe(count);
});
