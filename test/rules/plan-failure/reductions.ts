// Roots that need no provider. test/terraform/plan-failures.test.ts has real Terraform confirm each verdict.
import type { Reported, Source } from "../../support/rule";

export interface Failing extends Reported {
  /** The summary of Terraform's error. */
  readonly terraform: string;
}

const resource = (body: string, name = "a") => `resource "terraform_data" "${name}" {\n${body}\n}\n`;
const variable = (name: string, body = "") => `variable "${name}" {\n${body}\n}\n`;
const output = (name: string, body: string) => `output "${name}" {\n${body}\n}\n`;
const moved = (from: string, to: string) => `moved {\nfrom = ${from}\nto = ${to}\n}\n`;
const check = (type: string, condition: string) =>
  `${type} {\ncondition = ${condition}\nerror_message = "Keep it short."\n}`;
const precondition = (condition: string) => `lifecycle {\n${check("precondition", condition)}\n}`;
const calling = (args: string, child: string, rest = "") => ({
  "main.tf": `module "app" {\nsource = "./app"\n${args}\n}\n${rest}`,
  "app/main.tf": child,
});

const SHORT_NAME = variable("name", `type = string\n${check("validation", "length(var.name) < 4")}`);
const SECRET = variable("token", 'default = "hunter2"\nsensitive = true');
const ON = variable("on", "type = bool\ndefault = false");
const TEMPLATE = { "boot.tftpl": "${host}\n%{ if demo }demo%{ endif }\n" };

