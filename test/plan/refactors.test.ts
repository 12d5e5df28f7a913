import { expect, test } from "vitest";
import { plainText } from "../../src/base/prose";
import { commandLines } from "../../src/output/commands";
import { findingsIn, type Source } from "../support/rule";
import { call, counted, data, file, keyed, local, moved, rekey, variable } from "./sources";

const resource = (type: string, name: string, ...lines: string[]) =>
  `resource "${type}" "${name}" {\n${lines.map((line) => `  ${line}\n`).join("")}}`;
const churnIn = async (base: Source, source: Source) =>
  (await findingsIn({ base, source })).filter(({ rule }) => rule === "instance-churn");

/** For each finding, the moves of its fix. */
async function movesIn(base: Source, source: Source) {
  return (await churnIn(base, source)).map(({ fix }) =>
    (fix?.edits ?? []).flatMap(({ text }) =>
      [...text.matchAll(/from = (\S+)\s+to +=\s(\S+)/g)].map(([, from, to]) => `${from} ${to}`),
    ),
  );
}

const bucket = (name: string, value: string) => [
  resource("aws_s3_bucket", name, `bucket = ${value}`),
  resource("aws_s3_bucket_versioning", name, `bucket = aws_s3_bucket.${name}.id`),
];
const store = { "store/main.tf": file(variable("name"), ...bucket("this", "var.name")) };
const stored = (name: string) => call(name, "./store", undefined, `name = "acme-${name}"`);
const remote = (name: string, loop?: string) => call(name, "acme/vpc/aws", loop, 'name = "main"');
const queue = (name: string, own: string, retries: number) =>
  call(name, "acme/sqs/aws", undefined, `queue = "${own}"\n  team = "core"\n  retries = ${retries}`);
const pipeline = (name: string, kept: number) =>
  call(
    name,
    "acme/pipeline/aws",
    undefined,
    [
      `pipeline_name = "${name}"`,
      ...["repository", "branch", "owner", "project", "channel"]
        .slice(0, kept)
        .map((each) => `${each} = "our-${each}"`),
    ].join("\n  "),
  );
const databases = (key: string) =>
  file(
    local("all", `{ ${key} = { name = "accounts" }, search = { name = "search" } }`),
    resource("random_password", "db", "for_each = local.all", "length = 32"),
    resource("aws_db_instance", "db", "for_each = local.all", "identifier = each.value.name"),
  );
const volume = (name: string, ...more: string[]) =>
  file(resource("aws_volume_attachment", name, 'volume_id = "vol-1"', 'device_name = "/dev/sdh"', ...more));
const behindSwitch = (name: string) => ({
  "main.tf": file(variable("on", "type = bool"), call("app", "./app", "count = var.on ? 1 : 0", 'name = "a"')),
  "app/main.tf": file(variable("name"), data(name, undefined, "var.name")),
});
const MANY = Array.from({ length: 9 }, (_, n) => `r${n}`);

test.each<[string, Source, Source, string[][]]>([
  [
    "two buckets go into a module, and the author has moved one resource",
    file(...bucket("logs", '"acme-logs"'), ...bucket("site", '"acme-site"')),
    {
      ...store,
      "main.tf": file(stored("logs"), stored("site"), moved("aws_s3_bucket.logs", "module.logs.aws_s3_bucket.this")),
    },
    [
      [
        "aws_s3_bucket_versioning.logs module.logs.aws_s3_bucket_versioning.this",
        "aws_s3_bucket.site module.site.aws_s3_bucket.this",
        "aws_s3_bucket_versioning.site module.site.aws_s3_bucket_versioning.this",
      ],
    ],
  ],
  ["a call that was not downloaded is renamed", remote("vpc"), remote("network"), [["module.vpc module.network"]]],
  [
    "it is renamed and edited",
    queue("orders", "orders", 1),
    queue("jobs", "orders", 2),
    [["module.orders module.jobs"]],
  ],
  ["another call of its source takes its place", queue("orders", "orders", 1), queue("mail", "mail", 1), []],
  [
    "it is renamed along with its objects",
    pipeline("search_prod", 5),
    pipeline("site_search_prod", 5),
    [["module.search_prod module.site_search_prod"]],
  ],
  ["little else stays as it was", pipeline("search_prod", 2), pipeline("site_search_prod", 2), []],
  ["no word of its name stays", pipeline("search", 5), pipeline("billing", 5), []],
  ["it gains a count", remote("vpc"), remote("vpc", "count = 1"), [["module.vpc module.vpc[0]"]]],
  [
    "a key is renamed, and the identifier stays",
    databases("legacy"),
    databases("ledger"),
    [
      [
        'random_password.db["legacy"] random_password.db["ledger"]',
        'aws_db_instance.db["legacy"] aws_db_instance.db["ledger"]',
      ],
    ],
  ],
  [
    "a renamed block gains a setting",
    volume("old"),
    volume("data", "force_detach = true"),
    [["aws_volume_attachment.old aws_volume_attachment.data"]],
  ],
  ["another block has another target", volume("old"), volume("data", 'instance_id = "i-2"'), []],
  [
    "a block is renamed behind a call whose keys are not in the files",
    behindSwitch("old"),
    behindSwitch("new"),
    [["terraform_data.old terraform_data.new"]],
  ],
  [
    "many blocks go from count to for_each",
    file(...MANY.map((name) => counted(name, `["${name}"]`))),
    file(...MANY.map((name) => keyed(name, `["${name}"]`))),
    [MANY.map((name) => `terraform_data.${name}[0] terraform_data.${name}["${name}"]`)],
  ],
  [
    "one of two renamed blocks is ignored",
    file(keyed("a", '["x"]'), keyed("b", '["y"]')),
    file(`# tfloop-ignore: instance-churn\n${keyed("c", '["x"]')}`, keyed("d", '["y"]')),
    [["terraform_data.b terraform_data.d"]],
  ],
])("the moves when %s", async (_, base, source, expected) => {
  expect(await movesIn(base, source)).toEqual(expected);
});

