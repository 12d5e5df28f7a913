import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { plainText } from "../../../src/base/prose";
import { uncheckedSentences } from "../../../src/output/coverage";
import { LOOKUP, reportOn } from "../../analysis/support";
import { namesIn } from "../../support/deployment-names";
import { registry } from "../../support/remote/hosts";
import { machine } from "../../support/remote/machine";
import { repository } from "../../support/remote/packages";
import { serve } from "../../support/remote/servers";

const CATALOG = "git::https://git.example.com/acme/catalog.git";
const [UNIT, STACK] = ["live/app/terragrunt.hcl", "live/terragrunt.stack.hcl"];
const unit = (source, names) =>
  `terraform {\n  source = "${source}"\n}\ninputs = {\n  other = 1\n  names = ${names}\n}\n`;
const at = (ref) => `${CATALOG}//modules/app?ref=${ref}`;
const stack = (ref, names) =>
  `unit "app" {\n  source = "${CATALOG}//units/app?ref=${ref}"\n  path   = "app"\n  values = {\n    names = ${names}\n  }\n}\n`;

/** Gives a function that checks files, with the catalog in reach. */
async function withCatalog() {
  const { remotes, rewrite, registryAt, cache } = await machine();
  const files = {
    "modules/app/main.tf": LOOKUP,
    "units/app/terragrunt.hcl": unit(`\${try(values.source, "${at("v1")}")}`, "values.names"),
  };
  repository(join(remotes, "acme/catalog.git"), {
    "tags/v1": files,
    "tags/v2": { ...files, "modules/app/more.tf": "locals { a = 1 }\n" },
  });
  rewrite("https://git.example.com/", `${pathToFileURL(remotes).href}/`);
  registryAt("registry.example.com", (await serve(registry({ "acme/app/aws": { "1.0.0": at("v1") } }))).url);
  return (head, base?, download = true) => reportOn(head, { base, remote: { download, cacheDirectory: cache } });
}

const placesIn = ({ findings }) => findings.map(({ rule, place }) => `${rule} ${place.path}:${place.line}`);
const notesIn = ({ unchecked }) => uncheckedSentences(unchecked).map(plainText);

test.each([at("v1"), "tfr://registry.example.com/acme/app/aws?version=1.0.0"])(
  "a fault inside %s is reported at the input",
  async (source) => {
    const check = await withCatalog();
    const report = await check({ [UNIT]: unit(source, '["a", "z"]') }, { [UNIT]: unit(source, '["a"]') });
    expect(placesIn(report)).toEqual([`missing-key ${UNIT}:6`]);
    expect(plainText(report.findings[0].detail)).toMatch(/In the module, `names` goes to `terraform_data.item`, at/);
  },
);

test("an old fault is not new in a new version", async () => {
  const check = await withCatalog();
  const report = await check({ [UNIT]: unit(at("v2"), '["z"]') }, { [UNIT]: unit(at("v1"), '["z"]') });
  expect([placesIn(report), report.existing]).toEqual([[], 1]);
});

test("a fault inside a remote unit's module is reported at the stack's value", async () => {
  const check = await withCatalog();
  const report = await check({ [STACK]: stack("v1", '["a", "z"]') }, { [STACK]: stack("v1", '["a"]') });
  expect(placesIn(report)).toEqual([`missing-key ${STACK}:5`]);
  expect(namesIn(report.findings[0])).toEqual(["live/.terragrunt-stack/app"]);
});

test("a stack's values cannot make a trusted unit download another repository", async () => {
  const check = await withCatalog();
  const head = stack("v1", '["a"]\n    source = "git::https://git.example.com/acme/other.git"');
  const report = await check({ [STACK]: head }, { [STACK]: stack("v1", '["a"]') });
  expect(report.unchecked.map(({ cause, path }) => [cause, path])).toEqual([["not-trusted", STACK]]);
});

test.each([
  [UNIT, (ref) => unit(at(ref), '["z"]')],
  [STACK, (ref) => stack(ref, '["z"]')],
])("%s is not checked where its source at the base is gone", async (path, text) => {
  const check = await withCatalog();
  const report = await check({ [path]: text("v1") }, { [path]: text("gone") });
  expect(placesIn(report)).toEqual([]);
  expect(notesIn(report)).toEqual([expect.stringContaining("the source at the base could not be downloaded")]);
});

test("with downloads off, one sentence names the sources, without their credentials", async () => {
  const check = await withCatalog();
  const source = at("v1").replace("https://", "https://me:hunter2@");
  const files = { [UNIT]: unit(source, "[]"), "live/web/terragrunt.hcl": unit(source, "[]") };
  expect(notesIn(await check(files, undefined, false))).toEqual([expect.stringContaining(`: \`${at("v1")}\`. Use`)]);
});
