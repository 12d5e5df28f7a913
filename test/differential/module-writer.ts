import { writeExpression } from "./expression-writer";
import { TYPES, constant } from "./shapes";

const block = (header, lines) => `${header} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;

/** Collects the blocks of one module, and declares what its expressions refer to as they need it. */
export class ModuleWriter {
  blocks = [];
  /** What an expression can refer to, each as `{ text, shape }`. */
  sources = [];
  /** Each as `{ name, shape, isGiven }`. One that is not given has a default. */
  variables = [];
  /** How many of its variables are ephemeral. Few arguments take one, so most modules have none. */
  ephemeralShare = 0;

  constructor(random, counter = { last: 0 }) {
    this.random = random;
    this.counter = counter;
  }

  get text() {
    return this.blocks.join("");
  }

  /** Every name is one of the letters that batch.ts looks for, and a number. */
  name(letter) {
    return `${letter}${++this.counter.last}`;
  }

  add(header, lines) {
    this.blocks.push(block(header, lines.filter(Boolean)));
  }

  offer(text, shape) {
    this.sources.push({ text, shape });
    return text;
  }

  reference(shape) {
    const { random } = this;
    const existing = this.sources.filter((source) => source.shape === shape);
    if (existing.length > 0 && random.chance(0.6)) return random.pick(existing).text;
    if (random.risks(0.25)) return this.offer(this.unknown(shape), shape);
    return this.offer(random.chance(0.2) ? this.local(shape, 1) : this.variable(shape), shape);
  }

  local(shape, depth) {
    const name = this.name("l");
    this.add("locals", [`${name} = ${writeExpression(this, shape, depth)}`]);
    return `local.${name}`;
  }

  unknown(shape) {
    const name = this.name("r");
    const conversion = { set: "toset", strs: "tolist", map: "tomap" }[shape] ?? "";
    this.add(`resource "terraform_data" "${name}"`, [`input = ${conversion}(${constant(shape, this.random, true)})`]);
    return `terraform_data.${name}.${shape === "str" && this.random.chance(0.6) ? "id" : "output"}`;
  }

  variable(shape) {
    const { random } = this;
    const name = this.name("v");
    const type = shape !== "set" && random.chance(0.25) ? random.pick(["any", undefined]) : random.pick(TYPES[shape]);
    const isGiven = random.chance(0.6);
    const isNullable = random.chance(0.88);
    const fallback = isNullable && random.risks(0.15) ? "null" : constant(shape, random);
    this.add(`variable "${name}"`, [
      type && `type = ${type}`,
      (!isGiven || !isNullable || random.chance(0.3)) && `default = ${fallback}`,
      !isNullable && "nullable = false",
      random.risks(0.08) && "sensitive = true",
      random.chance(this.ephemeralShare) && "ephemeral = true",
    ]);
    this.variables.push({ name, shape, isGiven });
    return `var.${name}`;
  }
}
