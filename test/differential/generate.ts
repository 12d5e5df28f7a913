import { fill, writeExpression } from "./expression-writer";
import { ModuleWriter } from "./module-writer";
import { seeded } from "./random";
import { MEMBER_SHAPES, SHAPES, WORDS, constant } from "./shapes";

const LOOPABLE = Object.keys(MEMBER_SHAPES);

/** A root with one generated expression, in a loop of some kind. */
export function expressionCase(seed, index) {
  const random = seeded(seed, index, 1);
  const module = new ModuleWriter(random);
  if (random.chance(0.15)) module.ephemeralShare = 0.4;
  const place = random.chance(0.65) ? addLoop : random.pick([addImport, addImport, addCheck, addArgument]);
  place(module);
  return finish(module, {});
}

/** Some put the whole value in a key, so that all of it is compared. */
function addLoop(module) {
  const { random } = module;
  const shape = random.pick([...LOOPABLE, "map", "num", "any"]);
  const expression = fill(`<${shape}>`, module, random.between(2, 3));
  const header = { num: `count = ${expression}`, any: `for_each = toset([jsonencode(${expression})])` }[shape];
  module.add(`resource "terraform_data" "${module.name("r")}"`, [header ?? `for_each = ${expression}`]);
}

/** The target has most of the keys that a generated value can hold. */
function addImport(module) {
  const { random } = module;
  const name = module.name("r");
  const shape = random.pick([...LOOPABLE, "strs", "nums", "items"]);
  const members = { ...MEMBER_SHAPES, strs: "str", nums: "num", items: "item" };
  const key = random.pick([
    "each.key",
    { str: "each.value", num: "each.value", item: "each.value.name" }[members[shape]] ?? "each.key",
  ]);
  const isNumbered = key === "each.key" ? !LOOPABLE.includes(shape) : shape === "nums";
  const keys = WORDS.filter(() => !random.risks(0.5));
  const header =
    isNumbered !== random.risks(0.1) ? `count = ${random.between(3, 6)}` : `for_each = toset(${JSON.stringify(keys)})`;
  module.add(`resource "terraform_data" "${name}"`, [header]);
  const bound = [{ text: "each.value", shape: members[shape] }];
  module.add("import", [
    `for_each = ${fill(`<${shape}>`, module, random.between(1, 2))}`,
    `to = terraform_data.${name}[${key}]`,
    `id = "id-\${${random.chance(0.5) ? "each.key" : writeExpression(module, "str", 0, bound)}}"`,
  ]);
}

function addCheck(module) {
  const { random } = module;
  // A condition must refer to something.
  const condition = `alltrue([${module.variable("bool")} != null, ${fill("<bool>", module, random.between(2, 3))}])`;
  const message = `"it is \${jsonencode(${fill("<any>", module, random.between(1, 2))})}"`;
  module.add(`check "${module.name("o")}"`, [
    "assert {",
    `  condition = ${condition}`,
    `  error_message = ${message}`,
    "}",
  ]);
}

/** An operator, a template or a conditional that only a loop makes Terraform evaluate. */
function addArgument(module) {
  const { random } = module;
  const bound = [{ text: "count.index", shape: "num" }];
  const form = random.pick([
    "<num> > 0 ? <num> + count.index : null",
    '"${<str>}-${count.index}"',
    "<bool> ? <any> : <any>",
  ]);
  module.add(`resource "terraform_data" "${module.name("r")}"`, [
    `count = ${random.pick(["2", fill("<bool> ? 1 : 0", module, 0)])}`,
    `input = ${fill(form, module, random.between(0, 2), bound)}`,
  ]);
}

/** A root with a few resources and module calls that read each other. */
export function moduleCase(seed, index) {
  const random = seeded(seed, index, 2);
  const module = new ModuleWriter(random);
  const children = {};
  for (let left = random.between(2, 3); left > 0; left--) {
    if (random.chance(0.3)) addCall(module, children);
    else addResource(module);
  }
  if (random.chance(0.4)) addOutput(module, random.pick(SHAPES), true);
  return finish(module, children);
}

const assign = (variables, valueOf) => variables.map(({ name, shape }) => `${name} = ${valueOf(shape)}\n`).join("");

const fullInputs = ({ variables, random }) =>
  Array.from({ length: 16 }, () => assign(variables, (shape) => constant(shape, random, true)));

/** The files, some choices of inputs to hide from tfloop, and for each file var files that make its loops run. */
export function finish(root, children) {
  const { random, variables } = root;
  const given = assign(
    variables.filter(({ isGiven }) => isGiven),
    (shape) => (random.risks(0.08) ? "null" : constant(shape, random)),
  );
  const hide = (count, ways) =>
    Object.fromEntries(random.some(variables, count).map(({ name }) => [name, random.pick(ways)]));
  const hidings = [hide(1, ["value"]), hide(1, ["type"]), hide(random.between(2, 4), ["value", "type"])];
  const byFile = (read) =>
    Object.fromEntries(Object.entries({ "main.tf": root, ...children }).map(([path, module]) => [path, read(module)]));
  return {
    files: { ...byFile(({ text }) => text), "terraform.tfvars": given },
    hidings: variables.length > 0 ? hidings : [],
    fullInputs: byFile(fullInputs),
  };
}

