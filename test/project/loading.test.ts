import { expect, test } from "vitest";
import { analyze } from "../../src/analysis";
import { diskTree } from "../../src/files/disk-tree";
import { Loader } from "../../src/project/loader";
import { scratchDirectory } from "../files/scratch";

// Terraform 1.15 loads each of these as expected here.
const loop = (collection) => `resource "terraform_data" "n" {\n  for_each = ${collection}\n}\n`;
const [GOOD, BAD] = [loop('toset(["a"])'), loop('["a"]')];

async function errorsIn(files) {
  const { findings } = await analyze(diskTree(scratchDirectory(files)), { paths: ["."], varFiles: [] });
  return findings.filter(({ severity }) => severity === "error").map(({ rule, place }) => `${rule} ${place.path}`);
}

test("a link's name makes it an override file", async () => {
  expect(await errorsIn({ "main.tf": BAD, "env_override.tf": { link: "e/prod.hcl" }, "e/prod.hcl": GOOD })).toEqual([]);
});

test("a target's name does not", async () => {
  const files = { "main.tf": BAD, "z.tf": { link: "e/override.tf" }, "e/override.tf": GOOD };
  expect([...new Loader(diskTree(scratchDirectory(files))).module(".").ambiguous]).toEqual(["terraform_data.n"]);
});

test("override files apply in the order of the links' names", async () => {
  const links = { "a_override.tf": { link: "e/z.hcl" }, "b_override.tf": { link: "e/a.hcl" } };
  expect(await errorsIn({ "main.tf": GOOD, ...links, "e/z.hcl": GOOD, "e/a.hcl": BAD })).toEqual([
    "invalid-collection e/a.hcl",
  ]);
});

test.each([
  ["main.tf.json", "e/loop.txt", '{"resource": {"terraform_data": {"n": {"for_each": ["a"]}}}}'],
  ["main.tf", "e/loop.json", BAD],
])("%s has the syntax of its own name where it links to %s", async (name, link, text) => {
  expect(await errorsIn({ [name]: { link }, [link]: text })).toEqual([`invalid-collection ${link}`]);
});

test("so has a var file", async () => {
  const main = `variable "names" {}\n${loop("{ for name in var.names : name => 1 }")}`;
  const files = { "main.tf": main, "a.auto.tfvars.json": { link: "e/values" }, "e/values": '{"names": ["a", "a"]}' };
  expect(await errorsIn(files)).toEqual(["duplicate-key main.tf"]);
});

test("#a.tf is loaded, and hidden files and editors' copies are not", async () => {
  const files = { "#a.tf": BAD, ".b.tf": "{", "c.tf~": "{", "#d.tf#": "{" };
  expect(await errorsIn(files)).toEqual(["invalid-collection #a.tf"]);
});

test("only the root's lock file counts", async () => {
  const lock = 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "3.0.0"\n}\n';
  const files = {
    "main.tf": 'module "m" {\n  source = "./m"\n}\n',
    "m/main.tf": 'resource "aws_vpc" "x" {\n  dynamic "tags" {\n    for_each = [1]\n    content {}\n  }\n}\n',
  };
  expect(await errorsIn({ ...files, "m/.terraform.lock.hcl": lock })).toEqual(["invalid-dynamic m/main.tf"]);
  expect(await errorsIn({ ...files, ".terraform.lock.hcl": lock })).toEqual([]);
});
