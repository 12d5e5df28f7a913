import { LOOKUP, call } from "../support";

interface GateChange {
  readonly base: Record<string, string>;
  /** Null removes a file. */
  readonly head: Record<string, string | null>;
  /** Each finding as `severity rule`. */
  readonly verdict: string[];
  /** Words that the first finding has. */
  readonly says?: string;
  /** Each file that is listed as not checked, as `reason path`. */
  readonly unchecked?: string[];
  /** What Terraform makes of the head once the base is applied. Absent where only a pipeline could apply the base. */
  readonly terraform?: {
    readonly error?: string;
    readonly root?: string;
    /** Given to every apply and plan. */
    readonly flags?: string[];
    /** Applied first at the base. */
    readonly target?: string;
    /** The root is new, and has no state. */
    readonly isNew?: boolean;
  };
}

export const headOf = ({ base, head }: GateChange) =>
  Object.fromEntries(Object.entries({ ...base, ...head }).filter(([, text]) => text !== null)) as Record<
    string,
    string
  >;

const data = (name, ...lines) =>
  `resource "terraform_data" "${name}" {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const main = (...parts) => ({ "main.tf": parts.join("") });
const edit = (source, from, to) => ({ base: main(source), head: main(source.replace(from, to)) });
const commented = (files) => ({ base: { ...main(LOOKUP), ...files }, head: main(`# Sizes.\n${LOOKUP}`), verdict: [] });

const ALARM = data("alarm", "for_each = toset([for node in terraform_data.node : node.id])");
const nodes = (...lines) => data("node", 'for_each = toset(["a"])', ...lines) + ALARM;
const lifecycle = (line) => `lifecycle {\n    ${line}\n  }`;
const IMAGE = data("image", 'triggers_replace = "v1"');
const SETTING = data("setting", 'input = "v1"');
const target = "terraform_data.node";
const REPLACED = { verdict: ["error unknown-keys"], terraform: { target, error: "Invalid for_each argument" } };
const KEPT = { verdict: [], terraform: { target } };
const EDITED = { verdict: ["warning unknown-keys"], says: "fails if this change replaces", terraform: { target } };

const SINGLE = main(data("node"), data("alarm", "for_each = toset([terraform_data.node.id])"));
const COUNTED = main(data("node", "count = 1"), data("alarm", "for_each = toset([terraform_data.node[0].id])"));

const byDefault = (type, fallback, count) =>
  `variable "env" {\n  type    = ${type}\n  default = ${fallback}\n}\nlocals {\n  sizes = { prod = 1 }\n}\n${data("node", `count = ${count}`)}`;
const BY_ENV = byDefault("string", '""', "local.sizes[var.env]");
const placeholder = (source, value) => ({
  base: main(""),
  head: main(source),
  verdict: ["warning missing-key"],
  says: "empty default of `var.env`",
  terraform: { flags: [`-var=env=${value}`], isNew: true },
});

const USERS = data("user", 'for_each = yamldecode(file("${path.module}/users.yaml"))');
const withoutUsers = (source) => ({
  base: { ...main(source), "users.yaml": "ann: 1\n" },
  head: { "users.yaml": null, "users.yml": "ann: 1\n" },
});
const NO_FILE = { verdict: ["error value-shape"], says: "removes or renames", terraform: { error: "no file exists" } };

const SOPS = '{ "names": ["ENC[AES256_GCM,data:eg==]"], "sops": { "mac": "ENC[AES256_GCM,data:eg==]" } }';
const RUNAWAY = data("worker", "count = 1000000000");

