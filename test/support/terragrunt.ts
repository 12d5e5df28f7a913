// Units, with the values that Terraform sees in each. Both tfloop and the real Terragrunt are held to them.

/** A module whose one instance has the values of its variables for a key. An empty type declares none. */
export function moduleSeeing(types, extra = {}) {
  const variables = Object.entries(types).map(
    ([name, type]) => `variable "${name}" {\n${type && `type = ${type}\n`}${extra[name] ?? "default = null"}\n}\n`,
  );
  const values = Object.keys(types).map((name) => `${name} = var.${name}`);
  return `${variables.join("")}resource "terraform_data" "seen" {\nfor_each = toset([jsonencode({ ${values.join(", ")} })])\n}\n`;
}

export const UNIT = "live/prod/app";
export const SOURCE = 'terraform {\n  source = "${get_repo_root()}/modules//app"\n}\n';
export const include = (name, settings = "") =>
  `include "${name}" {\n  path = find_in_parent_folders("${name}.hcl")\n  ${settings}\n}\n`;

/** The unit's `inputs.x` is all that the module sees. */
const seeing = (name, unit, x, files = {}) => ({
  name,
  files: { "modules/app/main.tf": moduleSeeing({ x: "any" }), [`${UNIT}/terragrunt.hcl`]: SOURCE + unit, ...files },
  seen: { x },
});

const DEEP = 'merge_strategy = "deep"';
const LOWER = { "live/root.hcl": "inputs = { x = { list = [1], map = { a = 1, b = 1 }, kept = [1], n = 1 } }\n" };
const UPPER = "inputs = { x = { list = [2], map = { b = 2 }, kept = [], n = 2 } }\n";
const listing = (name) => ({ [`live/${name}.hcl`]: `inputs = { x = ["${name}"] }\n` });

const PATHS = `inputs = { x = {
  unit   = trimprefix(get_terragrunt_dir(), get_repo_root())
  parent = trimprefix(get_parent_terragrunt_dir(), get_repo_root())
  found  = trimprefix(find_in_parent_folders("name.txt"), get_repo_root())
  absent = find_in_parent_folders("absent.hcl", "none")
  tried  = try(find_in_parent_folders("absent.hcl"), "none")
  to     = path_relative_to_include()
  from   = path_relative_from_include()
  down   = get_path_from_repo_root()
  up     = get_path_to_repo_root()
  file   = file("name.txt")
  exists = fileexists("\${get_terragrunt_dir()}/absent.hcl")
} }
`;
const NAMES = { "live/name.txt": "live", "live/prod/name.txt": "prod", [`${UNIT}/name.txt`]: "unit" };
const PLACES = { unit: `/${UNIT}`, found: "/live/prod/name.txt", absent: "none", tried: "none", exists: false };

const generate = (path, ifExists, contents) =>
  `generate "${path}" {\n  path = "${path}"\n  if_exists = "${ifExists}"\n  contents = ${contents}\n}\n`;
const strings = (...names) => Object.fromEntries(names.map((name) => [name, "string"]));
const assigning = (value, ...names) => names.map((name) => `${name} = "${value}"\n`).join("");

