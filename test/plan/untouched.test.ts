import { describe, expect, test } from "vitest";
import { reportOn } from "../analysis/support";
import { filesOf, findingsIn } from "../support/rule";
import { data, file, local, moved, variable } from "./sources";

const rulesFor = async (base, source) =>
  (await findingsIn({ base, source })).filter(({ severity }) => severity !== "notice").map(({ rule }) => rule);

const [BEFORE, AFTER] = ['["a", "b", "c"]', '["c", "a", "b"]'];

// The resource's code and keys stay as they are, so only what it reads shows that its instances change places.
describe.each([
  ["a local", (names) => file(local("names", names), data("db", "count = 3", "local.names[count.index]"))],
  [
    "a local inside an opaque name",
    (names) =>
      file(
        variable("prefix", "type = string"),
        local("names", names),
        data("db", "count = 3", '"${var.prefix}-${local.names[count.index]}"'),
      ),
  ],
  [
    "a var file",
    (names) => ({
      "main.tf": file(variable("names"), data("db", "count = 3", "var.names[count.index]")),
      "terraform.tfvars": `names = ${names}\n`,
    }),
  ],
  [
    "a file that the resource reads",
    (names) => ({
      "main.tf": file(data("db", "count = 3", 'jsondecode(file("names.json"))[count.index]')),
      "names.json": names,
    }),
  ],
  [
    "the ids of other resources",
    (names) =>
      file(
        ...["a", "b", "c"].map((name) => data(name, undefined, "1")),
        local("ids", names.replace(/"(\w)"/g, "terraform_data.$1.id")),
        data("db", "count = 3", "local.ids[count.index]"),
      ),
  ],
  [
    "an override file",
    (names) => ({
      "main.tf": file(data("db", "count = 3", "1")),
      "override.tf": file(data("db", undefined, `${names}[count.index]`)),
    }),
  ],
])("members that come from %s", (_, revision) => {
  test("churn when they shift", async () => {
    expect(await rulesFor(revision(BEFORE), revision(AFTER))).toContain("instance-churn");
  });

  test("do not when they are only written another way", async () => {
    expect(await rulesFor(revision(BEFORE), revision(BEFORE.replaceAll(" ", "")))).toEqual([]);
  });
});

test.each([
  ["a number in a local", (size) => file(local("size", size), data("db", "count = local.size", "count.index"))],
  [
    "a file that only the count reads",
    (size) => ({ "main.tf": file(data("db", 'count = jsondecode(file("size.json"))', "1")), "size.json": size }),
  ],
])("instances that are added by %s are counted", async (_, revision) => {
  const { changes } = await reportOn(filesOf(revision("3")), { base: filesOf(revision("1")) });
  expect(changes).toMatchObject([{ address: "terraform_data.db", instances: [{ action: "add" }, { action: "add" }] }]);
});

test("a resource that is as it was is still compared when a move takes its instance", async () => {
  const base = file(data("db", 'for_each = toset(["a", "b"])', "each.key"));
  const { changes } = await reportOn(
    { "main.tf": base + file(moved('terraform_data.db["a"]', 'terraform_data.db["z"]')) },
    { base: { "main.tf": base } },
  );
  expect(changes).toMatchObject([
    { address: "terraform_data.db", instances: [{ action: "destroy" }, { action: "add" }] },
  ]);
});
