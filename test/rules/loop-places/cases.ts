// Loops outside resources and calls, and faults of loops that take more than evaluating them to find.
// test/terraform/loop-places.test.ts asks real Terraform, or OpenTofu, about the same cases.
import type { Reported, Source } from "../../support/rule";

export interface Failing extends Reported {
  readonly rule: string;
  /** A part of the error that a plan gives. */
  readonly error: string;
  readonly flags?: readonly string[];
}

const block = (header: string, ...lines: string[]) => `${header} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const resource = (name: string, ...lines: string[]) => block(`resource "terraform_data" "${name}"`, ...lines);
const variable = (name: string, ...lines: string[]) => block(`variable "${name}"`, ...lines);
const output = (value: string, name = "o") => block(`output "${name}"`, `value = ${value}`);
const call = (...lines: string[]) => block('module "m"', 'source = "./m"', ...lines);

const PLAIN = resource("plain");
const KEYED = resource("keyed", 'for_each = toset(["team_a", "team_b"])', "input    = each.key");
const COUNTED = resource("counted", "count = 2", "input = count.index");
const imports = (collection: string, to = "terraform_data.keyed[each.key]", id = '"id"') =>
  block("import", `for_each = ${collection}`, `to       = ${to}`, `id       = ${id}`);
const LOOPED_CALL = call('for_each = toset(["a"])', "x = each.key");

const ITEMS = variable("items", "default = [{ port = 1 }]");
const check = (condition: string, message = '"no"', ...more: string[]) =>
  block('check "c"', ...more, "assert {", `  condition     = ${condition}`, `  error_message = ${message}`, "}");

const TOKEN = variable("token", 'default   = "a"', "ephemeral = true");

const CHILD = variable("x") + resource("inner", "input = var.x") + output("var.x", "echo") + output('"a"', "fixed");
const withChild = (main: string, child = CHILD) => ({ "main.tf": main, "m/main.tf": child });

// The built-in provider needs no download.
const REGIONS = block('provider "terraform"', 'alias    = "by_region"', 'for_each = toset(["east"])');
const inRegion = (keys: string, provider = "terraform.by_region[each.key]") =>
  resource("r", `for_each = toset(${keys})`, `provider = ${provider}`, "input    = each.key");
const passing = (count: number) =>
  withChild(
    REGIONS + call('for_each = toset(["west"])', "providers = { terraform = terraform.by_region[each.key] }"),
    resource("inner", `count = ${count}`),
  );

export const FAILING: Readonly<Record<string, Failing>> = {
  "an import of a key that the resource lacks": {
    source: KEYED + imports('{ "team-a" = 1 }', "[|terraform_data.keyed[each.key]|]"),
    rule: "missing-key",
    says: ['has no instance `"team-a"`', "An import does not declare its target"],
    rewrites: { '"team-a"': '"team_a"' },
    error: "import target does not exist",
  },
  "an import with no loop, of an instance that is switched off": {
    source:
      variable("on", "default = false") +
      resource("off", "count = var.on ? 1 : 0") +
      block("import", "to = terraform_data.off[0]", 'id = "id"'),
    fixed: null,
    rule: "missing-key",
    error: "import target does not exist",
  },
  "an import into an instance that a call lacks": {
    source: withChild(LOOPED_CALL + imports("{ z = 1 }", "module.m[each.key].terraform_data.inner")),
    rule: "missing-key",
    says: '`module.m` has no instance `"z"`',
    error: "import target does not exist",
  },
  "an import of a key that a resource in a module lacks": {
    source: withChild(call() + imports("{ z = 1 }", "module.m.terraform_data.keyed[each.key]"), KEYED),
    rule: "missing-key",
    error: "import target does not exist",
  },
  "an import by position into a block with keys": {
    source: KEYED + imports('["team_a"]'),
    rule: "instance-reference",
    error: "does not use count",
  },
  "an import that names no instance of a resource in a module": {
    source: withChild(call() + imports('["team_a"]', "module.m.terraform_data.keyed"), KEYED),
    rule: "instance-reference",
    error: "Invalid import 'to' expression",
  },
  "a looped import of a resource that is not declared": {
    source: PLAIN + imports('["a"]', "[|terraform_data.gone[each.value]|]"),
    rule: "plan-failure",
    error: "Invalid import 'to' expression",
  },
  "an import that takes an object for its key, once it has any": {
    source:
      KEYED +
      variable("teams", "type = list(object({ name = string }))", "default = []") +
      imports("var.teams", "[|terraform_data.keyed[each.value]|]", "each.value"),
    rule: "missing-key",
    says: "cannot be indexed with an object",
    flags: ['-var=teams=[{ name = "team_a" }]'],
    error: "either a string or an integer is required",
  },
  "an import over a string": {
    source: KEYED + imports('"team_a"'),
    rule: "invalid-collection",
    error: "must be a collection",
  },
  "an import over known keys with unknown values": {
    source: KEYED + PLAIN + imports("{ team_a = terraform_data.plain.id }"),
    rule: "unknown-keys",
    says: "its keys and its values",
    error: "cannot be determined until apply",
  },
  "an import over its own target": {
    source: KEYED + imports("terraform_data.keyed"),
    rule: "loop-cycle",
    error: "cannot reference the resource being imported",
  },
  "an import whose id is null for one element": {
    source: KEYED + imports('{ team_a = "1", team_b = null }', undefined, "each.value"),
    rule: "value-shape",
    error: "cannot be null",
  },
  "an import with count": {
    source: COUNTED + block("import", "[|count = 1|]", "to = terraform_data.counted[0]", 'id = "id"'),
    rule: "loop-scope",
    error: "Unsupported argument",
  },

  "a misspelt attribute in a check": {
    source: ITEMS + check("alltrue([for item in var.items : item.prot > 0])"),
    rule: "value-shape",
    rewrites: { "item.prot": "item.port" },
    error: "Unsupported attribute",
  },
  "a fault in the message of a check that holds": {
    source: ITEMS + check("length(var.items) > 0", 'join(",", [for item in var.items : item.name])'),
    rule: "value-shape",
    error: "Unsupported attribute",
  },
  "a check with for_each": {
    source: ITEMS + check("each.value.port > 0", undefined, "[|for_each = var.items|]"),
    rule: "loop-scope",
    says: "alltrue",
    error: "Unsupported argument",
  },
  "a loop on the data source of a check": {
    source:
      ITEMS +
      check(
        "length(var.items) > 0",
        undefined,
        'data "terraform_remote_state" "s" {',
        "  count = 1",
        '  backend = "local"',
        "}",
      ),
    rule: "loop-scope",
    error: 'Invalid "count" attribute',
  },
  "dynamic assertions": {
    source:
      ITEMS +
      check("length(var.items) > 0", undefined, 'dynamic "assert" {', "  for_each = var.items", "  content {}", "}"),
    rule: "loop-scope",
    error: "Unsupported block type",
  },

  "ephemeral keys": {
    source: TOKEN + resource("r", "[|for_each = toset([var.token])|]"),
    rule: "invalid-collection",
    related: ["main.tf:1 `var.token` is ephemeral"],
    error: "ephemeral value",
  },
  "a count that tests a sensitive and ephemeral value": {
    source:
      variable("token", 'default = "hunter2"', "sensitive = true", "ephemeral = true") +
      resource("r", "count = var.token != null ? 1 : 0"),
    rule: "invalid-collection",
    omits: "hunter2",
    severity: "warning",
    says: "OpenTofu alone takes it",
    error: "ephemeral value",
  },
  "ephemeral keys through nonsensitive()": {
    source: TOKEN + resource("r", "for_each = nonsensitive(toset([var.token]))"),
    rule: "invalid-collection",
    error: "ephemeral value",
  },
  "keys from an ephemeral output": {
    source: withChild(
      call() + resource("r", "for_each = module.m.o"),
      block('output "o"', "value = { a = 1 }", "ephemeral = true"),
    ),
    rule: "invalid-collection",
    error: "ephemeral value",
  },
  "an import over ephemeral keys": {
    source: TOKEN + KEYED + imports('{ "team_${var.token}" = 1 }'),
    rule: "invalid-collection",
    error: "ephemeral value",
  },

  "one instance of a call that reads another's output": {
    source: withChild(call('for_each = toset(["a", "b"])', 'x = each.key == "a" ? "" : [|module.m["a"].echo|]')),
    rule: "loop-cycle",
    says: "`module.m` depends on itself",
    error: "Cycle",
  },
  "a cycle in a call with no instances": {
    source: withChild(call("for_each = {}", "x = module.m[each.key].echo")),
    rule: "loop-cycle",
    error: "Cycle",
  },
  "a computed key, which waits for the whole call": {
    source: withChild(call('for_each = toset(["a"])', "x = module.m[each.key].fixed")),
    rule: "loop-cycle",
    error: "Cycle",
  },
  "a cycle through a local and a module in the module": {
    source: {
      ...withChild(
        block("locals", 'first = try(module.m[0].o, "")') + call("count = 0", 'x = "${local.first}${count.index}"'),
        variable("x") + call("x = var.x") + output("module.m.echo"),
      ),
      "m/m/main.tf": CHILD,
    },
    rule: "loop-cycle",
    says: "by way of `local.first`",
    error: "Cycle",
  },

  "a counted call that is read with no index behind its switch": {
    source: withChild(
      variable("on", "type = bool") + call("count = var.on ? 1 : 0", "x = 1") + output("var.on ? module.m.echo : null"),
    ),
    rule: "instance-reference",
    says: "whenever this branch is taken",
    rewrites: { "module.m.echo": "module.m[0].echo" },
    flags: ["-var=on=true"],
    error: "Unsupported attribute",
  },
  "an index on a block that exists in one environment": {
    source:
      variable("env", "type = string") +
      resource("key", 'count = var.env == "staging" ? 1 : 0') +
      output("terraform_data.key[0].id"),
    rule: "missing-key",
    severity: "warning",
    says: 'when `var.env` is not `"staging"`',
    flags: ["-var=env=prod"],
    error: "Invalid index",
  },
  "an index on a block that one allowed value switches off": {
    source:
      variable(
        "env",
        "type = string",
        "validation {",
        '  condition = contains(["dev", "prod"], var.env)',
        '  error_message = "no"',
        "}",
      ) +
      resource("key", 'count = var.env == "prod" ? 1 : 0') +
      output("terraform_data.key[0].id"),
    rule: "missing-key",
    severity: "warning",
    says: 'when `var.env` is `"dev"`',
    flags: ["-var=env=dev"],
    error: "Invalid index",
  },
  "null in a comparison in a counted block": {
    source:
      variable("first", "type = number", "default = null") +
      resource("r", "count = 2", "input = { rank = var.first > 0 ? var.first + count.index : 1 }"),
    rule: "value-shape",
    rewrites: {
      "var.first > 0 ? var.first + count.index : 1":
        "var.first == null ? null : (var.first > 0 ? var.first + count.index : 1)",
    },
    error: "must not be null",
  },
  "null in a template in a counted block": {
    source: variable("prefix", "default = null") + resource("r", "count = 2", 'input = "${var.prefix}-${count.index}"'),
    rule: "value-shape",
    error: "Cannot include a null value",
  },
  "results that do not unify in a counted block": {
    source:
      variable("on", "default = true") +
      resource("r", "count = 1", "input = var.on ? { a = count.index, b = { c = 1 } } : {}"),
    rule: "value-shape",
    error: "Inconsistent conditional result types",
  },
  "members that do not unify in map(any)": {
    source: withChild(
      call("x = { a = { p = 1 }, b = { p = [1] } }"),
      variable("x", "type = map(any)") + resource("r", "for_each = var.x", "input = each.value"),
    ),
    rule: "value-shape",
    says: "have no common type",
    error: "all map elements must have the same type",
  },
};

export const PLANNING: Readonly<Record<string, Source>> = {
  "a fallback of try() that a branch with a repeated key brings about": resource(
    "r",
    'for_each = try(false ? { for x in [1, 2] : "a" => "b" } : tolist(["a"]), { b = 1 })',
  ),
  "an import over a list": KEYED + imports('tolist(["team_a"])', "terraform_data.keyed[each.value]"),
  "an import by position": COUNTED + imports('["a", "b"]', "terraform_data.counted[each.key]"),
  "an import over a set of objects":
    KEYED + imports('toset([{ name = "team_a" }])', "terraform_data.keyed[each.value.name]"),
  "an import over null": KEYED + imports("null"),
  "an import over a sensitive map": KEYED + imports("sensitive({ team_a = 1 })"),
  "an import that a list of one switches on": PLAIN + imports("[1]", "terraform_data.plain"),
  "an import into a looped call": withChild(
    LOOPED_CALL + imports("{ a = 1 }", "module.m[each.key].terraform_data.inner"),
  ),
  "an import in a called module": withChild(call(), KEYED + imports("{ z = 1 }")),
  "a check that does not hold": ITEMS + PLAIN + check("alltrue([for item in var.items : item.port > 1])"),
  "ephemeral values under plain keys": TOKEN + resource("r", "for_each = { a = var.token }"),
  "the length of a list with an ephemeral member": TOKEN + resource("r", "count = length([var.token])"),
  "a count from ephemeralasnull()": TOKEN + resource("r", "count = ephemeralasnull(var.token) == null ? 1 : 0"),
  "a sensitive count beside an ephemeral value":
    TOKEN +
    variable("on", "default = true", "sensitive = true") +
    resource("r", "count = var.on ? length([var.token]) : 0"),
  "an output of the same call that reads no input": withChild(
    call('for_each = toset(["a"])', 'x = "${each.key}${module.m["a"].fixed}"'),
  ),
  "a counted call with no index in try()": withChild(
    variable("on", "default = true") + call("count = 1", "x = 1") + output("try(var.on ? module.m.echo : null, 1)"),
  ),
  "an index under the same comparison": {
    "main.tf":
      variable("env") +
      resource("key", 'count = var.env == "staging" ? 1 : 0') +
      output('var.env == "staging" ? terraform_data.key[0].id : "none"'),
    "terraform.tfvars": 'env = "prod"\n',
  },
  "an index on a block that a validation keeps on": {
    "main.tf":
      variable("env", "validation {", '  condition = var.env == "prod"', '  error_message = "no"', "}") +
      resource("key", 'count = var.env == "prod" ? 1 : 0') +
      output("terraform_data.key[0].id"),
    "terraform.tfvars": 'env = "prod"\n',
  },
};

export const FAILING_IN_OPENTOFU: Readonly<Record<string, Failing>> = {
  "a provider over a list": {
    source: block('provider "terraform"', 'alias    = "by_region"', '[|for_each = ["east"]|]'),
    rewrites: { '["east"]': 'toset(["east"])' },
    rule: "invalid-collection",
    error: "Invalid for_each argument",
  },
  "a provider over what a resource gives": {
    source:
      PLAIN + block('provider "terraform"', 'alias = "by_region"', "for_each = { a = terraform_data.plain.input }"),
    rule: "invalid-collection",
    says: "from variables and locals alone",
    error: "Dynamic value in static context",
  },
  "a provider over ephemeral keys": {
    source: TOKEN + block('provider "terraform"', 'alias = "by_region"', "for_each = toset([var.token])"),
    rule: "invalid-collection",
    error: "ephemeral",
  },
  "a looped provider with no alias": {
    source: block('provider "terraform"', "for_each = { a = 1 }"),
    rule: "loop-scope",
    error: "Alias required",
  },
  "a key that the provider lacks": {
    source: REGIONS + inRegion('["east", "west"]', "[|terraform.by_region[each.key]|]"),
    rule: "missing-key",
    says: '`terraform.by_region` has no key `"west"`',
    error: "Provider instance not present",
  },
  "a missing key that is passed to a module": {
    source: passing(1),
    rule: "missing-key",
    error: "Provider instance not present",
  },
  "a looped provider that is named with no key": {
    source: REGIONS + inRegion('["east"]', "[|terraform.by_region|]"),
    rule: "instance-reference",
    error: "Invalid resource provider configuration",
  },
  "a key on a provider with no loop": {
    source: block('provider "terraform"', 'alias = "by_region"') + inRegion('["east"]'),
    rule: "instance-reference",
    error: "Invalid resource provider configuration",
  },
};

export const inRegions = (provided: string, used: string) => REGIONS.replace('["east"]', provided) + inRegion(used);

export const PLANNING_IN_OPENTOFU: Readonly<Record<string, Source>> = {
  "a resource in each of a provider's instances": REGIONS + inRegion('["east"]'),
  "a missing key that no resource of the module needs": passing(0),
  "an ephemeral count where no file shows OpenTofu": TOKEN + resource("r", "count = length(var.token)"),
  "an ephemeral count": { "main.tofu": TOKEN + resource("r", "count = length(var.token)") },
};
