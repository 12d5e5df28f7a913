/** Formatted pieces of configuration, to be joined by `file`. */
export const file = (...blocks: string[]) => `${blocks.join("\n\n")}\n`;

const block = (header: string, ...lines: (string | undefined)[]) =>
  `${header} {\n${lines
    .filter((line) => line !== undefined)
    .map((line) => `  ${line}`)
    .join("\n\n")}\n}`;

export const data = (name: string, loop: string | undefined, input: string) =>
  block(`resource "terraform_data" "${name}"`, loop, `input = ${input}`);
export const call = (name: string, source: string, loop: string | undefined, argument: string) =>
  block(`module "${name}"`, `source = "${source}"`, loop, argument);
export const local = (name: string, value: string) => block("locals", `${name} = ${value}`);
export const variable = (name: string, setting = "type = any") => block(`variable "${name}"`, setting);
export const output = (name: string, value: string) => block(`output "${name}"`, `value = ${value}`);
export const moved = (from: string, to: string) => `moved {\n  from = ${from}\n  to   = ${to}\n}`;

/** A move between two keys of one block. */
export const rekey = (address: string, from: string | number | undefined, to: string | number | undefined) =>
  moved(address + suffix(from), address + suffix(to));
const suffix = (key: string | number | undefined) => (key === undefined ? "" : `[${JSON.stringify(key)}]`);

export const counted = (name: string, list: string) => data(name, `count = length(${list})`, `${list}[count.index]`);
export const keyed = (name: string, list: string) => data(name, `for_each = toset(${list})`, "each.value");
