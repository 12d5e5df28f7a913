// Random refactors of `terraform_data` resources, in which we know what each object is before and after.
import { seeded } from "../differential/random";
import { call, file, moved, variable } from "../plan/sources";

type Loop = "count" | "names" | "prefixed" | "positions";

/** One resource block. Without `members` it is one object, and `loop` may wrap that in `count = 1`. */
interface Thing {
  id: string;
  name: string;
  members?: string[];
  loop?: Loop;
  /** In the root, in a call of its own that takes the loop, or in one of the shared calls. */
  home: "root" | "own" | number;
  /** It has a second block beside it, which nothing but a reference tells from others. */
  hasFollower: boolean;
}

interface Call {
  name: string;
  key?: 0 | "x";
  isNested: boolean;
}

interface Layout {
  things: Thing[];
  calls: Call[];
}

export interface Refactor {
  readonly base: Record<string, string>;
  readonly head: Record<string, string>;
  /** What is at each address. An object that lives on has the same identity on both sides. */
  readonly before: Map<string, string>;
  readonly after: Map<string, string>;
}

const MEMBERS = ["ash", "elm", "fir", "oak", "yew"];
const LOOPS: Loop[] = ["count", "names", "prefixed", "positions"];
const HOMES = ["root", "root", "own", 0, 1] as const;

export function refactor(seed: number, index: number): Refactor {
  const random = seeded(seed, index);
  let serial = 0;
  const fresh = (stem: string) => `${stem}${serial++}`;
  const loopFor = (members: unknown) => (members ? random.pick(LOOPS) : random.pick([undefined, undefined, "count"]));
  const thing = (): Thing => {
    const members = random.chance(0.65) ? random.some(MEMBERS, random.between(1, 3)) : undefined;
    const [id, name] = [fresh("t"), fresh("r")];
    return { id, name, members, loop: loopFor(members), home: random.pick(HOMES), hasFollower: random.chance(0.25) };
  };
  const callKey = () => random.pick([undefined, undefined, 0, "x"]);
  const base: Layout = {
    things: Array.from({ length: random.between(2, 4) }, thing),
    calls: [0, 1].map(() => ({ name: fresh("m"), key: callKey(), isNested: random.chance(0.2) })),
  };

  const head = structuredClone(base);
  const steps: ((one: Thing, call: Call) => unknown)[] = [
    (one) => (one.name = fresh("r")),
    (one) => (one.loop = loopFor(one.members)),
    (one) => (one.loop = loopFor(one.members)),
    (one) => (one.home = random.pick(HOMES)),
    (one) => (one.home = random.pick(HOMES)),
    (one) => one.members?.splice(random.between(0, 3), 0, fresh("new")),
    (one) => one.members?.splice(random.between(0, 2), 1),
    (one) => head.things.length > 1 && head.things.splice(head.things.indexOf(one), 1),
    () => head.things.push(thing()),
    (_, call) => (call.name = fresh("m")),
    (_, call) => (call.key = callKey()),
    (_, call) => (call.isNested = !call.isNested),
  ];
  for (let left = random.between(1, 4); left > 0; left--)
    random.pick(steps)(random.pick(head.things), random.pick(head.calls));

  // Half of the roots have names that tfloop cannot work out.
  const prefix = random.chance(0.5) ? variable("prefix", "type = string") : variable("prefix", 'default = "p"');
  const [before, after] = [objectsIn(base), objectsIn(head)];
  const files = filesOf(head, prefix);
  files["main.tf"] += `\n${file(...statementsOfAuthor(base, head, random))}`;
  return { base: filesOf(base, prefix), head: files, before, after };
}

const suffix = (key: string | number | undefined) => (key === undefined ? "" : `[${JSON.stringify(key)}]`);
const callAddress = ({ name, key }: Call) => `module.${name}${suffix(key)}`;
const moduleOf = (call: Call) => `${callAddress(call)}.${call.isNested ? "module.inner." : ""}`;

function objectsOf({ id, name, members, loop, home, hasFollower }: Thing, calls: Call[]): [string, string][] {
  return (members ?? ["one"]).flatMap((member, position) => {
    const keys = { count: position, names: member, prefixed: `eu-${member}`, positions: `${position}` };
    const key = suffix(loop && keys[loop]);
    return ["", ...(hasFollower ? ["_policy"] : [])].map((part): [string, string] => [
      home === "own"
        ? `module.${name}${key}.terraform_data.this${part}`
        : `${home === "root" ? "" : moduleOf(calls[home])}terraform_data.${name}${part}${key}`,
      `${id} ${member}${part}`,
    ]);
  });
}

const objectsIn = ({ things, calls }: Layout) => new Map(things.flatMap((thing) => objectsOf(thing, calls)));