/** A block's `count`, its `for_each` or neither, with the names that it puts in scope. */
function loopOf(module) {
  const { random } = module;
  if (random.chance(0.12)) return { bound: [] };
  if (random.chance(0.35)) {
    const list = module.reference("strs");
    const count = random.chance(0.4) ? `length(${list})` : fill(random.pick(["<num>", "<bool> ? 1 : 0"]), module, 1);
    const element = count === `length(${list})` ? [{ text: `${list}[count.index]`, shape: "str" }] : [];
    return { kind: "count", header: `count = ${count}`, bound: [{ text: "count.index", shape: "num" }, ...element] };
  }
  const shape = random.pick(LOOPABLE);
  const bound = [
    { text: "each.key", shape: "str" },
    { text: "each.value", shape: MEMBER_SHAPES[shape] },
  ];
  return { kind: "for_each", header: `for_each = ${writeExpression(module, shape, random.between(0, 2))}`, bound };
}

/** Lets later expressions read a string attribute of a block, in the usual ways, and now and then a wrong one. */
function offerReads(module, address, kind, attribute) {
  const reads = {
    count: {
      strs: [`${address}[*].${attribute}`],
      str: [`${address}[0].${attribute}`, `one(${address}[*].${attribute})`, `try(${address}[0].${attribute}, null)`],
      num: [`length(${address})`],
    },
    for_each: {
      map: [`{ for k, b in ${address} : k => b.${attribute} }`],
      strs: [`values(${address})[*].${attribute}`, `keys(${address})`],
      set: [`toset(keys(${address}))`],
      str: [`try(${address}["a"].${attribute}, "none")`],
    },
    single: { str: [`${address}.${attribute}`] },
  };
  const chosen = module.random.risks(0.08) ? module.random.pick(Object.keys(reads)) : (kind ?? "single");
  for (const [shape, texts] of Object.entries(reads[chosen])) module.offer(module.random.pick(texts), shape);
}

export function addResource(module) {
  const { random } = module;
  const name = module.name("r");
  const address = `terraform_data.${name}`;
  const attribute = random.pick(["id", "input", "input", "output"]);
  // A block that can read itself may close a cycle.
  if (random.risks(0.1)) offerReads(module, address, "for_each", attribute);
  const { kind, header, bound } = loopOf(module);
  module.add(`resource "terraform_data" "${name}"`, [
    header,
    `input = ${writeExpression(module, "str", 1, bound)}`,
    random.chance(0.4) && `triggers_replace = ${writeExpression(module, "any", 1, bound)}`,
  ]);
  offerReads(module, address, kind, attribute);
  if (kind && random.chance(0.25)) addFollower(module, address, kind, header);
}

/** A block that has an instance for each instance of another. */
function addFollower(module, address, kind, header) {
  const lines =
    kind === "count"
      ? [module.random.pick([header, `count = length(${address})`]), `input = ${address}[count.index].id`]
      : [module.random.pick([header, `for_each = ${address}`]), `input = ${address}[each.key].id`];
  module.add(`resource "terraform_data" "${module.name("r")}"`, lines);
}

function addOutput(module, shape, isSensitive) {
  const name = module.name("o");
  module.add(`output "${name}"`, [`value = ${writeExpression(module, shape, 1)}`, isSensitive && "sensitive = true"]);
  return name;
}

/** A read of a looped call in one branch, with or without the index that it needs. */
function addSwitchedRead(module, address, output) {
  const read = `${address}${module.random.pick(["", "[0]", '["a"]'])}.${output}`;
  module.add(`output "${module.name("o")}"`, [
    `value = ${module.variable("bool")} ? ${read} : null`,
    "sensitive = true",
  ]);
}

function addCall(module, children) {
  const { random } = module;
  const name = module.name("m");
  const child = new ModuleWriter(random, module.counter);
  addResource(child);
  const shape = random.pick(SHAPES);
  const [text, other] = [addOutput(child, "str", random.chance(0.04)), addOutput(child, shape, false)];
  children[`${name}/main.tf`] = child;

  // A call that can read its own outputs may close a cycle, depending on what they read.
  if (random.chance(0.15)) offerReads(module, `module.${name}`, random.pick(["count", "for_each"]), text);
  const { kind, header, bound } = loopOf(module);
  const given = child.variables.filter(({ isGiven }) => isGiven);
  module.add(`module "${name}"`, [
    `source = "./${name}"`,
    header,
    ...given.map((input) => `${input.name} = ${writeExpression(module, input.shape, random.between(0, 1), bound)}`),
  ]);
  offerReads(module, `module.${name}`, kind, text);
  if (kind && random.chance(0.2)) addSwitchedRead(module, `module.${name}`, text);
  if (!kind) module.offer(`module.${name}.${other}`, shape);
}