export const FAILING: Readonly<Record<string, Failing>> = {
  "a function's argument of the wrong type": {
    source: resource("input = [|upper([1])|]"),
    terraform: "Invalid function argument",
    says: "`upper()` fails",
  },
  "a misspelt attribute": {
    source: `locals {\nsize = { memory = 1 }\n}\n${resource("input = [|local.size.memroy|]")}`,
    terraform: "Unsupported attribute",
    rewrites: { memroy: "memory" },
  },
  "a key that a map lacks in one deployment": {
    source: {
      "main.tf": variable("env") + resource("input = [|{ dev = 1 }[var.env]|]"),
      "terraform.tfvars": 'env = "prod"\n',
    },
    terraform: "Invalid index",
    says: 'has no key `"prod"`',
  },
  "results with no common type": {
    source: ON + resource("input = [|var.on ? [1] : { a = 1 }|]"),
    terraform: "Inconsistent conditional result types",
  },
  "a tuple beside a string, though its member fails": {
    source: ON + variable("disk", "default = {}") + resource('input = [|var.on ? [var.disk.size] : ""|]'),
    terraform: "Inconsistent conditional result types",
  },
  "an attribute that a variable's type lacks, in a block that is switched off": {
    source:
      ON +
      variable("disk", "type = object({ size = number })\ndefault = null") +
      resource("count = var.on ? 1 : 0\ninput = [|var.disk.kind|]"),
    terraform: "Unsupported attribute",
  },
  "locals that read each other": {
    source: "locals {\na = local.b\nb = local.a\n}\n",
    terraform: "Cycle",
    says: "depends on itself",
  },
  "a var file's value of the wrong type, which nothing reads": {
    source: { "main.tf": variable("size", "type = number"), "terraform.tfvars": 'size = [|"large"|]\n' },
    terraform: "Invalid value for input variable",
  },

  "an undeclared variable": {
    source: variable("region", "default = 1") + resource("input = [|var.regoin|]"),
    terraform: "Reference to undeclared input variable",
    says: "Did you mean `var.region`?",
    rewrites: { regoin: "region" },
  },
  "an undeclared local": {
    source: variable("region", "default = 1") + resource("input = [|local.region|]"),
    terraform: "Reference to undeclared local value",
    rewrites: { "local.region": "var.region" },
  },
  "a bare name": { source: resource("input = [|region|]"), terraform: "Invalid reference" },
  "a resource that is read as a data source": {
    source: resource("", "b") + resource("input = [|data.terraform_data.b|].id"),
    terraform: "Reference to undeclared resource",
    rewrites: { "data.terraform_data": "terraform_data" },
  },
  "an undeclared module inside try()": {
    source: output("id", "value = try([|module.net|].id, null)"),
    terraform: "Reference to undeclared module",
  },
  "an undeclared name in a branch that is not taken": {
    source: resource("input = true ? 1 : [|var.size|]"),
    terraform: "Reference to undeclared input variable",
  },
  "an undeclared name under count = 0": {
    source: resource("count = 0\ninput = [|var.size|]"),
    terraform: "Reference to undeclared input variable",
  },
  "an undeclared name in a module with no instance": {
    source: calling("count = 0", resource("input = [|var.size|]")),
    terraform: "Reference to undeclared input variable",
  },
  "an undeclared resource in depends_on": {
    source: resource("depends_on = [[|terraform_data.gone|]]"),
    terraform: "Reference to undeclared resource",
  },
  "an undeclared name in a provisioner": {
    source: resource('provisioner "local-exec" {\ncommand = [|var.command|]\nwhen = create\n}'),
    terraform: "Reference to undeclared input variable",
  },
  "an undeclared name in a validation": {
    source: variable("name", `default = 1\n${check("validation", "var.name != [|var.other|]")}`),
    terraform: "Reference to undeclared input variable",
  },
  "an undeclared name in a check block": {
    source: `check "up" {\n${check("assert", "[|var.up|]")}\n}\n`,
    terraform: "Reference to undeclared input variable",
  },
  "a name that is declared twice": {
    source: { "main.tf": resource(""), "more.tf": '[|resource "terraform_data" "a"|] {}\n' },
    terraform: 'Duplicate resource "terraform_data" configuration',
  },

  "an argument that the module lacks": {
    source: calling("[|disk|] = 1", variable("size", "default = 1")),
    terraform: "Unsupported argument",
    says: "has no variable `disk`",
  },
  "a misspelt argument, once": {
    source: calling("[|regoin|] = 1", variable("region")),
    terraform: "Unsupported argument",
    rewrites: { regoin: "region" },
  },
  "a missing argument of a call with no instance": {
    source: calling("count = 0", variable("size") + variable("zone")),
    terraform: "Missing required argument",
    says: "`size` and `zone`",
  },
  "a block in a call": {
    source: calling("[|tags|] {\n}", variable("tags")),
    terraform: "Unsupported block type",
  },
  "an output that the module lacks": {
    source: calling("", output("address", "value = 1"), output("o", "value = [|module.app.adress|]")),
    terraform: "Unsupported attribute",
    says: "`module.app` has no output `adress`",
    rewrites: { adress: "address" },
  },
  "an input of the wrong type": {
    source: calling("size = [|[1]|]", variable("size", "type = number")),
    terraform: "Invalid value for input variable",
  },

  "an argument that fails a validation": {
    source: calling('name = [|"gateway"|]', SHORT_NAME),
    terraform: "Invalid value for variable",
    says: ['"gateway"', "Keep it short."],
  },
  "a var file's value that fails a validation": {
    source: { "main.tf": SHORT_NAME, "terraform.tfvars": 'name = [|"gateway"|]\n' },
    terraform: "Invalid value for variable",
  },
  "one instance of a call that fails a validation": {
    source: calling('for_each = toset(["db", "gateway"])\nname = [|each.key|]', SHORT_NAME),
    terraform: "Invalid value for variable",
    says: 'module.app["gateway"]',
  },
  "a sensitive value that fails a validation": {
    source: calling("name = [|var.token|]", SHORT_NAME, SECRET),
    terraform: "Invalid value for variable",
    omits: "hunter2",
  },
  "a validation that cannot be evaluated": {
    source: calling("name = null", SHORT_NAME),
    terraform: "Invalid function argument",
  },
  "a precondition that one instance fails": {
    source: resource(`for_each = toset(["db", "gateway"])\n${precondition("[|length(each.key) < 4|]")}`),
    terraform: "Resource precondition failed",
    says: ['in the instance `"gateway"`', "Keep it short."],
  },
  "an output's precondition": {
    source: calling(
      "size = 9",
      variable("size") + output("o", `value = 1\n${check("precondition", "[|var.size < 4|]")}`),
    ),
    terraform: "Module output value precondition failed",
  },

  "a template's missing variable, in a branch that is not taken": {
    source: {
      "main.tf": resource('input = [|templatefile("${path.module}/boot.tftpl", { demo = false })|]'),
      "boot.tftpl": "%{ if demo }\n${host}%{ endif }",
    },
    terraform: "Invalid function argument",
    says: "`host` on line 2",
  },
  "a template that fails": {
    source: { "main.tf": resource('input = [|templatefile("boot.tftpl", { host = [], demo = true })|]'), ...TEMPLATE },
    terraform: "Error in function call",
    says: "line 1",
  },

  "a sensitive root output": {
    source: `${SECRET}[|output "url"|] {\n  value = "https://\${var.token}@db"\n}\n`,
    terraform: "Output refers to sensitive values",
    omits: "hunter2",
    rewrites: {
      '  value = "https://${var.token}@db"\n': '  value     = "https://${var.token}@db"\n  sensitive = true\n',
    },
  },
  "a module's sensitive output, passed on": {
    source: calling("", output("key", "value = 1\nsensitive = true"), output("o", "value = try(module.app.key, null)")),
    terraform: "Output refers to sensitive values",
  },

  "two moves into one address": {
    source:
      resource("") + moved("terraform_data.x", "terraform_data.a") + moved("terraform_data.y", "[|terraform_data.a|]"),
    terraform: "Ambiguous move statements",
  },
  "two moves out of one address": {
    source: moved("terraform_data.x", "terraform_data.a") + moved("[|terraform_data.x|]", "terraform_data.b"),
    terraform: "Ambiguous move statements",
  },
  "a move from a block that is still declared": {
    source: resource("count = 0") + moved("[|terraform_data.a|]", "terraform_data.b"),
    terraform: "Moved object still exists",
  },
  "a move from an instance that is still there": {
    source: resource("count = 2") + moved("[|terraform_data.a[1]|]", "terraform_data.b"),
    terraform: "Moved object still exists",
  },
  "a move from a resource that a module still has": {
    source: calling("", resource(""), moved("[|module.app.terraform_data.a|]", "terraform_data.a")),
    terraform: "Moved object still exists",
  },
  "a move to itself": {
    source: moved("terraform_data.a", "[|terraform_data.a|]"),
    terraform: "Redundant move statement",
  },
  "moves in a circle": {
    source: moved("terraform_data.a", "terraform_data.b") + moved("terraform_data.b", "terraform_data.a"),
    terraform: "Cyclic dependency in move statements",
  },
  "a move from a resource to a module": {
    source: moved("terraform_data.a", "[|module.app|]"),
    terraform: 'Invalid "moved" addresses',
  },
  "a move with a computed key": {
    source: ON + moved("terraform_data.a", "[|terraform_data.b[var.on]|]"),
    terraform: "Invalid expression",
  },
  "a move with a quoted address": {
    source: moved('[|"terraform_data.a"|]', "terraform_data.b"),
    terraform: "Invalid expression",
  },
};