export const GATE_CHANGES: Record<string, GateChange> = {
  "count is added to the source of keys": { base: SINGLE, head: COUNTED, ...KEPT },
  "count is removed from the source of keys": { base: COUNTED, head: SINGLE, ...KEPT },
  "a real default is emptied": {
    base: main(byDefault("string", '"prod"', "local.sizes[var.env]")),
    head: main(BY_ENV),
    verdict: ["error missing-key"],
    terraform: { error: "Invalid index" },
  },
  "the var file that filled a placeholder is removed": {
    base: { ...main(BY_ENV), "terraform.tfvars": 'env = "prod"\n' },
    head: { "terraform.tfvars": null },
    verdict: ["error missing-key"],
    terraform: { error: "Invalid index" },
  },
  "an old fault gains a key": {
    base: { ...main(LOOKUP), "terraform.tfvars": 'names = ["z"]\n' },
    head: { "terraform.tfvars": 'names = ["y", "z"]\n' },
    verdict: [],
    terraform: { flags: ['-var=names=["a"]'] },
  },

  "a sleeping fault wakes": {
    base: main(LOOKUP.replace("local.sizes[each.key]", "each.value.size")),
    head: { "terraform.tfvars": 'names = ["a"]\n' },
    verdict: ["error value-shape"],
    terraform: { error: "Unsupported attribute" },
  },
  "a fault reaches a new deployment": {
    base: { ...main(LOOKUP), "dev.tfvars": 'names = ["z"]\n' },
    head: { "prod.tfvars": 'names = ["z"]\n' },
    verdict: ["error missing-key"],
    terraform: { flags: ["-var-file=prod.tfvars"], isNew: true, error: "Invalid index" },
  },

  "a new root calls a module that is applied in stages": {
    base: { "m/main.tf": nodes(), "old/main.tf": call("../m") },
    head: { "new/main.tf": call("../m") },
    verdict: ["warning unknown-keys"],
    says: "`old` already has this",
    terraform: { root: "new", isNew: true, target: `module.m.${target}` },
  },
  "a root that is applied in stages is copied": {
    base: { "old/main.tf": nodes() },
    head: { "new/main.tf": nodes() },
    verdict: ["warning unknown-keys"],
    terraform: { root: "new", isNew: true, target },
  },
  "a new root has unknown keys that only an example has": {
    base: { "m/main.tf": nodes(), "examples/basic/main.tf": call("../../m") },
    head: { "new/main.tf": call("../m") },
    verdict: ["error unknown-keys"],
    terraform: { root: "new", isNew: true, error: "Invalid for_each argument" },
  },

  "the source of keys gains an instance": { ...edit(nodes(), '["a"]', '["a", "b"]'), ...REPLACED },
  "its trigger changes": { ...edit(nodes('triggers_replace = "v1"'), "v1", "v2"), ...REPLACED },
  "its trigger reads a replaced resource": {
    ...edit(IMAGE + nodes("triggers_replace = terraform_data.image.id"), "v1", "v2"),
    ...REPLACED,
  },
  "its trigger reads an output that changes": {
    ...edit(SETTING + nodes("triggers_replace = [terraform_data.setting.output]"), "v1", "v2"),
    ...REPLACED,
  },
  "it watches a resource that is updated": {
    ...edit(SETTING + nodes(lifecycle("replace_triggered_by = [terraform_data.setting]")), "v1", "v2"),
    ...REPLACED,
  },
  "it watches the id of a resource that is replaced": {
    ...edit(IMAGE + nodes(lifecycle("replace_triggered_by = [terraform_data.image.id]")), "v1", "v2"),
    ...REPLACED,
  },
  "it starts to watch a new resource": {
    base: main(nodes()),
    head: main(IMAGE, nodes(lifecycle("replace_triggered_by = [terraform_data.image]"))),
    ...KEPT,
  },
  "it ignores changes to its trigger": {
    ...edit(nodes('triggers_replace = "v1"', lifecycle("ignore_changes = [triggers_replace]")), "v1", "v2"),
    ...KEPT,
  },

  "the source of keys is edited": { ...edit(nodes('input = "v1"'), "v1", "v2"), ...EDITED },
  "it reads a replaced resource": { ...edit(IMAGE + nodes("input = terraform_data.image.id"), "v1", "v2"), ...EDITED },
  "it watches the id of a resource that is updated": {
    ...edit(SETTING + nodes(lifecycle("replace_triggered_by = [terraform_data.setting.id]")), "v1", "v2"),
    ...EDITED,
  },

  'a root fails on a default of ""': placeholder(BY_ENV, "prod"),
  "a root fails on a key made of such a default": placeholder(
    byDefault("string", '""', 'local.sizes["pr${var.env}"]'),
    "od",
  ),
  "a root fails on a default of []": placeholder(byDefault("list(number)", "[]", "var.env[0]"), "[1]"),
  "a root fails on a default of {}": placeholder(byDefault("map(number)", "{}", 'var.env["a"]'), "{a=1}"),
  "a root whose values lie elsewhere fails on a default of null": {
    base: main(""),
    head: main(byDefault("bool", "null", "var.env ? 1 : 0"), 'variable "region" {}\n'),
    verdict: ["warning value-shape"],
    says: "empty default of `var.env`",
    terraform: { flags: ["-var=env=true", "-var=region=a"], isNew: true },
  },
  "a root that needs no values fails on a default of null": {
    base: main(""),
    head: main(byDefault("bool", "null", "var.env ? 1 : 0")),
    verdict: ["error value-shape"],
    terraform: { error: "Null condition" },
  },
  "another deployment sets the placeholder": {
    base: main(""),
    head: {
      ...main(BY_ENV, 'variable "size" {}\n'),
      "dev.tfvars": "size = 1\n",
      "prod.tfvars": 'size = 2\nenv = "prod"\n',
    },
    verdict: [],
    terraform: { flags: ["-var-file=prod.tfvars"], isNew: true },
  },
  "a var file gives the empty value": {
    base: main(""),
    head: { ...main(BY_ENV), "terraform.tfvars": 'env = ""\n' },
    verdict: ["error missing-key"],
    terraform: { error: "Invalid index" },
  },
  "a fault lies beside an empty default": {
    base: main(""),
    head: main(LOOKUP.replace("= var.names", '= setunion(var.names, ["z"])')),
    verdict: ["error missing-key"],
    terraform: { error: "Invalid index" },
  },

  "an unreadable file is left alone": { ...commented({ "x.tf": "x = \n" }), unchecked: ["syntax x.tf"] },
  "an unreadable file is edited": {
    base: { "x.tf": "x = \n" },
    head: { "x.tf": "y = \n" },
    verdict: ["error syntax"],
  },
  "a module with an unreadable file gets its first caller": {
    base: { ...main(""), "m/x.tf": "x = \n" },
    head: main(call("./m")),
    verdict: ["error syntax"],
    terraform: { error: "Invalid expression" },
  },
  "a file past a limit is left alone": { ...commented({ "x.tf": RUNAWAY }), unchecked: ["evaluation-limit x.tf"] },
  "a change takes an untouched file past a limit": {
    base: { "x.tf": data("worker", "count = local.n"), ...main("locals {\n  n = 1\n}\n") },
    head: main("locals {\n  n = 1000000000\n}\n"),
    verdict: ["error limit"],
  },

  "a var file that git-crypt encrypts changes": {
    base: { ...main(LOOKUP), "x.auto.tfvars": "\0GITCRYPT\0a" },
    head: { "x.auto.tfvars": "\0GITCRYPT\0b" },
    verdict: [],
    unchecked: ["encrypted x.auto.tfvars"],
  },
  "a var file that SOPS encrypts is added": {
    base: main(LOOKUP),
    head: { "x.auto.tfvars.json": SOPS },
    verdict: [],
    unchecked: ["encrypted x.auto.tfvars.json"],
  },
  "a later var file overrides an encrypted one": {
    base: { ...main(LOOKUP), "a.auto.tfvars.json": SOPS },
    head: { "b.auto.tfvars": 'names = ["z"]\n' },
    verdict: ["error missing-key"],
    unchecked: ["encrypted a.auto.tfvars.json"],
  },
  "templates are added": {
    base: main(LOOKUP),
    head: {
      "envs/a.tfvars": "names = [<YOUR NAMES>]\n",
      "envs/b.tfvars": 'names = ["${NAME}"]\n',
      "example.tfvars": 'names = ["z"]\n',
    },
    verdict: [],
    unchecked: ["template envs/a.tfvars", "template envs/b.tfvars", "template example.tfvars"],
    terraform: {},
  },
  // Terraform 1.15 prints the error, and goes on to plan without the values.
  "a var file with a slip is added": {
    base: main(LOOKUP),
    head: { "prod.tfvars": 'names = ["a"\n' },
    verdict: ["error syntax"],
  },

  "the data file of a loop is renamed": { ...withoutUsers(USERS), ...NO_FILE },
  "the data file of an argument is renamed": { ...withoutUsers(data("all", 'input = file("users.yaml")')), ...NO_FILE },
  "a data file that may be absent is renamed": {
    ...withoutUsers(data("all", 'input = fileexists("users.yaml") ? file("users.yaml") : try(file("users.yaml"), "")')),
    verdict: [],
    terraform: {},
  },
  ...Object.fromEntries(
    ["base64", "base64sha256", "base64sha512", "md5", "sha1", "sha256", "sha512"].flatMap((name) => [
      [
        `the file behind file${name}() in a trigger is edited`,
        {
          base: { ...main(nodes(`triggers_replace = file${name}("run.sh")`)), "run.sh": "1" },
          head: { "run.sh": "2" },
          ...REPLACED,
        },
      ],
      [
        `the file behind file${name}() is renamed`,
        {
          ...withoutUsers(data("all", `input = file${name}("users.yaml")`)),
          ...NO_FILE,
          terraform: { error: name === "base64" ? "no file exists" : "no such file" },
        },
      ],
    ]),
  ),
  "a loop reads an encrypted data file": {
    base: { ...main(""), "users.yaml": SOPS },
    head: main(USERS),
    verdict: [],
    unchecked: ["encrypted users.yaml"],
  },
  "a data file was never in the repository": { base: main(""), head: main(USERS), verdict: [] },
};
