// Fixes that would make the plan pass by hiding the mistake, or by changing what other inputs get.
import { data, file, local, variable } from "../plan/sources";
import { testRule } from "../support/rule";

const typed = (name: string, type: string, value: string) => variable(name, `type = ${type}\n  default = ${value}`);
const ON = typed("on", "bool", "true");
const LOG = typed("log", "object({ paths = list(string) })", "null");
const RULES = typed("rules", "list(object({ port = number }))", "[{ port = 1 }]");
const HOSTS = typed("hosts", "map(object({ dns = optional(object({ name = string })) }))", "{ a = {} }");
const ports = (read: string) => file(ON, RULES, data("a", undefined, `[for rule in [var.rules] : ${read}]`));
const group = (content: string) =>
  `resource "aws_security_group" "a" {\n  for_each = { for i, r in [var.rules] : "r\${i}" => r }\n  dynamic "ingress" {\n    for_each = var.on ? [1] : []\n    content {\n      from_port = ${content}\n      to_port = 1\n      protocol = "tcp"\n    }\n  }\n}`;

testRule("value-shape", {
  reports: {
    "a level too many, where the element is always read": { source: ports("rule.port"), safety: "safe" },
    "a level too many, where a branch reads the element": {
      source: ports("var.on ? rule.port : 0"),
      safety: "unsafe",
      effect: "Inputs that skip it plan today",
    },
    "a level too many, where a dynamic block that may be empty reads the element": {
      source: file(ON, RULES, group("each.value.port")),
      safety: "unsafe",
      effect: "Inputs that skip it plan today",
    },
    "a null test that is the wrong way round": {
      source: file(LOG, data("a", "for_each = var.log == null ? toset(var.log.paths) : toset([])", "1")),
      rewrites: { "==": "!=" },
      safety: "unsafe",
    },
    "a filter that keeps only the nulls": {
      source: file(
        HOSTS,
        data("a", "for_each = { for k, v in var.hosts : k => v if v.dns == null }", "each.value.dns.name"),
      ),
      rewrites: { "==": "!=" },
    },
    "a null list of what is allowed": {
      source: file(
        typed("only", "list(string)", "null"),
        data("a", 'for_each = toset([for n in ["a"] : n if contains(var.only, n)])', "1"),
      ),
      safety: "unsafe",
    },
  },
});

testRule("invalid-collection", {
  reports: {
    "a null that may come of a misspelt name": {
      source: file(
        local("ids", '{ a = "1", b = "2" }'),
        data("a", 'for_each = toset([for n in ["a", "bb"] : lookup(local.ids, n, null)])', "1"),
      ),
      safety: "unsafe",
    },
  },
});

const ZONE = (name: string) => data(name, "for_each = local.zones", "terraform_data.zone[each.key].id");
const zones = (loop: string) => file(local("zones", "{ a = 1, b = 2 }"), data("zone", loop, "1"), ZONE("x"), ZONE("y"));

testRule("missing-key", {
  reports: {
    "a block that is made just where the one that it reads is not": {
      source: file(
        ON,
        data("a", "count = var.on ? 1 : 0", "1"),
        data("b", "count = var.on ? 0 : 1", "terraform_data.a[0].id"),
      ).replace("true", "false"),
      fixed: null,
    },
    "the readers of a block that has lost an instance, once": {
      base: zones("for_each = local.zones"),
      source: zones("for_each = { a = 1 }"),
      also: ["instance-removal"],
    },
  },
});

testRule("loop-scope", {
  reports: {
    "a key that the loop does not name": {
      source: file(local("teams", "{ a = 1 }"), data("a", "for_each = toset([for team in local.teams : name])", "1")),
      rewrites: { "for team": "for name, team" },
      safety: "unsafe",
    },
  },
});

const ENV = typed("env", "string", '"dev"');
const USERS = typed("users", "map(object({ password = string }))", "null");
const called = (source: string) => ({ "main.tf": 'module "m" {\n  source = "./m"\n}\n', "m/main.tf": source });
const addedToModule = (input: string, loop: string) => ({
  base: called(input),
  source: called(file(input, data("a", loop, "1"))),
});

testRule("invalid-collection", {
  reports: {
    "a switch for a count, where another entry is a number": {
      source: file(ENV, local("n", "{ dev = true, prod = 2 }"), data("a", "count = local.n[var.env]", "1")),
      safety: "unsafe",
      effect: "No type fixes their shape",
    },
    "a switch for a count, where every entry is one": {
      source: file(ENV, local("n", "{ dev = true, prod = false }"), data("a", "count = local.n[var.env]", "1")),
      safety: "safe",
    },
    "a module's null map, in which a caller may mark a password": {
      ...addedToModule(USERS, "for_each = var.users"),
      safety: "unsafe",
      effect: "marks a part of the value as sensitive",
    },
    "a module's null set of names": {
      ...addedToModule(typed("names", "set(string)", "null"), "for_each = var.names"),
      safety: "safe",
    },
  },
});

const PAIR = typed("pair", "object({ a = string, b = number })", "null");

testRule("value-shape", {
  reports: {
    "a level too many, where an inner loop that may be empty reads the element": {
      source: file(typed("tags", "list(string)", '["x"]'), ports("[for tag in var.tags : rule.port]")),
      safety: "unsafe",
      effect: "Inputs that skip it plan today",
    },
    "a read of the looped map, which plans if the map has that key": {
      source: file(
        typed("apps", "map(map(string))", '{ a = { common = "s" } }'),
        data("a", "for_each = var.apps", "var.apps.common"),
      ),
      safety: "unsafe",
    },
    "a guard that would make a number a string": {
      source: file(PAIR, data("a", "for_each = { a = var.pair.a, b = var.pair.b }", "each.value")),
      effect: "converts the elements to one type",
    },
  },
});

testRule("plan-failure", {
  reports: {
    "an empty list beside an element that other inputs lack": {
      source: file(
        typed("names", "list(string)", '["a"]'),
        local("rows", "[for n in var.names : { n = n }]"),
        data("a", undefined, "jsonencode(length(var.names) > 0 ? local.rows[0] : [])"),
      ),
      safety: "unsafe",
      effect: "plan today",
    },
  },
});
