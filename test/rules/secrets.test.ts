import { expect, test } from "vitest";
import { reportOn } from "../analysis/support";
import { findingsIn, wordsOf, type Files } from "../support/rule";

const VALUES = `{
  text  = "hunter2"
  list  = ["hunter2-a", "hunter2-a", "hunter2-b"]
  map   = { hunter2key = "hunter2", hunter2other = "hunter2" }
  users = [{ name = "hunter2", team = "hunter2-a" }, { name = "hunter2", team = "hunter2-b" }]
  digit = -4711
}`;
const SENSITIVE = 'variable "secret" {\n  sensitive = true\n}\n';

const each = (collection: string, input = "each.value") =>
  `resource "terraform_data" "a" {\n  for_each = ${collection}\n  input = ${input}\n}\n`;
const once = (input: string) => each('toset(["a"])', input);
const dynamic = (collection: string, port: string) => `resource "aws_security_group" "a" {
  dynamic "ingress" {
    for_each = ${collection}
    content {
      from_port = ${port}
    }
  }
}\n`;
const NODE = 'resource "terraform_data" "node" {\n  for_each = toset(["hunter"])\n}\n';

/** `S` stands for the secret. */
const FAULTS: readonly (readonly [rule: string, source: string])[] = [
  ["unknown-keys", each("toset([uuid()])", "S.text")],
  ["unknown-count", 'resource "terraform_data" "a" {\n  count = uuid() == S.text ? 1 : 0\n}\n'],
  ["invalid-collection", each("[S.text, S.list]")],
  ["invalid-collection", each("[{ name = S.text }]")],
  ["invalid-collection", once("[for item in S.text : item]")],
  ["invalid-collection", once("[for item in S.list : [for part in item : part]]")],
  ["invalid-collection", 'resource "terraform_data" "a" {\n  count = S.digit\n}\n'],
  ["invalid-collection", dynamic("S.text", "1")],
  ["sensitive-keys", each("S.map")],
  ["sensitive-keys", each("toset(S.list)")],
  ["sensitive-keys", each("{ (S.text) = 1 }")],
  ["duplicate-key", once("{ for item in S.list : item => 1 }")],
  ["duplicate-key", once("{ for user in S.users : user.name => user }")],
  ["duplicate-key", once('{ for key, value in S.map : "same" => key }')],
  ["duplicate-key", once("{ for item in [S.text, S.text] : item => 1 }")],
  ["duplicate-key", once('{ for item in [{ a = S.text }, { a = S.map }] : "same" => item }')],
  ["value-shape", each("{ a = S.map }", "each.value.hunter")],
  ["value-shape", each("{ a = S.text }", "each.value.name")],
  ["value-shape", each("{ a = S.list }", '"x${each.value}"')],
  ["value-shape", each("{ a = S.text }", "each.value + 1")],
  ["value-shape", each("{ a = S.text }", "each.value[0]")],
  ["value-shape", each("{ a = S.text }", "tonumber(each.value)")],
  ["value-shape", each("{ a = S.text }", "cidrsubnet(each.value, 1, 1)")],
  ["value-shape", each("{ a = S.text }", "lookup({ b = 1 }, each.value)")],
  ["value-shape", each("{ a = S.map }", 'each.key == "a" ? each.value : []')],
  ["value-shape", once("[for item in S.list : tonumber(item)]")],
  ["value-shape", once("[for item in S.list : item + 1]")],
  ["value-shape", once("[for user in S.users : user.naem]")],
  ["value-shape", once("[for item in [for inner in S.list : inner] : jsondecode(item)]")],
  ["value-shape", once('"%{for item in S.list}${item.name}%{endfor}"')],
  ["value-shape", dynamic("S.list", "ingress.value")],
  ["value-shape", dynamic("S.map", "ingress.key")],
  ["value-shape", dynamic("S.users", "ingress.value.port")],
  ["missing-key", once("S.map[each.key]")],
  ["missing-key", NODE + each("{ a = S.text }", "terraform_data.node[each.value]")],
  ["missing-key", NODE + each('{ a = "huntre", b = S.text }', "terraform_data.node[each.value]")],
  ["missing-key", NODE + once("[for item in S.list : terraform_data.node[item]]")],
  ["missing-key", NODE + once("[for key, value in S.map : terraform_data.node[key]]")],
  ["missing-key", NODE + dynamic("S.map", "terraform_data.node[ingress.key].id")],
  ["instance-reference", NODE + once("[for key, value in S.map : terraform_data.node.id]")],
  ["loop-scope", once("[for key, value in S.map : count.index]")],
  ["loop-cycle", once("[for key, value in S.map : terraform_data.a[key]]")],
];

const WAYS: Readonly<Record<string, (source: string) => Files>> = {
  "a var file": (source) => ({
    "main.tf": SENSITIVE + reading("var.secret", source),
    "terraform.tfvars": `secret = ${VALUES}`,
  }),
  "sensitive()": (source) => ({
    "main.tf": `locals {\n  secret = sensitive(${VALUES})\n}\n${reading("local.secret", source)}`,
  }),
  "a module's plain input": (source) => ({
    "main.tf": `${SENSITIVE}module "inner" {\n  source = "./inner"\n  given = var.secret\n}\n`,
    "inner/main.tf": `variable "given" {}\n${reading("var.given", source)}`,
    "terraform.tfvars": `secret = ${VALUES}`,
  }),
  "a module's sensitive input": (source) => ({
    "main.tf": `module "inner" {\n  source = "./inner"\n  secret = ${VALUES}\n}\n`,
    "inner/main.tf": SENSITIVE + reading("var.secret", source),
  }),
};

function reading(reference: string, source: string) {
  return source.replaceAll("S.", `${reference}.`);
}

async function expectNoSecret(rule: string, source: Files) {
  const findings = await findingsIn({ source });
  expect(findings.map((finding) => finding.rule)).toContain(rule);
  expect(findings.map(wordsOf).join("\n")).not.toMatch(/hunter2|4711/);
}

for (const [way, filesFor] of Object.entries(WAYS))
  test.each(FAULTS)(`%s hides a secret from ${way}: %j`, (rule, source) => expectNoSecret(rule, filesFor(source)));

test.each([
  ["number", '"hunter2-${each.key}"'],
  ["map(number)", '{ hunter2key = "hunter2-${each.key}" }'],
  ["list(object({ name = string }))", "[{ hunter2key = each.key }]"],
])("a secret that a sensitive input of type %s rejects stays hidden", (type, value) =>
  expectNoSecret("value-shape", {
    "main.tf": `module "inner" {\n  source = "./inner"\n  for_each = toset(["a"])\n  secret = ${value}\n}\n`,
    "inner/main.tf": `variable "secret" {\n  type = ${type}\n  sensitive = true\n}\n`,
  }),
);

test.each(["sensitive(", "core::sensitive(", "sensitive /* keep */ (", "sensitive (\n"])(
  "what %j is given is blanked in the source that a report shows",
  async (opening) => {
    const { sources } = await reportOn({ "main.tf": each(`${opening}{ a = "hunter2" })`) });
    expect(sources.get("main.tf")).toContain('"*******"');
  },
);
