import { call, data, file, keyed, local, moved, variable } from "../plan/sources";
import { testRule, type Source } from "../support/rule";

const warns = (base: Source, source: Source, ...says: string[]) => ({
  base,
  source,
  says,
  severity: "warning" as const,
});
const tiers = local("all", '{ a = "prod", b = "prod", c = "dev" }');
const filtered = (tier: string, all = tiers) =>
  file(all, data("db", `for_each = { for k, v in local.all : k => v if v == "${tier}" }`, "each.key"));
const seats = (names: string) => file(data("seat", `for_each = toset(${names})`, "each.key"));
const buckets = (names: string, name = "data") =>
  `resource "aws_s3_bucket" "${name}" {\n  for_each = toset(${names})\n  bucket   = "acme-\${each.key}"\n}\n`;
const vault = (loop: string) =>
  `resource "terraform_data" "vault" {\n  ${loop}\n  lifecycle {\n    prevent_destroy = true\n  }\n}\n`;
const other = data("other", undefined, "1");
const calling = (names: string, inside: string) => ({
  "main.tf": file(call("app", "./app", `for_each = toset(${names})`, "name = each.key")),
  "app/main.tf": file(variable("name")) + inside,
});
const named = 'resource "aws_s3_bucket" "this" {\n  bucket = var.name\n}\n';
const pairs = (filter: string) =>
  file(
    local("teams", '{ web = ["ann", "bo"] }'),
    local("pairs", `flatten([for team, users in local.teams : [for user in users : "\${team}/\${user}"${filter}]])`),
    data("member", "for_each = toset(local.pairs)", "each.key"),
  );
const joined = (sources: string) =>
  file(local("a", '["ann"]'), local("b", '["bo"]'), data("seat", `for_each = toset(${sources})`, "each.key"));
const twoLoops = (tier: string) =>
  file(
    tiers,
    local("names", `[for k, v in local.all : k if v == "${tier}"]`),
    keyed("db", "local.names"),
    buckets("local.names"),
  );

testRule("instance-removal", {
  accepts: {
    "a name taken off a list": { base: seats('["ann", "bo"]'), source: seats('["ann"]') },
    "an element that the data switches off": {
      base: filtered("prod"),
      source: filtered("prod", local("all", '{ a = "prod", b = "dev", c = "dev" }')),
    },
    "an element that leaves the data while the code changes": {
      base: filtered("prod"),
      source: filtered("live", local("all", '{ a = "live", c = "dev" }')),
    },
    "a deleted block that holds no data": { base: seats('["ann"]') + file(other), source: file(other) },
    "a bucket in a removed block": {
      base: buckets('["a"]'),
      source: "removed {\n  from = aws_s3_bucket.data\n}\n",
    },
    "a bucket that is moved": {
      base: buckets('["a"]'),
      source: buckets('["a"]', "new") + moved("aws_s3_bucket.data", "aws_s3_bucket.new"),
    },
    "a bucket that lives on at another address": { base: buckets('["a"]'), source: buckets('["a"]', "new") },
    "a protected block that is deleted whole": { base: vault("") + file(other), source: file(other) },
    "a bucket in an example": {
      base: { "main.tf": file(other), "examples/basic/main.tf": buckets('["a", "b"]') },
      source: { "main.tf": file(other), "examples/basic/main.tf": buckets('["a"]') },
    },
    "an ignored removal": {
      base: buckets('["a", "b"]'),
      source: `# tfloop-ignore: instance-removal\n${buckets('["a"]')}`,
    },
  },
  reports: {
    "a slip in a filter": warns(
      filtered("prod"),
      filtered("production"),
      "destroys 2 instances of `terraform_data.db` that the data still lists",
      '`terraform_data.db["a"]` and `terraform_data.db["b"]`',
    ),
    "a filter in a local, with keys that the code builds": warns(pairs(""), pairs(' if user != "bo"'), '["web/bo"]'),
    "one slip that empties two loops": warns(
      twoLoops("prod"),
      twoLoops("live"),
      "4 instances of `terraform_data.db` and `aws_s3_bucket.data`",
    ),
    "a list that the loop no longer reads": warns(joined("concat(local.a, local.b)"), joined("local.a"), '["bo"]'),
    "a bucket taken off a list": warns(
      buckets('["a", "b"]'),
      buckets('["a"]'),
      'destroys `aws_s3_bucket.data["b"]`, which holds data',
    ),
    "a bucket in a module instance that goes": warns(
      calling('["a", "b"]', named),
      calling('["a"]', named),
      '`module.app["b"].aws_s3_bucket.this`',
    ),
    "deleted buckets, on the block after the gap": warns(
      buckets('["a"]') + buckets('["b"]', "logs") + file(other),
      file(other.replace('resource "terraform_data" "other"', "[|$&|]")),
      "2 resources that hold data",
      "`removed` block",
    ),
    "a bucket whose file is deleted": warns(
      { "main.tf": file(other), "s3.tf": buckets('["a"]') },
      file(other),
      "no longer has `aws_s3_bucket.data`",
    ),
    "a protected instance": {
      base: vault('for_each = toset(["eu", "us"])'),
      source: vault('[|for_each = toset(["eu"])|]'),
      says: ["`prevent_destroy` protects", '`terraform_data.vault["us"]`'],
    },
    "a protected resource in the last instance of a module": {
      base: calling('["a"]', vault("")),
      source: calling("[]", vault("")),
      says: '`module.app["a"].terraform_data.vault`',
    },
  },
});