const people = (name: string, ...blocks: string[]) =>
  file(local("all", `{ ${name} = { team = "core" }, bo = { team = "data" } }`), ...blocks);
const forEach = (type: string, argument: string) => resource(type, "home", "for_each = local.all", argument);
const password = (name: string, path: string) =>
  file(
    resource("random_password", name, "length = 24", 'override_special = "!#"'),
    resource("aws_ssm_parameter", name, `name = "${path}"`, `value = random_password.${name}.result`),
  );
const disk = (key: string, name: string, size: number) =>
  file(
    resource("aws_kms_key", key, 'description = "disks"'),
    resource("aws_ebs_volume", name, `size = ${size}`, `kms_key_id = aws_kms_key.${key}.arn`),
  );
const certificate = (name: string) =>
  call(name, "acme/acm/aws", undefined, `domain = "${name.length}.acme.com"\n  method = "DNS"\n  wait = true`);
const tagged = forEach("aws_ebs_volume", "tags = { team = each.value.team }");
const described = [forEach("aws_kms_key", "description = each.value.team"), forEach("aws_iam_user", "name = each.key")];

test.each<[string, Source, Source, string[][]]>([
  ["somebody joins the team of somebody who left", people("ann", tagged), people("cy", tagged), []],
  ["another loop shows that the keys are two people", people("ann", ...described), people("cy", ...described), []],
  ["two passwords are stored under two names", password("ftp", "/ftp"), password("admin", "/admin"), []],
  [
    "a renamed password is stored under its old name",
    password("ftp", "/ftp"),
    password("admin", "/ftp"),
    [["random_password.ftp random_password.admin", "aws_ssm_parameter.ftp aws_ssm_parameter.admin"]],
  ],
  [
    "two volumes share only a key that is renamed",
    disk("k", "jenkins", 100),
    disk("disks", "grafana", 200),
    [["aws_kms_key.k aws_kms_key.disks"]],
  ],
  ["two calls that were not downloaded have two domains", certificate("shop"), certificate("support"), []],
  [
    "two machines share a subnet, and one had tags",
    resource("aws_instance", "jenkins", 'subnet_id = "subnet-1"', 'tags = { Service = "jenkins" }'),
    resource("aws_instance", "vpn", 'subnet_id = "subnet-1"'),
    [],
  ],
  [
    "two containers of one name are in two accounts",
    resource("azurerm_storage_container", "a", 'name = "logs"', 'storage_account_id = "one"'),
    resource("azurerm_storage_container", "b", 'name = "logs"', 'storage_account_id = "two"'),
    [],
  ],
])("a removal is told from a rename when %s", async (_, base, source, expected) => {
  expect(await movesIn(base, source)).toEqual(expected);
});

test("a finding says why Terraform does not move [0] by itself", async () => {
  const earlier = moved("terraform_data.old", "terraform_data.a");
  const [finding] = await churnIn(
    file(data("a", "count = 1", '"x"'), earlier),
    file(data("a", undefined, '"x"'), earlier),
  );
  expect(plainText(finding.detail)).toContain("but not for a resource that a `moved` block names");
});

