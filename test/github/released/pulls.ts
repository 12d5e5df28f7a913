// The pull requests that a release commented on. After a change to one, or to a case that it names, record it again.
import { join } from "node:path";
import type { Files } from "../../support/github/origin";
import { filesIn } from "../../support/pull-request";
import { dubious, faulty, KEYED_BY_PREFIX, sound } from "../terraform-text";

interface ReviewedPull {
  readonly base?: Files;
  readonly head: Files;
  /** A push that mends every finding. */
  readonly repair: Files;
  readonly inputs?: Record<string, string>;
}

/** Each case in a directory of its name. */
function ofCases(group: string, names: string[]): ReviewedPull {
  const files = (side: string) =>
    names.flatMap((name) =>
      Object.entries(filesIn(join(import.meta.dirname, "../../cases", group, name, side))).map(
        ([path, text]) => [`${name}/${path}`, text] as const,
      ),
    );
  const removed = files("bad").map(([path]) => [path, null] as const);
  return { head: Object.fromEntries(files("bad")), repair: Object.fromEntries([...removed, ...files("good")]) };
}

const names = (...values: string[]) => `names = ${JSON.stringify(values)}\n`;
const call = (name: string, source: string, body: string) => `module "${name}" {\n  source = "${source}"\n  ${body}}\n`;
const block = (name: string, ...lines: string[]) =>
  `resource "terraform_data" "${name}" {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;

const KEYED_BY_NAME = KEYED_BY_PREFIX.replace('split("-", name)[0]', "name");
const NAMES = 'locals {\n  names = ["web", "db"]\n}\n';
const byKey = (key: string) =>
  NAMES + block("host", `for_each = { for name in local.names : ${key} => name }`, "input = each.value");
const BY_COUNT = NAMES + block("host", "count = length(local.names)", "input = local.names[count.index]");

const reading = (ports: string, zones: string) =>
  `locals {\n  ports = ${ports}\n  zones = ${zones}\n}\n` +
  block(
    "host",
    'for_each = toset(["web", "db"])',
    "input = local.ports[each.key]",
    "triggers_replace = local.zones[each.key]",
  );
const asJson = (collection: string) =>
  JSON.stringify({ resource: { terraform_data: { host: { for_each: collection, input: "${each.key}" } } } }, null, 2);

const MEMBERS = '[for team in ["a", "b"] : [for user in ["ann"] : { id = "${team}/${user}" }]]';
const readingMembers = (members: string) =>
  `locals {\n  members = ${members}\n}\n` +
  block("account", "for_each = { for member in local.members : member.id => member }");

const ENVIRONMENTS = `version: 1
roots:
  - { path: listed, var-files: [envs/prod.tfvars], workspace: prod }
  - { path: listed, var-files: [envs/dev.tfvars] }
`;

export const PULLS: Record<string, ReviewedPull> = {
  "basic-cases": ofCases("basic", [
    "assigned-rules-lack-attributes",
    "dynamic-nested-in-itself",
    "emptied-dynamic-keeps-old-rules",
    "empty-list-filter-never-filters",
    "flat-tables-out-of-step",
    "inner-loop-reads-outer-value",
    "join-prefix-collides",
    "key-split-to-find-parent",
    "loop-over-misspelt-local",
    "looped-resource-without-key",
    "module-output-ids-as-keys",
    "nested-for-stays-nested",
    "product-given-to-for-each",
    "product-keyed-by-one-side",
    "product-keyed-by-position",
    "same-key-written-twice",
  ]),

  "reported-cases": ofCases("reports", [
    "count-and-for-each-as-nested-loop",
    "count-exceeds-list-length",
    "count-null-check-on-new-id",
    "csv-rows-need-grouping",
    "dynamic-on-lifecycle",
    "for-each-module-output-without-key",
    "keys-of-sensitive-map-via-local",
    "local-loop-reads-own-result",
    "looped-module-ignores-its-element",
    "merge-expansion-drops-same-child-key",
    "module-type-drops-attribute",
    "optional-list-null-in-inner-loop",
    "random-suffix-in-map-key",
    "repeated-key-in-tfvars-map",
    "stale-iterator-name-in-nested-dynamic",
  ]),

  churn: {
    base: { "count/main.tf": BY_COUNT, "keys/main.tf": byKey("name") },
    head: { "count/main.tf": byKey("name"), "keys/main.tf": byKey('"host-${name}"') },
    repair: { "count/main.tf": BY_COUNT, "keys/main.tf": byKey("name") },
  },

  environments: {
    base: {
      ".tfloop.yml": ENVIRONMENTS,
      "listed/main.tf": KEYED_BY_NAME,
      "listed/envs/prod.tfvars": names("web-a", "web-b"),
      "listed/envs/dev.tfvars": names("db-a", "db-b"),
      "found/main.tf": KEYED_BY_PREFIX,
      "found/prod.tfvars": names("web-a"),
      "found/dev.tfvars": names("web-a"),
    },
    head: { "listed/main.tf": KEYED_BY_PREFIX, "found/prod.tfvars": names("web-a", "web-b") },
    repair: { "listed/main.tf": KEYED_BY_NAME, "found/prod.tfvars": names("web-a", "db-b") },
  },

  "module-calls": {
    base: {
      "modules/hosts/main.tf": KEYED_BY_NAME,
      "modules/site/main.tf": call("hosts", "../hosts", names("db-a", "db-b")),
      "stacks/a/main.tf": call("hosts", "../../modules/hosts", names("web-a", "web-b")),
      "stacks/b/main.tf": call("site", "../../modules/site", "count = 1\n"),
    },
    head: { "modules/hosts/main.tf": KEYED_BY_PREFIX, "modules/site/extra.tf": faulty("extra") },
    repair: { "modules/hosts/main.tf": KEYED_BY_NAME, "modules/site/extra.tf": sound("extra") },
  },

  "kinds-of-file": {
    head: {
      "main.tf": faulty("web") + dubious("db"),
      "twice/main.tf": reading("{ web = 80 }", '{ web = "a" }'),
      "json/main.tf.json": asJson('${["a", "b"]}'),
      "broken/main.tf": "locals {\n  a =\n}\n",
    },
    repair: {
      "main.tf": sound("web") + sound("db"),
      "twice/main.tf": reading("{ web = 80, db = 5432 }", '{ web = "a", db = "b" }'),
      "json/main.tf.json": asJson('${toset(["a", "b"])}'),
      "broken/main.tf": "locals {\n  a = 1\n}\n",
    },
  },

  // 1.0.0 comments at the reader, and later versions at the local.
  "failure-away-from-its-cause": {
    head: { "main.tf": readingMembers(MEMBERS) },
    repair: { "main.tf": readingMembers(`flatten(${MEMBERS})`) },
  },

  // The inputs are part of each marker.
  inputs: {
    inputs: { paths: "./b/\na", "var-files": "common.tfvars\n./prod.tfvars", config: "ci/tfloop.yml" },
    base: { "ci/tfloop.yml": "version: 1\n", "common.tfvars": names(), "prod.tfvars": names("web-a", "web-b") },
    head: { "a/main.tf": KEYED_BY_PREFIX, "b/main.tf": faulty("web") },
    repair: { "a/main.tf": KEYED_BY_NAME, "b/main.tf": sound("web") },
  },
};
