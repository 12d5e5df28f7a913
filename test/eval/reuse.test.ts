import { expect, test } from "vitest";
import { deploymentOf } from "../../src/deployments/finder";
import { runWithTypes, runWithValues } from "../../src/eval";
import { memoryTree } from "../../src/files/overlay-tree";
import { Loader } from "../../src/project/loader";
import { ModuleGraph } from "../../src/project/module-graph";
import { Project } from "../../src/project/project";
import { findingsIn } from "../support/rule";

const projectOf = (loader) => new Project(loader, new ModuleGraph(loader, ["."]));
const planOf = (loader, directory = ".") =>
  runWithValues(
    projectOf(loader),
    deploymentOf(loader, loader.module(directory), { finder: "root", reason: [], certainty: "stated" }),
  );

/** The cell of `local.subject` in each instance of a module that is called with `a`, `a` again, and `b`. */
function subjects(expression, a = '"a"', b = '"b"') {
  const main = `
    locals {
      a = ${a}
    }
    resource "terraform_data" "t" {}
    module "m" {
      source   = "./m"
      for_each = { first = local.a, second = local.a, third = ${b} }
      x        = each.value
    }`;
  const module = `variable "x" {}\nlocals {\n  subject = ${expression}\n}\n`;
  const run = planOf(new Loader(memoryTree({ "main.tf": main, "m/main.tf": module })));
  return { run, cells: run.modules.slice(1).map(({ cells }) => cells.get("local.subject")) };
}

const NAMES = '[for i in range(100) : "${var.x}-${i}"]';

test("a costly local is evaluated once for the same inputs, and again for others", () => {
  const [first, second, third] = subjects(NAMES).cells.map(({ value }) => value);
  expect(second).toBe(first);
  expect([first, third].map(({ items }) => items[7].value)).toEqual(["a-7", "b-7"]);
});

test("each cell has its own reads and facts, and pays the same", () => {
  const { run, cells } = subjects(NAMES);
  for (const cell of cells) {
    expect([...cell.reads]).toEqual([cell.instance.cells.get("var.x")]);
    expect(run.log.facts.filter(({ kind, scope }) => kind === "for" && scope.cell === cell)).toHaveLength(1);
  }
  expect(run.budget.spent).toBeCloseTo(subjects(NAMES).run.budget.spent);
  const loader = run.project.loader;
  expect(planOf(loader).budget.spent).toBeCloseTo(run.budget.spent);
});

test.each([
  ["the same text from another place", '"a"', (value) => value.items[0].origin.range.start],
  ["a mark", "sensitive(local.a)", (value) => value.items[0].sensitive],
])("an input differs by %s", (_, other, trait) => {
  const [first, , third] = subjects("[for i in range(100) : var.x]", '"a"', other).cells.map(({ value }) => value);
  expect(trait(third)).not.toBe(trait(first));
});

test.each([
  ["an unknown input", "[for i in range(100) : var.x]", "terraform_data.t.id"],
  ["uuid()", '[for i in range(100) : "${var.x}${uuid()}"]', '"a"'],
  ["a fault", "[for i in range(100) : i == 99 ? var.x.name : i]", '"a"'],
])("nothing is reused after %s", (_, expression, input) => {
  const [first, second] = subjects(expression, input).cells;
  expect(second.value).not.toBe(first.value);
  expect(second.failed).toBe(first.failed);
});

const revisions = (files, edited) => {
  const before = new Loader(memoryTree(files));
  return [before, before.withTree(memoryTree({ ...files, ...edited }))].map((loader) => planOf(loader));
};

test("a file is read again in each revision", () => {
  const main = 'locals {\n  subject = [for i in range(100) : "${file("name.txt")}-${i}"]\n}\n';
  const cells = revisions({ "main.tf": main, "name.txt": "a" }, { "name.txt": "b" }).map(({ root }) =>
    root.cells.get("local.subject"),
  );
  expect(cells.map(({ value }) => value.items[0].value)).toEqual(["a-0", "b-0"]);
  expect(cells.map(({ dataPaths }) => dataPaths.includes("name.txt"))).toEqual([true, true]);
});

test("a name that a revision no longer declares fails as it would have by itself", () => {
  const main = "locals {\n  subject = [local.name, [for i in range(100) : i]]\n}\n";
  const [, after] = revisions({ "main.tf": main, "name.tf": 'locals {\n  name = "a"\n}\n' }, { "name.tf": "" });
  expect(after.log.faults.map(({ kind }) => kind)).toEqual(["undeclared"]);
});

test("a cycle is found where another instance only read a failure", () => {
  const main = `
    module "one" {
      source = "./m"
      x      = []
    }
    module "two" {
      source = "./m"
      x      = module.two.subject
    }`;
  const module = `
    locals {
      early   = var.x
      subject = [[for i in range(100) : i], var.x]
    }
    variable "x" { type = string }
    output "subject" { value = local.subject }`;
  const { log } = planOf(new Loader(memoryTree({ "main.tf": main, "m/main.tf": module })));
  expect(log.faults.map(({ kind }) => kind)).toContain("cycle");
});

test.each([
  ["a document", '[for t in jsondecode(file("${path.module}/data.json")).teams : upper(t)]'],
  ["a template", '[templatefile("${path.module}/data.tftpl", {}), [for i in range(100) : i], var.x]'],
])("an instance pays for %s as it would if nothing were reused", (_, expression) => {
  const teams = Array.from({ length: 100 }, (_, number) => `team-${number}`);
  const spentWith = (subject) =>
    planOf(
      new Loader(
        memoryTree({
          "main.tf": 'module "m" {\n  source = "./m"\n  count = 5\n  x = count.index\n}\n',
          "m/main.tf": `variable "x" {}\n${subject}\n`,
          "m/data.json": JSON.stringify({ teams, hosts: Array(4000).fill(1) }),
          "m/data.tftpl": "%{ for i in range(1000) }${i}%{ endfor }",
        }),
      ),
    ).budget.spent;
  // An output is evaluated in every instance.
  expect(spentWith(`locals {\n  x = ${expression}\n}`)).toBeCloseTo(
    spentWith(`output "x" {\n  value = ${expression}\n}`),
  );
});

test("the pass with types still checks the code that no value reaches", () => {
  const main = "locals {\n  subject = [for i in range(100) : [for j in [] : local.missing]]\n}\n";
  const loader = new Loader(memoryTree({ "main.tf": main }));
  expect(planOf(loader).log.faults).toEqual([]);
  expect(runWithTypes(projectOf(loader), loader.module(".")).log.faults[0].kind).toBe("undeclared");
});

test("a finding that rests on a reused local names every deployment", async () => {
  const source = {
    "main.tf": `
      variable "env" {}
      locals {
        ports = merge([for i in range(100) : { (i % 99) = i }]...)
      }
      resource "terraform_data" "t" {
        for_each = local.ports
        input    = "\${var.env} \${each.value}"
      }`,
    "dev.tfvars": 'env = "dev"',
    "prod.tfvars": 'env = "prod"',
  };
  const [finding, ...others] = await findingsIn({ source });
  expect([finding.rule, finding.deployments.length, others]).toEqual(["overwritten-key", 2, []]);
});
