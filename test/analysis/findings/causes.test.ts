import { describe, expect, test } from "vitest";
import { plainText } from "../../../src/base/prose";
import { filesOf, findingsIn, withFix, type Source } from "../../support/rule";

const NESTED = `
  locals {
    teams   = { a = ["ann"], b = ["bob"] }
    members = [for team, users in local.teams : [for user in users : { id = "\${team}/\${user}" }]]
  }
  resource "terraform_data" "account" {
    for_each = { for member in local.members : member.id => member }
  }
  resource "terraform_data" "key" {
    for_each = toset([for member in local.members : member.id])
  }`;

describe("a finding at its cause", () => {
  test("stands for every failure that its fix cures", async () => {
    const [finding, ...others] = await findingsIn({ source: NESTED });
    expect(others).toEqual([]);
    expect(plainText(finding.headline)).toBe("`local.members` is a list of lists, where a flat list is needed");
    expect(finding.place.line).toBe(3);
    expect(finding.related.map(({ place }) => place.line)).toEqual(expect.arrayContaining([6, 9]));
    expect(finding.aliases).toHaveLength(1);
    expect(await findingsIn({ source: withFix(filesOf(NESTED), finding.fix ?? expect.fail()) })).toEqual([]);
  });

  test("is ignored by a comment at the cause", async () => {
    const source = NESTED.replace("    members =", "    # tfloop-ignore: value-shape -- later\n$&");
    expect(await findingsIn({ source })).toEqual([]);
  });

  test("is ignored by comments at the failures", async () => {
    const source = NESTED.replaceAll("    for_each =", "    # tfloop-ignore: value-shape -- later\n$&");
    expect(await findingsIn({ source })).toEqual([]);
  });

  test("is found in the caller of a module", async () => {
    const source = {
      "main.tf": `
        module "m" {
          source = "./m"
          names  = { for team in ["a"] : team => { for user in ["ann"] : "\${team}/\${user}" => user } }
        }`,
      "m/main.tf": `
        variable "names" {}
        resource "terraform_data" "user" {
          for_each = var.names
          input    = upper(each.value)
        }`,
    };
    const [finding] = await findingsIn({ source });
    expect(finding.place).toMatchObject({ path: "main.tf", line: 3 });
    expect(withFix(filesOf(source), finding.fix ?? expect.fail())["main.tf"]).toContain("merge([for team in");
  });
});

describe("a cause in data", () => {
  const looping = (users: string, key = "user.name", input = "each.key") => `
    variable "users" {
      default = []
    }
    locals {
      sites = { north = 1 }
    }
    resource "terraform_data" "user" {
      for_each = { for user in ${users} : ${key} => user }
      input    = ${input}
    }`;
  const FAULTS = {
    "a repeated name": ['name = "ann", site = "north"', "each.key"],
    "a missing attribute": ['name = "bob"', "upper(each.value.site)"],
    "a key that another map lacks": ['name = "bob", site = "south"', "local.sites[each.value.site]"],
  };
  const inHcl = (entry: string) => `users = [\n  { name = "ann", site = "north" },\n  { ${entry} },\n]\n`;
  const inYaml = (entry: string) => `- { name: ann, site: north }\n\n- { ${entry.replaceAll(" =", ":")} }\n`;

  async function causesIn(source: Source) {
    const errors = (await findingsIn({ source })).filter(({ severity }) => severity === "error");
    const causes = errors.flatMap(({ related }) => related.filter(({ isCause }) => isCause));
    return causes.map(({ place }) => `${place.path}:${place.line}`);
  }

  describe.each(Object.entries(FAULTS))("%s", (_, [entry, input]) => {
    test("in a var file", async () => {
      const source = { "main.tf": looping("var.users", undefined, input), "terraform.tfvars": inHcl(entry) };
      expect((await causesIn(source)).at(-1)).toBe("terraform.tfvars:3");
    });

    test("in a YAML file", async () => {
      const code = looping('yamldecode(file("${path.module}/users.yaml"))', undefined, input);
      expect((await causesIn({ "main.tf": code, "users.yaml": inYaml(entry) })).at(-1)).toBe("users.yaml:3");
    });

    test("in a Terragrunt input", async () => {
      const source = {
        "m/main.tf": looping("var.users", undefined, input).replace("default = []", "type = any"),
        "live/terragrunt.hcl": `terraform {\n  source = "../m"\n}\ninputs = {\n${inHcl(entry)}}\n`,
      };
      expect((await causesIn(source)).at(-1)).toBe("live/terragrunt.hcl:7");
    });
  });
});
