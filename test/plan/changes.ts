import type { Files } from "../support/rule";
import { call, counted, data, file, keyed, local, moved, output, rekey, variable } from "./sources";

/** A change from `base` to `head`, and the files that `--fix --unsafe-fixes` then writes. */
export interface Change {
  readonly base: Files;
  /** Only the files that differ from the base. Without any, the base is fixed as in an audit. */
  readonly head: Files;
  readonly fixed: Files;
  /** Each is an environment with a state of its own. */
  readonly varFiles?: readonly string[];
  /** Values that Terraform is given, and tfloop is not. */
  readonly variables?: readonly string[];
  /** What the plan is meant to do, as `action address`. */
  readonly planned?: readonly string[];
}

const main = (...blocks: string[]) => ({ "main.tf": file(...blocks) });
/** The fix adds `moves` below the head's blocks. */
const inRoot = (base: string[], head: string[], moves: string[], others: Files = {}): Change => ({
  base: { ...main(...base), ...others },
  head: main(...head),
  fixed: main(...head, ...moves),
});

const DB = "terraform_data.db";
const names = local("names", '["users", "orders"]');
const byIndex = counted("db", "local.names");
const byName = keyed("db", "local.names");
const toNames = (address: string) => [rekey(address, 0, "users"), rekey(address, 1, "orders")];
const servers = local("servers", '[{ name = "web", zone = "a" }, { name = "api", zone = "b" }]');
const serversBy = (key: string) => data("db", `for_each = { for s in local.servers : ${key} => s }`, "each.value.name");

const app = { "app/main.tf": file(variable("name"), data("this", undefined, "var.name")) };
const appsByIndex = call("app", "./app", "count = length(local.names)", "name = local.names[count.index]");
const appsByName = (name = "app") => call(name, "./app", "for_each = toset(local.names)", "name = each.value");
const oneApp = call("app", "./app", undefined, 'name = "users"');
const toggledApp = call("app", "./app", "count = 1", 'name = "users"');

const store = (...blocks: string[]) => ({ "store/main.tf": file(variable("names"), ...blocks) });
const storeByIndex = store(counted("db", "var.names"));
const storeByName = store(keyed("db", "var.names"));
const storeOf = (name: string, list: string) => call(name, "./store", undefined, `names = ${list}`);
const twoStores = [storeOf("eu", '["users", "orders"]'), storeOf("us", '["orders"]')] as const;
const regions = call("region", "./store", 'for_each = { eu = ["users"], us = ["orders"] }', "names = each.value");
const platform = call("platform", "./platform", undefined, 'names = ["users", "orders"]');
const replica = (loop: string, key: string) => data("replica", loop, `${DB}[${key}].id`);
const listed = (...members: string[]) => local("names", JSON.stringify(members).replaceAll(",", ", "));
const teams = (...blocks: string[]) => local("teams", `{ ${blocks.join(", ")} }`);
const members = (key: string) =>
  data(
    "db",
    `for_each = { for m in flatten([for team, users in local.teams : [for user in users : { team = team, user = user }]]) : ${key} => m }`,
    "each.value",
  );

const prefix = variable("prefix", "type = string");
const queues = data("queue", 'for_each = toset(["in", "out"])', '"${var.prefix}-${each.key}"');
const policy = data("policy", undefined, "[for queue in terraform_data.queue : queue.id]");
const bus = call("bus", "./bus", undefined, "prefix = var.prefix");

