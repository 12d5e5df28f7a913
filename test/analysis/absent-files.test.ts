import { expect, test } from "vitest";
import { plainText } from "../../src/base/prose";
import { reportOn, resultOf } from "./support";

const loopOver = (collection) => `resource "terraform_data" "item" {\n  for_each = ${collection}\n}\n`;
const FOLDER = loopOver('fileset(pathexpand("data/teams"), "*.yaml")');

test.each([
  ["a missing folder has no files", { "main.tf": FOLDER }, 1],
  ["whatever else git ignores", { "main.tf": FOLDER, ".gitignore": "*.tfstate\n**/.terraform/*\n# teams\n" }, 1],
  ["a folder that git ignores may be built", { "main.tf": FOLDER, ".gitignore": "/data/teams/*\r\n" }, 0],
  ["so may one under such a folder", { "main.tf": FOLDER, ".gitignore": "data\n" }, 0],
  ["a folder outside the repository", { "main.tf": loopOver('fileset("../teams", "*")') }, 0],
  ["a home folder", { "main.tf": loopOver('fileset(pathexpand("~/teams"), "*")') }, 0],
  ["a missing file does not exist", { "main.tf": loopOver('fileexists("a.yaml") ? { a = 1 } : {}') }, 1],
  [
    "unless git ignores it",
    { "main.tf": loopOver('fileexists("a.local.yaml") ? { a = 1 } : {}'), ".gitignore": "*.local.yaml" },
    0,
  ],
])("%s", async (_, files, decided) => {
  expect((await reportOn(files)).loops).toEqual({ total: 1, decided });
});

test("a fault that rests on a missing folder is a warning that names it", async () => {
  const reader = loopOver('{ a = terraform_data.item["a.yaml"].id }').replace('"item"', '"reader"');
  const files = { "main.tf": FOLDER + reader };
  expect(await resultOf(files)).toEqual(["warning missing-key main.tf:5"]);
  expect(plainText((await reportOn(files)).findings[0].detail)).toContain("unless something creates `data/teams`");
});
