import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { medianSeconds, peakMegabytes, rounded, run, tfloop } from "./timing.js";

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

/** Each makes the files of a repository of some size. Every link of a chain reads the one before it twice. */
const SHAPES = [
  [
    "modules under one root",
    200,
    (size) => ({
      "main.tf": times(size, (i) => call(`m${i}`, `./m${i}`, list(3))).join(""),
      ...Object.fromEntries(times(size, (i) => [`m${i}/main.tf`, QUEUES])),
    }),
  ],
  [
    "roots of one module",
    200,
    (size) => ({
      "queues/main.tf": QUEUES,
      ...Object.fromEntries(times(size, (i) => [`r${i}/main.tf`, call("m", "../queues", list(3))])),
    }),
  ],
  [
    "deployments of one root",
    100,
    (size) => ({
      "app/main.tf": QUEUES,
      ...Object.fromEntries(times(size, (i) => [`envs/customer-${i}.tfvars`, `names = ${list(3)}\n`])),
    }),
  ],
  [
    "environments of ten roots, of which one's values change",
    10,
    (size) =>
      Object.fromEntries([
        ...times(size * 10, (i) => [`vars/env${Math.floor(i / 10)}/root${i % 10}.tfvars`, `names = ${list(20)}\n`]),
        ...times(10, (i) => [`stacks/root${i}/main.tf`, QUEUES]),
      ]),
  ],
  ["instances in a loop", 500, (size) => ({ "main.tf": call("m", "./queues", list(size)), "queues/main.tf": QUEUES })],
  [
    "instances and the map that they share",
    200,
    (size) => ({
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
  ],
  [
    "a chain of module calls",
    100,
    (size) => ({
      "main.tf": times(size, (i) =>
        call(`m${i}`, "./queues", i ? `distinct(concat(module.m${i - 1}.names, module.m${i - 1}.names))` : list(3)),
      ).join(""),
      "queues/main.tf": QUEUES,
    }),
  ],
  [
    "a chain of locals",
    500,
    (size) => ({
      "main.tf": `locals {\n${times(size, (i) => `  l${i} = ${i ? `distinct(concat(local.l${i - 1}, local.l${i - 1}))` : list(3)}\n`).join("")}}\n${call("m", "./queues", `local.l${size - 1}`)}`,
      "queues/main.tf": QUEUES,
    }),
  ],
];

export function growth({ runs }) {
  const scratch = mkdtempSync(join(tmpdir(), "tfloop-benchmark-"));
  try {
    return SHAPES.map(([shape, size, filesOf], index) => {
      const directories = [size, size * 10].map((each) =>
        repositoryOf(join(scratch, `${index}-${each}`), filesOf(each)),
      );
      const [audit, change] = [[], ["--base=HEAD"]].map((options) => {
        const commands = directories.map((directory) => tfloop(directory, ...options));
        const [small, large] = medianSeconds(runs, ...commands);
        const [little, much] = commands.map(peakMegabytes);
        return { seconds: rounded(large), time: rounded(large / small), memory: rounded(much / little) };
      });
      return {
        shape,
        from: size,
        "large s": audit.seconds,
        "times the time": audit.time,
        "times the memory": audit.memory,
        "--base s": change.seconds,
        "--base time": change.time,
        "--base memory": change.memory,
      };
    });
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** The files are committed, and then the first gains a comment. */
function repositoryOf(directory, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
  // A run that stops at a limit would look fast.
  const { findings, loops } = JSON.parse(run(tfloop(directory, "--format=json")).stdout);
  if (findings.length > 0 || loops.decided < loops.total)
    throw new Error(`Not checked in full: ${findings[0]?.message}`);

  const git = (...args) => run([directory, "git", "-c", "user.name=benchmark", "-c", "user.email=", ...args]);
  git("init");
  git("add", ".");
  git("commit", "--no-gpg-sign", "--message=Base");
  appendFileSync(join(directory, Object.keys(files)[0]), "# Changed\n");
  return directory;
}