export const UNITS = [
  seeing("a shallow merge replaces a whole input", include("root") + "inputs = { x = { b = 2 } }\n", { b: 2 }, LOWER),
  seeing(
    "a deep merge joins lists and merges maps",
    include("root", DEEP) + UPPER,
    { list: [1, 2], map: { a: 1, b: 2 }, kept: [1], n: 2 },
    LOWER,
  ),
  seeing("no_merge takes nothing", include("root", 'merge_strategy = "no_merge"'), null, LOWER),
  seeing("a later include beats an earlier one", include("a") + include("b"), ["b"], {
    ...listing("a"),
    ...listing("b"),
  }),
  seeing(
    "deep includes join in their order",
    include("a", DEEP) + include("b", DEEP) + 'inputs = { x = ["unit"] }\n',
    ["a", "b", "unit"],
    { ...listing("a"), ...listing("b") },
  ),
  seeing(
    "a deep include lies under a shallow one",
    include("a", DEEP) + include("b") + 'inputs = { x = ["unit"] }\n',
    ["a", "unit"],
    { ...listing("a"), ...listing("b") },
  ),
  seeing(
    "an exposed include offers its locals and inputs",
    include("root", "expose = true") +
      "locals { n = include.root.locals.n + 1 }\ninputs = { x = [local.n, include.root.inputs.y] }\n",
    [2, 5],
    { "live/root.hcl": "locals { n = 1 }\ninputs = { y = 5 }\n" },
  ),
  seeing(
    "the parent of an older layout has the name of a unit",
    "include {\n  path = find_in_parent_folders()\n  expose = true\n}\ninputs = { x = [include.locals.key] }\n",
    ["prod/app"],
    { "live/terragrunt.hcl": "locals { key = path_relative_to_include() }\n" },
  ),
  seeing(
    "paths in an included file",
    include("root"),
    { ...PLACES, parent: "/live", to: "prod/app", from: "../..", down: UNIT, up: "../../..", file: "live" },
    { "live/root.hcl": PATHS, ...NAMES },
  ),
  seeing(
    "paths with no include",
    PATHS,
    { ...PLACES, parent: `/${UNIT}`, to: ".", from: ".", down: UNIT, up: "../../..", file: "unit" },
    NAMES,
  ),
  seeing(
    "one of several includes is named by its label",
    include("a") + include("b") + 'inputs = { x = [path_relative_to_include("a"), path_relative_to_include("b")] }\n',
    ["prod/app", "app"],
    { "live/a.hcl": "", "live/prod/b.hcl": "" },
  ),
  seeing(
    "a file that is read has a folder of its own",
    'locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }\ninputs = { x = [local.env.locals.folders, local.env.inputs.y, read_terragrunt_config("absent.hcl", { n = 3 }).n] }\n',
    [["prod", "app", "live", "prod"], 2, 3],
    {
      ...NAMES,
      "live/prod/env.hcl":
        'locals {\n  folders = [basename(get_terragrunt_dir()), basename(get_original_terragrunt_dir()), file(find_in_parent_folders("name.txt")), file("name.txt")]\n}\ninputs = { y = 2 }\n',
    },
  ),
  seeing("an included file reads others from the unit's folder", include("root"), ["unit", "unit"], {
    "live/root.hcl":
      'inputs = { x = [read_terragrunt_config("a.hcl").locals.at, jsondecode(read_tfvars_file("a.tfvars")).at] }\n',
    "live/a.hcl": 'locals { at = "live" }\n',
    "live/a.tfvars": 'at = "live"\n',
    [`${UNIT}/a.hcl`]: 'locals { at = "unit" }\n',
    [`${UNIT}/a.tfvars`]: 'at = "unit"\n',
  }),
  seeing(
    "try catches a name that does not exist",
    "inputs = { x = [try(inputs.a, 1), try(local.a, 2), can(var.a), true ? 3 : absent.a] }\n",
    [1, 2, false, 3],
  ),
  seeing(
    "a deep merge replaces a value of another kind",
    include("root", DEEP) +
      'inputs = { x = { a = "unit", b = { n = 2 }, c = [2], d = null, e = toset(["b"]), f = [{ n = 2 }] } }\n',
    { a: "unit", b: { n: 2 }, c: [2], d: null, e: ["a", "b"], f: [{ n: 1 }, { n: 2 }] },
    {
      "live/root.hcl":
        'inputs = { x = { a = [1], b = "root", c = null, d = { n = 1 }, e = ["a"], f = [{ n = 1 }] } }\n',
    },
  ),
  seeing(
    "an include that is not merged may be exposed",
    include("root", 'expose = true\nmerge_strategy = "no_merge"') + "inputs = { x = include.root.inputs.x.list }\n",
    [1],
    LOWER,
  ),
  seeing(
    "a file that is read has the inputs of what it includes",
    'inputs = { x = read_terragrunt_config("../common.hcl").inputs.x }\n',
    ["root"],
    { "live/prod/common.hcl": include("root"), ...listing("root") },
  ),
  seeing("merge passes over null", "inputs = merge(null, { x = [1] }, true ? null : { x = [2] })\n", [1]),
  seeing("numbers and text keep their digits and marks", 'inputs = { x = [1.5, 12345678, 1e3, "<a>&\\n"] }\n', [
    1.5,
    12345678,
    1000,
    "<a>&\n",
  ]),
  seeing(
    "files are listed, decoded and rendered",
    'inputs = { x = [for name in fileset(get_terragrunt_dir(), "teams/*.yaml") : yamldecode(templatefile(name, { n = 1 }))] }\n',
    [{ a: 1 }],
    { [`${UNIT}/teams/a.yaml`]: "a: ${n}\n" },
  ),
  {
    name: "the unit's data files lie over those of the module",
    files: {
      "modules/app/main.tf":
        'resource "terraform_data" "seen" {\n  for_each = toset([jsonencode({ for name in fileset("data", "?") : name => file("data/${name}") })])\n}\n',
      "modules/app/data/a": "module",
      "modules/app/data/b": "module",
      [`${UNIT}/data/b`]: "unit",
      [`${UNIT}/data/c`]: "unit",
      [`${UNIT}/terragrunt.hcl`]: SOURCE,
    },
    seen: { a: "module", b: "unit", c: "unit" },
  },
  seeing("a feature has its default", 'feature "big" { default = true }\ninputs = { x = [feature.big.value] }\n', [
    true,
  ]),
  seeing(
    "mocks are the outputs where those are skipped, for an included file too",
    include("root") +
      'dependency "net" {\n  config_path = "../net"\n  skip_outputs = true\n  mock_outputs = { id = "mock" }\n}\n',
    ["mock"],
    {
      "live/root.hcl": "inputs = { x = [dependency.net.outputs.id] }\n",
      "live/prod/net/terragrunt.hcl": "",
      "live/prod/net/main.tf": "",
    },
  ),
  seeing("values lie beside a unit", "inputs = { x = values.names }\n", ["a"], {
    [`${UNIT}/terragrunt.values.hcl`]: 'names = ["a"]\n',
  }),
  {
    name: "inputs arrive as text",
    files: {
      "modules/app/main.tf": moduleSeeing(
        {
          untyped: "",
          number: "",
          text: "string",
          set: "any",
          parsed: "list(string)",
          escaped: "list(string)",
          nulled: "string",
          kept: "string",
          flag: "bool",
        },
        { nulled: 'default = "d"', kept: 'default = "d"\nnullable = false' },
      ),
      [`${UNIT}/terragrunt.hcl`]: `${SOURCE}inputs = {
  untyped = { a = 1 }
  number  = 5
  text    = ["a"]
  set     = toset(["b", "a"])
  parsed  = "[\\"x\\"]"
  escaped = ["$\${x}"]
  nulled  = null
  kept    = null
  flag    = true
  unused  = 1
}
`,
    },
    seen: {
      untyped: '{"a":1}',
      number: "5",
      text: '["a"]',
      set: ["a", "b"],
      parsed: ["x"],
      escaped: ["${x}"],
      nulled: null,
      kept: "d",
      flag: true,
    },
  },
  {
    name: "each source of values overrides those before it",
    files: {
      "modules/app/main.tf": moduleSeeing(strings("a", "b", "c", "d", "e", "f", "g", "n")),
      "modules/app/terraform.tfvars": assigning("module", "a"),
      "modules/app/z.auto.tfvars": assigning("auto", "d", "e", "f", "g"),
      [`${UNIT}/terraform.tfvars`]: assigning("unit", "c", "d", "e", "f", "g", "n"),
      "live/required.tfvars": assigning("required", "f", "g"),
      "live/optional.tfvars": assigning("optional", "g"),
      [`${UNIT}/terragrunt.hcl`]: `${include("root")}inputs = { a = "input", b = "input", c = "input", n = null }\n`,
      "live/root.hcl": `terraform {
  source = "../../../modules//app"
  extra_arguments "values" {
    commands           = get_terraform_commands_that_need_vars()
    env_vars           = { TF_VAR_b = "env", TF_VAR_c = "env" }
    arguments          = ["-var", "e=argument", "-var=f=argument", "-lock=false"]
    required_var_files = ["\${get_parent_terragrunt_dir()}/required.tfvars"]
    optional_var_files = ["\${get_parent_terragrunt_dir()}/optional.tfvars", "\${get_terragrunt_dir()}/absent.tfvars"]
  }
  extra_arguments "other" {
    commands  = ["apply"]
    arguments = ["-var=a=apply"]
  }
}
`,
    },
    seen: { a: "input", b: "env", c: "unit", d: "auto", e: "argument", f: "required", g: "optional", n: null },
  },
  {
    name: "the unit's own files and those that it generates lie over the module",
    files: {
      "modules/app/main.tf":
        'resource "terraform_data" "seen" {\n  for_each = toset([jsonencode([local.a, local.b, local.c, local.d, var.e])])\n}\n',
      "modules/app/a.tf": 'locals { a = "module" }\n',
      "modules/app/b.tf": 'locals { b = "module" }\n',
      "modules/app/c.tf": 'locals { c = "module" }\n',
      [`${UNIT}/a.tf`]: 'locals { a = "unit" }\n',
      [`${UNIT}/d.tf`]: 'locals { d = "unit" }\n',
      "live/variables.tf": 'variable "e" {}\n',
      "live/root.hcl":
        generate("b.tf", "overwrite", '<<-EOF\n    locals { b = "generated" }\n  EOF') +
        generate("c.tf", "skip", '""') +
        generate("e.tf", "overwrite", 'file("variables.tf")'),
      [`${UNIT}/terragrunt.hcl`]: `${SOURCE}${include("root")}inputs = { e = "input" }\n`,
    },
    seen: ["unit", "generated", "module", "unit", "input"],
  },
  {
    name: "a unit with no source is its own module",
    files: { [`${UNIT}/main.tf`]: moduleSeeing({ x: "any" }), [`${UNIT}/terragrunt.hcl`]: "inputs = { x = [1] }\n" },
    seen: { x: [1] },
  },
  {
    name: "a unit in JSON",
    files: {
      "modules/app/main.tf": moduleSeeing({ x: "any", y: "any" }),
      "live/root.hcl": `${SOURCE}inputs = { y = [2] }\n`,
      [`${UNIT}/terragrunt.hcl.json`]: JSON.stringify({
        include: { root: { path: '${find_in_parent_folders("root.hcl")}' } },
        locals: { n: 1 },
        inputs: { x: ["${local.n}"] },
      }),
    },
    seen: { x: [1], y: [2] },
  },
  {
    name: "stacks generate units, and paths answer for the generated folder",
    stack: "live/prod",
    unit: "live/prod/.terragrunt-stack/shop/app",
    files: {
      "modules/app/main.tf": moduleSeeing({ x: "any" }),
      "live/root.hcl": "",
      "live/prod/terragrunt.stack.hcl":
        'locals { names = toset(["b", "a"]) }\nstack "shop" {\n  source = "../../stacks/shop"\n  path = "shop"\n  values = { names = local.names }\n}\n',
      "stacks/shop/terragrunt.stack.hcl":
        'unit "app" {\n  source = "${get_repo_root()}/units/app"\n  path = "app"\n  no_dot_terragrunt_stack = true\n  values = { first = values.names[0] }\n}\n',
      "units/app/name.txt": "copied",
      "units/app/terragrunt.hcl": `${SOURCE}${include("root")}inputs = { x = [values.first, try(values.absent, "none"), path_relative_to_include(), file("name.txt")] }\n`,
    },
    seen: { x: ["a", "none", "prod/.terragrunt-stack/shop/app", "copied"] },
  },
  {
    name: "a nested stack's relative source starts where that stack is generated",
    stack: "live/prod",
    unit: "live/prod/.terragrunt-stack/shop/.terragrunt-stack/app",
    files: {
      "modules/app/main.tf": moduleSeeing({ x: "any" }),
      "live/prod/terragrunt.stack.hcl": 'stack "shop" {\n  source = "../../stacks/shop"\n  path = "shop"\n}\n',
      "stacks/shop/terragrunt.stack.hcl": 'unit "app" {\n  source = "../../../../units/app"\n  path = "app"\n}\n',
      "units/app/terragrunt.hcl": `${SOURCE}inputs = { x = [1] }\n`,
    },
    seen: { x: [1] },
  },
];
