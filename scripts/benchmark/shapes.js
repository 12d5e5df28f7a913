// Generated repositories, each of which grows in one way.

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const QUEUES = `variable "names" {
  type = list(string)
}
resource "aws_sqs_queue" "this" {
  for_each = toset(var.names)
  name     = each.key
}
resource "aws_sqs_queue_policy" "this" {
  for_each  = { for name in var.names : name => name if contains(keys(aws_sqs_queue.this), name) }
  queue_url = aws_sqs_queue.this[each.key].url
  policy    = jsonencode({ Resource = each.value })
}
resource "terraform_data" "replica" {
  count = length(var.names) > 0 ? 2 : 0
}
output "names" {
  value = [for queue in aws_sqs_queue.this : queue.name]
}
`;

const call = (name, source, names) => `module "${name}" {\n  source = "${source}"\n  names  = ${names}\n}\n`;
const list = (count) => JSON.stringify(times(count, (index) => `queue-${index}`));

const filesOf = (count, make) => Object.fromEntries(times(count, make));

const unit = (names) => `include "root" {
  path = find_in_parent_folders("root.hcl")
}
terraform {
  source = "../../queues"
}
inputs = {
  names = ${names}
}
`;

const units = (size, module) => ({
  "queues/main.tf": module,
  "root.hcl":
    'remote_state {\n  backend = "local"\n  config  = { path = "${path_relative_to_include()}.tfstate" }\n}\n',
  ...filesOf(size, (i) => [`live/unit${i}/terragrunt.hcl`, unit(`["mail-${i}", "jobs-${i}"]`)]),
});

const roots = (size, module) => ({
  "queues/main.tf": module,
  ...filesOf(size, (i) => [`r${i}/main.tf`, call("m", "../queues", list(3))]),
});

const queuesBy = (loop, name) =>
  `variable "names" {\n  type = list(string)\n}\nresource "aws_sqs_queue" "this" {\n  ${loop}\n  name = ${name}\n}\n`;
const BY_COUNT = queuesBy("count = length(var.names)", "var.names[count.index]");
const BY_KEY = queuesBy("for_each = toset(var.names)", "each.value");
const BY_OTHER_KEY = queuesBy('for_each = { for name in var.names : "queue/${name}" => name }', "each.value");

/** One root whose blocks each have a list of their own. */
const blocks = (size, label, loopOver) => ({
  "main.tf": times(
    size,
    (i) => `locals {
  names${i} = ["mail-${i}", "jobs-${i}"]
}
resource "aws_sqs_queue" "${label}${i}" {
  for_each = ${loopOver(`local.names${i}`)}
  name     = each.key
}
`,
  ).join("\n"),
});
const asSet = (names) => `toset(${names})`;

/** One loop that fails on a sensitive map, so that there is a report to mask. */
const secrets = (size, keys) => ({
  "main.tf": `${times(
    size,
    (i) => `variable "password${i}" {
  type      = string
  sensitive = true
}
resource "aws_ssm_parameter" "password${i}" {
  name  = "password${i}"
  type  = "SecureString"
  value = "user:\${var.password${i}}"
}
`,
  ).join("")}
locals {
  passwords = {
${times(size, (i) => `    user${i} = var.password${i}\n`).join("")}  }
}
resource "terraform_data" "user" {
  for_each = ${keys}
}
`,
  "terraform.tfvars": times(size, (i) => `password${i} = "${(i * 7919 + 104729) ** 2}-correct-horse"\n`).join(""),
});

/**
 * `head` makes the files at some size. `base` makes those before the change, which otherwise adds a comment to the
 * first file. `findings` is how many a review has, each with a fix. Every link of a chain reads the one before it twice.
 */
export const SHAPES = {
  findings: {
    from: 20,
    base: (size) => blocks(size, "queue", asSet),
    head: (size) => blocks(size, "queue", (names) => names),
    findings: (size) => size,
  },
  renames: {
    from: 15,
    base: (size) => blocks(size, "old", asSet),
    head: (size) => blocks(size, "new", asSet),
    findings: () => 1,
  },
  "sensitive values": {
    from: 100,
    base: (size) => secrets(size, "local.passwords"),
    head: (size) => secrets(size, "sensitive(local.passwords)"),
    findings: () => 1,
  },
  roots: { from: 200, head: (size) => roots(size, QUEUES) },
  "re-keyed roots": {
    from: 20,
    base: (size) => roots(size, BY_COUNT),
    head: (size) => roots(size, BY_KEY),
    findings: () => 1,
  },
  deployments: {
    from: 100,
    head: (size) => ({
      "app/main.tf": QUEUES,
      ...filesOf(size, (i) => [`envs/customer-${i}.tfvars`, `names = ${list(3)}\n`]),
    }),
  },
  "stacked var files": {
    from: 100,
    head: (size) => ({
      "app/main.tf": `${QUEUES}variable "region" {}\nvariable "owner" {}\n`,
      "app/envs/common.tfvars": 'owner = "platform"\n',
      ...filesOf(size / 2, (i) => [`app/envs/customer-${i}/common.tfvars`, `names = ${list(3)}\n`]),
      ...filesOf(size / 2, (i) => [`app/envs/customer-${i}/eu-west-1.tfvars`, 'region = "eu-west-1"\n']),
    }),
  },
  "environments of ten roots": {
    from: 10,
    head: (size) => ({
      ...filesOf(size * 10, (i) => [`vars/env${Math.floor(i / 10)}/root${i % 10}.tfvars`, `names = ${list(20)}\n`]),
      ...filesOf(10, (i) => [`stacks/root${i}/main.tf`, QUEUES]),
    }),
  },
  units: { from: 100, head: (size) => units(size, QUEUES) },
  "re-keyed units": {
    from: 20,
    base: (size) => units(size, BY_KEY),
    head: (size) => units(size, BY_OTHER_KEY),
    findings: () => 1,
  },
  "modules under one root": {
    from: 200,
    head: (size) => ({
      "main.tf": times(size, (i) => call(`m${i}`, `./m${i}`, list(3))).join(""),
      ...filesOf(size, (i) => [`m${i}/main.tf`, QUEUES]),
    }),
  },
  "instances in a loop": {
    from: 500,
    head: (size) => ({ "main.tf": call("m", "./queues", list(size)), "queues/main.tf": QUEUES }),
  },
  "instances and the map that they share": {
    from: 200,
    head: (size) => ({
      "main.tf": `locals {
  apps = jsondecode(file("apps.json"))
}
module "app" {
  source   = "./app"
  for_each = local.apps
  name     = each.key
  apps     = local.apps
}
`,
      "app/main.tf":
        'variable "name" {}\nvariable "apps" {}\nresource "terraform_data" "x" {\n  input = [var.name, var.apps]\n}\n',
      "apps.json": JSON.stringify(Object.fromEntries(times(size, (i) => [`app-${i}`, { port: i, team: `t${i}` }]))),
    }),
  },
  "a chain of module calls": {
    from: 100,
    head: (size) => ({
      "main.tf": times(size, (i) =>
        call(`m${i}`, "./queues", i ? `distinct(concat(module.m${i - 1}.names, module.m${i - 1}.names))` : list(3)),
      ).join(""),
      "queues/main.tf": QUEUES,
    }),
  },
  "a chain of locals": {
    from: 500,
    head: (size) => ({
      "main.tf": `locals {\n${times(size, (i) => `  l${i} = ${i ? `distinct(concat(local.l${i - 1}, local.l${i - 1}))` : list(3)}\n`).join("")}}\n${call("m", "./queues", `local.l${size - 1}`)}`,
      "queues/main.tf": QUEUES,
    }),
  },
};
