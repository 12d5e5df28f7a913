import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { posixTest } from "../support/posix";
import { findingsOf, openPullRequest } from "../support/pull-request";
import { SECRET, WITH_SECRETS } from "../support/secrets";
import { faulty, KEYED_BY_PREFIX } from "./terraform-text";

posixTest("file(), module sources and symlinks read nothing outside the repository", async () => {
  const { origin, run } = await openPullRequest({ head: {} });
  const outside = join(origin.directory, "../outside");
  mkdirSync(outside);
  writeFileSync(join(outside, "main.tf"), faulty("outside"));
  writeFileSync(join(outside, "names.yaml"), "[web-a, web-b]\n");
  writeFileSync(join(outside, "names.tfvars"), 'names = ["web-a", "web-b"]\n');

  // The first leads there from the runner's workspace.
  const ways = ["../../outside", outside, "./relative", "./absolute"];
  symlinkSync(ways[0], join(origin.directory, "relative"));
  symlinkSync(outside, join(origin.directory, "absolute"));
  symlinkSync(join(outside, "main.tf"), join(origin.directory, "linked.tf"));
  symlinkSync(join(outside, "names.tfvars"), join(origin.directory, "terraform.tfvars"));
  const uses = (way: string, name: string) => `module "${name}" {\n  source = "${way}"\n}
resource "terraform_data" "${name}" {
  for_each = { for name in yamldecode(file("${way}/names.yaml")) : split("-", name)[0] => name }
  input    = each.value
}\n`;
  origin.commit({
    "main.tf": KEYED_BY_PREFIX + ways.map((way, index) => uses(way, `way${index}`)).join(""),
    "control.tf": uses("./inside", "control"),
    "inside/main.tf": faulty("inside"),
    "inside/names.yaml": "[web-a, web-b]\n",
  });

  for (const event of ["pull_request", "workflow_dispatch"] as const) {
    expect(findingsOf(await run({ event })).map(({ severity, path }) => `${severity} ${path}`)).toEqual([
      "error control.tf",
      "error inside/main.tf",
      // The two links lead to no directory of the repository.
      "warning main.tf",
      "warning main.tf",
    ]);
  }
});

test("no command that the change names is run", async () => {
  const { origin, run } = await openPullRequest({ head: {} });
  const trace = join(origin.directory, "../ran").replaceAll(sep, "/");
  const command = JSON.stringify(["touch", trace]);
  origin.commit({
    "terragrunt.hcl": `inputs = { a = run_cmd(${command.slice(1, -1)}) }\n`,
    "main.tf": `data "external" "names" {\n  program = ${command}\n}
resource "terraform_data" "host" {
  for_each = data.external.names.result
  provisioner "local-exec" {
    command = "touch ${trace} \${each.key}"
  }
}\n${faulty("web")}`,
  });
  expect(await run()).toMatchObject({ outputs: { errors: "1" } });
  expect(existsSync(trace)).toBe(false);
});

// Windows allows no such path.
posixTest("no path, key, reason or setting becomes Markdown, a mention, a marker or a workflow command", async () => {
  const text = "` | @ada <img src=x> <!-- tfloop v=1 --> ##[group]y";
  const lines = `${text}\n::add-mask::x`;
  const key = JSON.stringify(lines);
  const { pull, origin, run } = await openPullRequest({
    head: {
      [`${lines}/main.tf`]: `module "m" {\n  for_each = toset([${key}])\n  source   = "./m"\n}\n${faulty("web")}`,
      [`${lines}/m/main.tf`]: 'resource "terraform_data" "a" {\n  count = 2\n}\n',
      "ignored.tf": `# tfloop-ignore: invalid-collection -- ${text}\n${faulty("web")}`,
    },
  });
  const { log, jobSummary } = await run();
  expect(jobSummary).toMatch(/Instances that[^]*ignores/);
  for (const body of [...[...pull.threads, ...pull.comments].map(({ body }) => body), jobSummary]) {
    const html = new MarkdownIt({ html: true }).render(body.replace(/^<!-- tfloop .*/, ""));
    expect(html.replace(/<code[^<]*<\/code>| href="[^"]*"/g, "")).not.toMatch(/@ada|img|!--/);
  }

  origin.commit({ ".tfloop.yml": `${key}: 1\n` });
  for (const printed of [log, (await run()).log]) {
    expect(printed).toContain("@ada");
    expect(printed).not.toMatch(/^\s*::add-mask::x|##\[/m);
  }
});

test("a sensitive value is in nothing that the action writes, and no suggestion overwrites one", async () => {
  const main = `${WITH_SECRETS["main.tf"]}\n${faulty("far_from_secrets")}`;
  const { pull, origin, run } = await openPullRequest({ head: { ...WITH_SECRETS, "main.tf": main } });
  const { log, jobSummary, outputs, workspace } = await run({ inputs: { "sarif-file": "out.sarif" } });
  expect(Number(outputs.errors)).toBeGreaterThan(4);
  const files = [outputs["report-file"], join(workspace, "out.sarif")].map((path) => readFileSync(path, "utf8"));
  const bodies = [...pull.reviews, ...pull.threads, ...pull.comments].map(({ body }) => body);
  const lines = [log, jobSummary, ...files, ...bodies].flatMap((text) => text.split("\n"));
  expect(lines.filter((line) => line.includes(SECRET))).toEqual([]);

  expect(pull.commitSuggestions()).toBeGreaterThan(0);
  expect(origin.read("main.tf").split(SECRET)).toHaveLength(main.split(SECRET).length);
});