export const PLANNING: Readonly<Record<string, Source>> = {
  "a failure in a branch that is not taken": ON + resource('input = var.on ? { a = 1 }["b"] : 1'),
  "a failure inside try() and can()": resource("input = [try(upper([]), 1), can({}.a)]"),
  "an index in a block with no instance":
    resource("count = 0", "b") + resource("count = 0\ninput = terraform_data.b[0].id"),
  "a missing output inside try()": calling(
    "",
    output("id", "value = 1"),
    output("o", "value = try(module.app.arn, 0)"),
  ),
  "keywords that look like names": resource(
    'lifecycle {\nignore_changes = [triggers_replace.some_key, input]\n}\nprovisioner "local-exec" {\ncommand = self.id\nwhen = destroy\non_failure = continue\n}',
  ),
  "names that a for binds": resource("input = [for my_item in [{ a = 1 }] : [for var in [my_item] : var.a]]"),
  "a name that an override file brings": {
    "main.tf": resource("input = var.gone"),
    "main_override.tf": resource("input = 1"),
  },
  "a default that an override file gives": {
    ...calling("", variable("size")),
    "app/override.tf": variable("size", "default = 1"),
  },
  "a required variable that is given null": calling("size = null", variable("size")),
  "a validation in a call with no instance": calling(
    "count = 0\nname = var.name",
    SHORT_NAME,
    variable("name", 'default = "gateway"'),
  ),
  "a validation of a value that is unknown": calling("name = terraform_data.a.id", SHORT_NAME, resource("")),
  "a precondition of a block with no instance": ON + resource(`count = 0\n${precondition("var.on")}`),
  "a precondition in a module with no instance": calling("count = 0", ON + resource(precondition("var.on"))),
  "a failed assertion of a check block": `${ON}check "up" {\n${check("assert", "var.on")}\n}\n`,
  "a template's own loop variable": {
    "main.tf": resource('input = templatefile("a.tftpl", { xs = [1] })'),
    "a.tftpl": "%{ for x in xs }${x}%{ endfor }",
  },
  "a template's missing variable inside try()": {
    "main.tf": resource('input = try(templatefile("boot.tftpl", {}), "")'),
    ...TEMPLATE,
  },
  "a module's unmarked output of a sensitive value": calling("", SECRET + output("o", "value = var.token")),
  "an output that is declassified": SECRET + output("o", "value = nonsensitive(var.token)"),
  "an output beside a sensitive member": SECRET + output("o", "value = { a = 1, b = var.token }.a"),
  "a move into a key of the same block": resource("count = 1") + moved("terraform_data.a", "terraform_data.a[0]"),
  "a move out of a key of the same block": resource("") + moved("terraform_data.a[0]", "terraform_data.a"),
  "a move from a key that is gone": resource("count = 1") + moved("terraform_data.a[1]", "terraform_data.b"),
  "a chain of moves": moved("terraform_data.a", "terraform_data.b") + moved("terraform_data.b", "terraform_data.c"),
  "a move that is written twice": moved("terraform_data.a", "terraform_data.b").repeat(2),
  "a move of a block, and one of its keyless instance":
    moved("terraform_data.a", "terraform_data.b") + moved("terraform_data.a", "terraform_data.c[0]"),
  "faulty moves in a module with no instance": calling(
    "count = 0",
    resource("") + moved("terraform_data.a", "terraform_data.b"),
  ),
};