function loopOf({ members, loop }: Thing): { header?: string; member: string; key: string } {
  const list = JSON.stringify(members ?? []).replaceAll(",", ", ");
  if (!loop) return { member: '"one"', key: "" };
  if (loop === "count")
    return members
      ? { header: `count = length(${list})`, member: `element(${list}, count.index)`, key: "[count.index]" }
      : { header: "count = 1", member: '"one"', key: "[0]" };
  const collection = {
    names: `toset(${list})`,
    prefixed: `{ for name in ${list} : "eu-\${name}" => name }`,
    positions: `{ for i, name in ${list} : i => name }`,
  }[loop];
  return { header: `for_each = ${collection}`, member: "each.value", key: "[each.key]" };
}

function resources(name: string, label: string, hasFollower: boolean, header = "", key = ""): string[] {
  const block = (own: string, value: string) =>
    `resource "terraform_data" "${own}" {\n${header && `  ${header}\n\n`}  triggers_replace = ${value}\n}`;
  return [block(name, label), ...(hasFollower ? [block(`${name}_policy`, `[terraform_data.${name}${key}.id]`)] : [])];
}

function filesOf({ things, calls }: Layout, prefix: string): Record<string, string> {
  const blocksOf = (thing: Thing) => {
    const { header, member, key } = loopOf(thing);
    const label = `"\${var.prefix}-${thing.id}-\${${member}}"`;
    return thing.home === "own"
      ? [call(thing.name, thing.hasFollower ? "./pair" : "./unit", header, `label = ${label}`)]
      : resources(thing.name, label, thing.hasFollower, header, key);
  };
  const at = (...homes: Thing["home"][]) => things.filter(({ home }) => homes.includes(home)).flatMap(blocksOf);
  const passOn = (name: string, source: string, loop?: string) => call(name, source, loop, "prefix = var.prefix");
  const header = ({ key }: Call) => (key === undefined ? undefined : key ? 'for_each = toset(["x"])' : "count = 1");
  return {
    "main.tf": file(
      prefix,
      ...at("root", "own"),
      ...calls.map((each, n) => passOn(each.name, `./${each.isNested ? "outer" : "group"}${n}`, header(each))),
    ),
    "unit/main.tf": file(variable("label"), ...resources("this", "var.label", false)),
    "pair/main.tf": file(variable("label"), ...resources("this", "var.label", true)),
    ...Object.fromEntries(
      calls.flatMap(({ isNested }, n) => [
        [`group${n}/main.tf`, file(variable("prefix"), ...at(n))],
        ...(isNested ? [[`outer${n}/main.tf`, file(variable("prefix"), passOn("inner", `../group${n}`))]] : []),
      ]),
    ),
  };
}

/** Some of the `moved`, `removed` and `import` blocks that a careful author would write. */
function statementsOfAuthor(base: Layout, head: Layout, random: ReturnType<typeof seeded>): string[] {
  const [before, after] = [objectsIn(base), objectsIn(head)];
  const addresses = new Map([...after].map(([address, identity]) => [identity, address]));
  const calls = base.calls
    .map((old, n) => [callAddress(old), callAddress(head.calls[n])])
    .filter(([from, to]) => from !== to && random.chance(0.4));
  const carried = (address: string) =>
    calls.reduce((now, [from, to]) => (now.startsWith(`${from}.`) ? to + now.slice(from.length) : now), address);

  const statements = base.things.flatMap((old) => {
    const now = head.things.find(({ id }) => id === old.id);
    if (!now) {
      const from = old.home === "own" ? `module.${old.name}` : `terraform_data.${old.name}`;
      const lifecycle = `lifecycle {\n    destroy = ${random.chance(0.5)}\n  }`;
      return typeof old.home === "string" && random.chance(0.6)
        ? `removed {\n  from = ${from}\n\n  ${lifecycle}\n}`
        : [];
    }
    if (!random.chance(0.35)) return [];
    if (old.home === "root" && now.home === "root" && old.loop === now.loop && old.name !== now.name)
      return moved(`terraform_data.${old.name}`, `terraform_data.${now.name}`);
    return objectsOf(old, base.calls).flatMap(([address, identity], n) => {
      const [from, to] = [carried(address), addresses.get(identity)];
      if (!to || after.has(from) || before.has(to) || random.chance(0.2)) return [];
      const between = `terraform_data.between_${old.id}[${n}]`;
      return random.chance(0.2) ? [moved(between, to), moved(from, between)] : moved(from, to);
    });
  });
  const known = new Set(before.values());
  const imports = [...after]
    .filter(([address, identity]) => !known.has(identity) && !before.has(address) && random.chance(0.2))
    .map(([address]) => `import {\n  to = ${address}\n  id = "existing"\n}`);
  return [...calls.map(([from, to]) => moved(from, to)), ...statements, ...imports];
}