test("a finding names the author's move that goes to another object", async () => {
  const crossed = [rekey("terraform_data.a", 0, "bo"), rekey("terraform_data.a", 1, "ann")];
  const [finding] = await churnIn(file(counted("a", '["ann", "bo"]')), file(keyed("a", '["ann", "bo"]'), ...crossed));
  expect(plainText(finding.hint ?? [])).toContain('`to` at `terraform_data.a["ann"]`');
});

test("a call and a block in it that are renamed together have one fix", async () => {
  const app = (name: string, inner: string) => ({
    "main.tf": file(call(name, "./app", undefined, 'name = "a"')),
    "app/main.tf": file(
      variable("name"),
      data(inner, undefined, "var.name"),
      data("log", undefined, '"log-${var.name}"'),
    ),
  });
  const [moves, ...others] = await movesIn(app("a", "x"), app("b", "y"));
  expect([moves.sort(), others]).toEqual([["module.a module.b", "terraform_data.x terraform_data.y"], []]);
});

test("a move that goes in above an earlier one is shown as a whole block", async () => {
  const earlier = moved("terraform_data.x", "terraform_data.y");
  const [{ fix }] = await churnIn(file(keyed("a", '["k"]'), earlier), file(keyed("b", '["k"]'), earlier));
  expect(fix?.edits.map(({ text }) => text.trim())).toEqual([moved("terraform_data.a", "terraform_data.b")]);
});

test("callers that need different moves in a shared module get them in their roots", async () => {
  const revision = (name: string, prod: string) => ({
    "dev/main.tf": file(call("app", "../app", undefined, 'names = ["a", "b"]')),
    "prod/main.tf": file(call("app", "../app", undefined, `names = ${prod}`)),
    "app/main.tf": file(variable("names"), counted(name, "var.names")),
  });
  const [moves] = await movesIn(revision("x", '["a", "b"]'), revision("y", '["b"]'));
  expect(moves.sort()).toEqual([
    "module.app.terraform_data.x module.app.terraform_data.y",
    "module.app.terraform_data.x[1] module.app.terraform_data.y[0]",
  ]);
});

test("a finding of several blocks answers to the fingerprint that each has alone", async () => {
  const [a, b, c, d] = [keyed("a", '["x"]'), keyed("b", '["y"]'), keyed("c", '["x"]'), keyed("d", '["y"]')];
  const alone = [...(await churnIn(file(a), file(c))), ...(await churnIn(file(b), file(d)))];
  const [{ fingerprint, aliases = [] }] = await churnIn(file(a, b), file(c, d));
  expect([fingerprint, ...aliases]).toEqual(alone.map((finding) => finding.fingerprint));
});

test("deployments that need different moves get commands, in which a key stays text", async () => {
  const values = { "dev.tfvars": 'names = ["a"]\n', "prod.tfvars": 'names = ["it\'s $(b)"]\n' };
  const root = (block: string) => ({ ...values, "main.tf": file(variable("names"), block) });
  const [finding] = await churnIn(root(counted("db", "var.names")), root(keyed("db", "var.names")));
  expect(finding.fix).toBeUndefined();
  expect(commandLines(finding)).toEqual([
    "# In dev.tfvars",
    `terraform state mv 'terraform_data.db[0]' 'terraform_data.db["a"]'`,
    "# In prod.tfvars",
    `terraform state mv 'terraform_data.db[0]' 'terraform_data.db["it'\\''s $(b)"]'`,
  ]);
});

test("a tie lists the candidates, and writes nothing", async () => {
  const [finding] = await churnIn(
    file(data("old", undefined, '"x"')),
    file(data("one", undefined, '"x"'), data("two", undefined, '"x"')),
  );
  expect(finding.fix).toBeUndefined();
  expect(plainText(finding.detail)).toContain("among `terraform_data.one` and `terraform_data.two`");
});

test("new addresses under prevent_destroy are an error, which the moves mend", async () => {
  const vault = (loop: string, input: string) =>
    resource("terraform_data", "vault", loop, `input = ${input}`, "lifecycle {", "  prevent_destroy = true", "}");
  const findings = await churnIn(
    vault("count = 1", '["a"][count.index]'),
    vault('for_each = toset(["a"])', "each.key"),
  );
  expect(findings).toMatchObject([{ severity: "error", fix: { destroys: [] } }]);
});
