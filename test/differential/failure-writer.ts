// Roots whose code may fail outside any loop: names, calls, conditions, outputs and moves. Most of them plan.
import { writeExpression } from "./expression-writer";
import { addResource, finish } from "./generate";
import { ModuleWriter } from "./module-writer";
import { seeded } from "./random";
import { SHAPES } from "./shapes";

export function failureCase(seed, index) {
  const random = seeded(seed, index, 3);
  const module = new ModuleWriter(random);
  const children = {};
  if (random.chance(0.3)) addResource(module);
  for (const add of random.some([addPlain, addCall, addPrecondition, addRootOutput, addMoves], 2))
    add(module, children);
  return finish(module, children);
}

/** Terraform checks some things in a block with no instance, and not others. */
const switchOf = ({ random }) => random.pick([undefined, undefined, "count = 0", "count = 1"]);

/** Now and then with a name that nothing declares, where it may or may not be hidden. */
function valueOf(module, shape) {
  const { random } = module;
  const value = writeExpression(module, shape, random.between(0, 2));
  if (!random.risks(0.1)) return value;
  const name = random.pick(["var.v999", "local.l999", "module.m999.o1", "terraform_data.r999.id"]);
  return random.pick([name, `try(${name}, ${value})`, `true ? ${value} : ${name}`]);
}

function addPlain(module) {
  const { random } = module;
  const header = random.chance(0.3) ? `count = ${writeExpression(module, "bool", 0)} ? 1 : 0` : switchOf(module);
  module.add(`resource "terraform_data" "${module.name("r")}"`, [
    header,
    `input = ${valueOf(module, random.pick(SHAPES))}`,
  ]);
}

const condition = (type, test) => `${type} {\ncondition = ${test}\nerror_message = "No."\n}`;

function addPrecondition(module) {
  const test = `${writeExpression(module, "bool", 1)} || ${writeExpression(module, "bool", 1)}`;
  module.add(`resource "terraform_data" "${module.name("r")}"`, [
    switchOf(module),
    `lifecycle {\n${condition("precondition", test)}\n}`,
  ]);
}

function addCall(module, children) {
  const { random } = module;
  const [name, input, spare, output] = ["m", "v", "v", "o"].map((prefix) => module.name(prefix));
  const child = new ModuleWriter(random, module.counter);
  const test = random.pick([
    `length(var.${input}) < 3`,
    `var.${input} != "a"`,
    `can(regex("^[a-z]*$", var.${input}))`,
    `var.${input} == null || !contains(["b"], var.${input})`,
  ]);
  child.add(`variable "${input}"`, [
    "type = string",
    random.chance(0.3) && "nullable = false",
    condition("validation", test),
  ]);
  child.add(`variable "${spare}"`, [!random.risks(0.15) && "default = null"]);
  child.add(`output "${output}"`, [`value = var.${input}`, random.chance(0.1) && "sensitive = true"]);
  children[`${name}/main.tf`] = child;

  const header = switchOf(module);
  module.add(`module "${name}"`, [
    `source = "./${name}"`,
    header,
    `${input} = ${valueOf(module, "str")}`,
    random.risks(0.1) && "v998 = 1",
  ]);
  const read = `module.${name}${header ? "[0]" : ""}.${random.risks(0.2) ? "o999" : output}`;
  module.add(`output "${module.name("o")}"`, [`value = ${random.pick([read, `try(${read}, null)`])}`]);
}

/** Terraform passes the mark through some operations, and drops it in others. */
function addRootOutput(module) {
  const { random } = module;
  for (const shape of random.some(["str", "strs", "map", "bool"], 2))
    module.offer(`sensitive(${writeExpression(module, shape, 0)})`, shape);
  module.offer("sensitive(uuid())", "str");
  module.add(`output "${module.name("o")}"`, [
    `value = ${valueOf(module, random.pick(SHAPES))}`,
    random.chance(0.1) && "sensitive = true",
  ]);
}

function addMoves(module) {
  const { random } = module;
  const names = [module.name("r"), module.name("r"), module.name("r")];
  module.add(`resource "terraform_data" "${names[0]}"`, [random.pick([switchOf(module), "for_each = { a = 1 }"])]);
  const address = () => `terraform_data.${random.pick(names)}${random.pick(["", "", "[0]", '["a"]'])}`;
  for (let left = random.between(1, 3); left > 0; left--)
    module.add("moved", [`from = ${address()}`, `to = ${address()}`]);
}
