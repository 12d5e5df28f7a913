import { expect, test } from "vitest";
import { Budget, evaluateStandalone } from "../../src/eval";
import { memoryTree } from "../../src/files/overlay-tree";
import { Loader } from "../../src/project/loader";
import { object, string } from "../../src/values/value";

const NAMES = { "local.region": string("eu"), values: object([["size", string("large")]]) };

function evaluated(source) {
  const tree = memoryTree({ "live/terragrunt.hcl": `x = ${source}\n`, "live/name.txt": "web", "name.txt": "other" });
  return evaluateStandalone(new Loader(tree).parse("live/terragrunt.hcl").attributes.get("x").value, {
    tree,
    directory: "live",
    budget: new Budget(),
    resolve: (name, attribute) => NAMES[attribute ? `${name}.${attribute}` : name],
    functions: new Map([["get_env", ([, fallback]) => fallback]]),
  });
}

test.each([
  ['"${local.region}-${values.size}"', "eu-large"],
  ['upper(get_env("STAGE", "dev"))', "DEV"],
  ['file("name.txt")', "web"],
  ['join(",", [for local in [{ region = "us" }] : local.region])', "us"],
  ['try(values.missing, "none")', "none"],
])("with no module, %s is %s", (source, value) => {
  expect(evaluated(source)).toMatchObject({ value: { kind: "string", value }, faults: [] });
});

test("Terraform's names mean nothing outside a module", () => {
  expect(evaluated("var.region").faults).toMatchObject([{ kind: "undeclared", root: "var" }]);
});