export const CHANGES: Readonly<Record<string, Change>> = {
  "count to for_each": inRoot([names, byIndex], [names, byName], toNames(DB)),
  "a loop split in two": inRoot(
    [keyed("db", '["users", "orders"]')],
    [keyed("db", '["users"]'), keyed("archive", '["orders"]')],
    [moved(`${DB}["orders"]`, 'terraform_data.archive["orders"]')],
  ),
  "a renamed call of a module that holds a loop": inRoot(
    [storeOf("eu", '["users"]')],
    [storeOf("europe", '["users"]')],
    [moved("module.eu", "module.europe")],
    storeByName,
  ),
  "for_each to count": inRoot(
    [names, byName],
    [names, data("db", "count = 2", "local.names[count.index]")],
    [rekey(DB, "orders", 1), rekey(DB, "users", 0)],
  ),
  "count to for_each while the list is reordered and grows": {
    ...inRoot([names, byIndex], [listed("audit", "orders", "users"), byName], toNames(DB)),
    planned: [`create ${DB}["audit"]`],
  },
  "count to for_each where only the element tells instances apart": inRoot(
    [names, data("db", "count = length(local.names)", '"same"')],
    [names, data("db", "for_each = toset(local.names)", '"same"')],
    toNames(DB),
  ),
  "a new key format": inRoot(
    [servers, serversBy("s.name")],
    [servers, serversBy('"${s.zone}/${s.name}"')],
    [rekey(DB, "api", "b/api"), rekey(DB, "web", "a/web")],
  ),
  "one key renamed": inRoot(
    [data("db", 'for_each = { a = "users", b = "orders" }', "each.value")],
    [data("db", 'for_each = { a = "users", c = "orders" }', "each.value")],
    [rekey(DB, "b", "c")],
  ),
  "keys that need escapes": inRoot(
    [local("names", '["a\\"b.c]", "$${ü}"]'), byIndex],
    [local("names", '["a\\"b.c]", "$${ü}"]'), byName],
    [rekey(DB, 0, 'a"b.c]'), rekey(DB, 1, "$${ü}")],
  ),
  "for_each added to a single resource": {
    ...inRoot([data("db", undefined, '"users"')], [names, byName], [rekey(DB, undefined, "users")]),
    planned: [`create ${DB}["orders"]`],
  },
  "count added, where the old instance is not the first": {
    ...inRoot(
      [data("db", undefined, '"orders"')],
      [names, data("db", "count = 2", "local.names[count.index]")],
      [rekey(DB, undefined, 1)],
    ),
    planned: [`create ${DB}[0]`],
  },
  "for_each removed": inRoot(
    [keyed("db", '["users"]')],
    [data("db", undefined, '"users"')],
    [rekey(DB, "users", undefined)],
  ),
  "count removed, where the last instance stays": {
    ...inRoot([names, byIndex], [data("db", undefined, '"orders"')], [rekey(DB, 1, undefined)]),
    planned: [`delete ${DB}[0]`],
  },
  "a renamed looped block": inRoot(
    [names, byName],
    [names, keyed("store", "local.names")],
    [moved(DB, "terraform_data.store")],
  ),
  "two renamed blocks of one type": {
    base: main(keyed("a", '["x"]'), keyed("b", '["y"]')),
    head: main(keyed("c", '["y"]'), keyed("d", '["x"]')),
    fixed: main(
      keyed("c", '["y"]'),
      moved("terraform_data.a", "terraform_data.d"),
      moved("terraform_data.b", "terraform_data.c"),
      keyed("d", '["x"]'),
    ),
  },
  "a block renamed and re-keyed": inRoot(
    [names, byIndex],
    [names, keyed("store", "local.names")],
    [moved(`${DB}[0]`, 'terraform_data.store["users"]'), moved(`${DB}[1]`, 'terraform_data.store["orders"]')],
  ),
  "single resources gathered into a loop": inRoot(
    [data("users", undefined, '"users"'), data("orders", undefined, '"orders"')],
    [names, byName],
    [moved("terraform_data.users", `${DB}["users"]`), moved("terraform_data.orders", `${DB}["orders"]`)],
  ),

  "blocks that move into a module, with a name that is not in the files": {
    base: main(prefix, queues, policy),
    head: { ...main(prefix, bus), "bus/main.tf": file(prefix, queues, policy) },
    fixed: main(
      prefix,
      bus,
      moved("terraform_data.queue", "module.bus.terraform_data.queue"),
      moved("terraform_data.policy", "module.bus.terraform_data.policy"),
    ),
    variables: ["prefix=shop"],
  },
  "a loop that becomes a looped module": inRoot(
    [names, byName],
    [names, appsByName()],
    ["users", "orders"].sort().map((name) => moved(`${DB}["${name}"]`, `module.app["${name}"].terraform_data.this`)),
    app,
  ),
  "a written move that takes [0] to a block with no count": inRoot(
    [data("db", "count = 1", '"users"')],
    [moved(DB, "module.app.terraform_data.this"), oneApp],
    [rekey("module.app.terraform_data.this", 0, undefined)],
    app,
  ),
  "a resource that leaves its module": inRoot(
    [oneApp],
    [data("db", undefined, '"users"')],
    [moved("module.app.terraform_data.this", DB)],
    app,
  ),
  "a module that loses a switch whose value is not in the files": {
    ...inRoot(
      [variable("on", "type = bool"), call("app", "./app", "count = var.on ? 1 : 0", 'name = "users"')],
      [variable("on", "type = bool"), oneApp],
      [rekey("module.app", 0, undefined)],
      app,
    ),
    variables: ["on=true"],
  },
  "a module from count to for_each": inRoot([names, appsByIndex], [names, appsByName()], toNames("module.app"), app),
  "a module from for_each to count": inRoot(
    [names, appsByName()],
    [names, call("app", "./app", "count = 2", "name = local.names[count.index]")],
    [rekey("module.app", "orders", 1), rekey("module.app", "users", 0)],
    app,
  ),
  "a new key format on a module": inRoot(
    [names, appsByName()],
    [names, call("app", "./app", 'for_each = { for n in local.names : "eu-${n}" => n }', "name = each.value")],
    [rekey("module.app", "orders", "eu-orders"), rekey("module.app", "users", "eu-users")],
    app,
  ),
  "count added to a module": inRoot([oneApp], [toggledApp], [rekey("module.app", undefined, 0)], app),
  "count removed from a module": inRoot([toggledApp], [oneApp], [rekey("module.app", 0, undefined)], app),
  "a renamed looped module": inRoot(
    [names, appsByName()],
    [names, appsByName("service")],
    [moved("module.app", "module.service")],
    app,
  ),

  "inside a module with two callers": {
    base: { ...main(...twoStores), ...storeByIndex },
    head: storeByName,
    fixed: main(twoStores[0], ...toNames(`module.eu.${DB}`), rekey(`module.us.${DB}`, 0, "orders"), twoStores[1]),
  },
  "inside a looped module": {
    base: { ...main(regions), ...storeByIndex },
    head: storeByName,
    fixed: main(
      regions,
      rekey(`module.region["eu"].${DB}`, 0, "users"),
      rekey(`module.region["us"].${DB}`, 0, "orders"),
    ),
  },
  "inside a nested module": {
    base: {
      ...main(platform),
      "platform/main.tf": file(variable("names"), call("store", "../store", undefined, "names = var.names")),
      ...storeByIndex,
    },
    head: storeByName,
    fixed: main(platform, ...toNames(`module.platform.module.store.${DB}`)),
  },
  "a rename inside a shared module": {
    base: { ...main(...twoStores), ...storeByName },
    head: store(keyed("table", "var.names")),
    fixed: store(keyed("table", "var.names"), moved(DB, "terraform_data.table")),
  },
  "a module and a block inside it, both re-keyed": {
    base: { ...main(call("region", "./store", "count = 1", 'names = ["users"]')), ...storeByIndex },
    head: { ...main(call("region", "./store", 'for_each = toset(["eu"])', 'names = ["users"]')), ...storeByName },
    fixed: main(
      call("region", "./store", 'for_each = toset(["eu"])', 'names = ["users"]'),
      rekey("module.region", 0, "eu"),
      rekey(`module.region["eu"].${DB}`, 0, "users"),
    ),
  },
  "two environments": {
    ...inRoot(
      [variable("names"), counted("db", "var.names")],
      [variable("names"), keyed("db", "var.names")],
      toNames(DB),
      {
        "dev.tfvars": 'names = ["users"]\n',
        "prod.tfvars": 'names = ["users", "orders"]\n',
      },
    ),
    varFiles: ["dev.tfvars", "prod.tfvars"],
  },

  "a chain after an old moved block": inRoot(
    [moved("terraform_data.old", DB), names, byIndex],
    [moved("terraform_data.old", DB), names, byName],
    toNames(DB),
  ),
  "a rename that is written, with a re-key that is not": inRoot(
    [names, counted("old", "local.names")],
    [moved("terraform_data.old", DB), names, byName],
    toNames(DB),
  ),
  "moves that are half written": inRoot(
    [names, byIndex],
    [rekey(DB, 0, "users"), names, byName],
    [rekey(DB, 1, "orders")],
  ),
  "blocks that differ only by each other's ids": {
    base: main(names, replica("count = 2", "count.index"), byIndex),
    head: main(names, replica("for_each = toset(local.names)", "each.key"), byName),
    fixed: main(
      names,
      replica("for_each = toset(local.names)", "each.key"),
      ...toNames("terraform_data.replica"),
      ...toNames(DB),
      byName,
    ),
  },
  "arguments that are unknown until apply": inRoot(
    [
      data("seed", undefined, "1"),
      names,
      data("db", "count = 2", '"${terraform_data.seed.id}-${local.names[count.index]}"'),
    ],
    [
      data("seed", undefined, "1"),
      names,
      data("db", "for_each = toset(local.names)", '"${terraform_data.seed.id}-${each.key}"'),
    ],
    toNames(DB),
  ),

  "the rewrite of a counted list, with references": {
    base: main(
      names,
      byIndex,
      data("first", `depends_on = [${DB}[0]]`, `${DB}.0.id`),
      output("last", `${DB}[length(${DB}) - 1].id`),
      output("ids", `${DB}[*].id`),
      output("legacy", `join(",", ${DB}.*.input)`),
      output("whole", DB),
    ),
    head: {},
    fixed: main(
      names,
      byName,
      ...toNames(DB),
      data("first", `depends_on = [${DB}]`, `${DB}[local.names[0]].id`),
      output("last", `${DB}[local.names[length(${DB}) - 1]].id`),
      output("ids", `[for name in local.names : ${DB}[name].id]`),
      output("legacy", `join(",", [for name in local.names : ${DB}[name].input])`),
      output("whole", `[for name in local.names : ${DB}[name]]`),
    ),
  },
  "the rewrite of a switched list of objects": {
    base: main(
      servers,
      variable("on", "default = true"),
      data("db", "count = var.on ? length(local.servers) : 0", "local.servers[count.index].zone"),
      output("ids", `${DB}[*].id`),
    ),
    head: {},
    fixed: main(
      servers,
      variable("on", "default = true"),
      data("db", "for_each = var.on ? { for server in local.servers : server.name => server } : {}", "each.value.zone"),
      rekey(DB, 0, "web"),
      rekey(DB, 1, "api"),
      output("ids", `[for server in local.servers : ${DB}[server.name].id if contains(keys(${DB}), server.name)]`),
    ),
  },
  "the rewrite of a block and of one counted after it": {
    base: main(names, byIndex, replica(`count = length(${DB})`, "count.index")),
    head: {},
    fixed: main(
      names,
      byName,
      ...toNames(DB),
      replica("for_each = toset(local.names)", "each.value"),
      ...toNames("terraform_data.replica"),
    ),
  },
  "the rewrite of a map keyed by position": {
    base: main(names, data("db", "for_each = { for i, n in local.names : i => n }", "each.value")),
    head: {},
    fixed: main(
      names,
      data("db", "for_each = { for n in local.names : n => n }", "each.value"),
      rekey(DB, "0", "users"),
      rekey(DB, "1", "orders"),
    ),
  },
  "an insertion in the middle of a counted list": {
    base: main(names, byIndex),
    head: main(listed("users", "audit", "orders"), byIndex),
    fixed: main(listed("users", "audit", "orders"), byName, ...toNames(DB)),
    planned: [`create ${DB}["audit"]`],
  },
  "a removal from the middle of a counted list": {
    base: main(listed("users", "audit", "orders"), byIndex),
    head: main(names, byIndex),
    fixed: main(names, byName, rekey(DB, 0, "users"), rekey(DB, 2, "orders")),
    planned: [`delete ${DB}[1]`],
  },
  "an insertion at the start of a module's counted list": {
    base: { ...main(names, appsByIndex), ...app },
    head: main(listed("audit", "users", "orders"), appsByIndex),
    fixed: main(listed("audit", "users", "orders"), appsByName(), ...toNames("module.app")),
    planned: ['create module.app["audit"].terraform_data.this'],
  },

  "a colliding key added to a deployed loop": {
    base: main(teams('ops = ["ann"]', 'web = ["bo"]'), members("m.user")),
    head: main(teams('ops = ["ann"]', 'web = ["ann", "bo"]'), members("m.user")),
    fixed: main(
      teams('ops = ["ann"]', 'web = ["ann", "bo"]'),
      members('"${m.team}-${m.user}"'),
      rekey(DB, "ann", "ops-ann"),
      rekey(DB, "bo", "web-bo"),
    ),
    planned: [`create ${DB}["web-ann"]`],
  },
  "count turned into a for_each over a list": {
    base: main(names, byIndex),
    head: main(names, data("db", "for_each = local.names", "each.value")),
    fixed: main(names, byName, ...toNames(DB)),
  },
};
