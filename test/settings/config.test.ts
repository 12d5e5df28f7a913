import { describe, expect, test } from "vitest";
import { RULE_IDS } from "../../src/analysis";
import { plainText } from "../../src/base/prose";
import { CONFIG_NAME, loadConfig } from "../../src/settings/load-config";
import { memoryTree } from "../../src/files/overlay-tree";

type Files = Record<string, string>;

const STACK = { "net/main.tf": "", "net/envs/prod.tfvars": "", "net/envs/dev.tfvars": "", "common.tfvars": "" };

const withConfig = (text: string, files: Files = STACK) => ({ ...files, [CONFIG_NAME]: text });

function load(head: Files, base?: Files, path = CONFIG_NAME) {
  const file = { path, name: path, required: path !== CONFIG_NAME };
  return loadConfig(file, RULE_IDS, memoryTree(head), base && memoryTree(base));
}

const WHOLE = `version: 1
rules: { unstable-keys: error, unused-loop: off }
exclude: ["templates/**"]
roots:
  - path: net
    var-files: [../common.tfvars, envs/prod.tfvars]
    workspace: prod
  - { path: ./net/ }
`;

describe("the file", () => {
  test.each([
    ["as it is", WHOLE],
    ["with a byte-order mark and CRLF", `\uFEFF${WHOLE.replaceAll("\n", "\r\n")}`],
    ["with CR alone", `# Settings\n${WHOLE}`.replaceAll("\n", "\r")],
    ["as YAML 1.1, where off would be false", `%YAML 1.1\n---\n${WHOLE}`],
  ])("is read %s", async (_, text) => {
    const { config } = await load(withConfig(text));
    expect(Object.fromEntries(config.rules)).toEqual({ "unstable-keys": "error", "unused-loop": "off" });
    expect(config.roots).toEqual([
      { path: "net", varFiles: ["common.tfvars", "net/envs/prod.tfvars"], workspace: "prod" },
      { path: "net", varFiles: [] },
    ]);
  });

  test.each(["", "# Nothing yet\n", "---\n", "rules:\nexclude:\nroots:\n"])(
    "sets nothing when it is %j",
    async (text) => {
      const { config } = await load(withConfig(text));
      expect([config.rules.size, config.roots, config.excludes("net")]).toEqual([0, [], false]);
    },
  );

  test("has paths relative to its own directory", async () => {
    const text = "exclude: [old]\nroots: [{ path: ., var-files: [../common.tfvars] }]\n";
    const path = "[a] (b)/tfloop.yml";
    const { config } = await load({ ...STACK, "[a] (b)/main.tf": "", [path]: text }, undefined, path);
    expect(config.roots).toEqual([{ path: "[a] (b)", varFiles: ["common.tfvars"] }]);
    expect(["[a] (b)/old/main.tf", "old/main.tf", "a b/old"].map(config.excludes)).toEqual([true, false, false]);
  });

  test.each([
    ["templates/**", ["templates", "templates/.a/main.tf"], ["a/templates", "templates2", "."]],
    ["./old/", ["old", "old/a/main.tf"], ["older"]],
    ["**/examples", ["examples/a.tf", "modules/a/examples/b"], ["modules/a"]],
    ["**/*.gen.tf", ["a.gen.tf", "a/b.gen.tf"], ["a", "a/main.tf"]],
  ])("excludes %s", async (pattern, excluded, kept) => {
    const { config } = await load(withConfig(`exclude: ["${pattern}"]`));
    expect([...excluded, ...kept].filter(config.excludes)).toEqual(excluded);
  });

  test("must exist only when it is named", async () => {
    expect((await load(STACK)).config.roots).toEqual([]);
    await expect(load(STACK, STACK, "ci.yml")).rejects.toThrow("There is no configuration file ci.yml.");
  });

  test.each([
    [
      "rules: {}\nexcludes: []",
      "2: `excludes` is not a key that can be set here. The keys are: version, rules, exclude, roots, provider-schemas, download.",
    ],
    [
      "rules:\n  unused-loop: off\n  unknown-key: off",
      `3: \`unknown-key\` is not a rule that can be set here. The rules are: ${RULE_IDS.join(", ")}.`,
    ],
    ["rules:\n  syntax: off", "2: `syntax` is not a rule that can be set here."],
    ["rules:\n  unused-loop: false", "2: `unused-loop` must be one of: error, warning, notice, off."],
    ["rules:\r\n  unused-loop: off\r\n  unused-loop: error", "3: `unused-loop` is written twice."],
    ["rules: [unused-loop]", "1: `rules` must be a map."],
    ["- rules", "1: The file must be a map."],
    ["version: 2", "1: This release of tfloop reads only `version: 1`."],
    ['version: "1"', "1: This release of tfloop reads only `version: 1`, with no quotes."],
    [Buffer.from("\uFEFFrules: {}", "utf16le").toString(), "1: The file is not UTF-8 text."],
    [
      "version:\u00A01\nrules: {}",
      "1: This is not valid YAML: `Implicit keys need to be on a single line`. The line holds a no-break space.",
    ],
    ["rules:\n\tunused-loop: off", "2: This is not valid YAML: `Tabs are not allowed"],
    ["rules: {}\n---\nroots: []", "2: A second YAML document starts here."],
    ["exclude: templates", "1: `exclude` must be a list."],
    ["exclude:\n  - **/old", "2: YAML reads `**/old` as an alias. If it is a pattern, put it in quotes."],
    ['exclude:\n  - a\n  - ""', "3: An entry of `exclude` is empty."],
    ['exclude:\n  - "!keep"', "2: `!keep` is negated"],
    ["exclude:\n  - ../**", "2: `../**` must be a relative path that stays inside the repository."],
    ["roots:\n  - path: net\n  - workspace: a", "3: `path` is missing."],
    [
      "roots:\n  - path: net\n    var_files: []",
      "3: `var_files` is not a key that can be set here. The keys are: path, var-files, workspace.",
    ],
    ["roots:\n  - path: net\n    workspace: 2024", "3: `workspace` must be a string. Put it in quotes."],
    ["roots:\n  - path: nets", "2: The root `nets` is not a directory."],
    ["roots:\n  - path: net/envs", "2: The root `net/envs` holds no Terraform file."],
    ["roots:\n  - path: /net", "2: `/net` must be a relative path"],
    [
      "roots:\n  - path: net\n    var-files:\n      - envs/dev.tfvars\n      - common.tfvars",
      "5: There is no var file `common.tfvars`, relative to the root `net`.",
    ],
    ["roots:\n  - path: net\n    var-files: [../../a.tfvars]", "3: `../../a.tfvars` must be a relative path"],
  ])("is refused when it is %j", async (text, message) => {
    await expect(load(withConfig(text))).rejects.toThrow(`.tfloop.yml:${message}`);
  });

  test("has all of its problems listed", async () => {
    await expect(load(withConfig("a: 1\nrules: 2"))).rejects.toThrow(/^.tfloop.yml:1: .*\n.tfloop.yml:2: /);
  });
});

describe("a change", () => {
  const STRICT = "rules: { unstable-keys: error }\n";
  const BROKEN = "rules: { unstable: error }\n";
  const environments = (...names: string[]) =>
    `${STRICT}roots:\n${names.map((name) => `  - { path: net, var-files: [envs/${name}.tfvars] }\n`).join("")}`;

  async function inForce(base: Files, head: Files) {
    const { config, notes } = await load(head, base);
    const varFiles = config.roots.flatMap((root) => root.varFiles);
    return { rules: Object.fromEntries(config.rules), varFiles, notes: notes.map(plainText) };
  }
  const strict = { "unstable-keys": "error" };
  const edited = [expect.stringContaining("applies once it is merged")];

  test.each([
    ["adds the file", STACK, withConfig(environments("dev")), {}],
    ["loosens it", withConfig(STRICT), withConfig("rules: { unstable-keys: off }"), strict],
    ["deletes it", withConfig(STRICT), STACK, strict],
    ["repairs it", withConfig(BROKEN), withConfig(STRICT), {}],
  ])("that %s gets the base's settings", async (_, base, head, rules) => {
    expect(await inForce(base, head)).toEqual({ rules, varFiles: [], notes: edited });
  });

  test("that breaks it is told so", async () => {
    await expect(inForce(withConfig(STRICT), withConfig(BROKEN))).rejects.toThrow("1: `unstable` is not a rule");
  });

  test("is not blocked by a fault that the base has too", async () => {
    const { notes } = await inForce(withConfig(BROKEN), withConfig(BROKEN));
    expect(notes).toEqual([expect.stringMatching(/`unstable` is not a rule.* ran without the file/)]);
  });

  test("keeps the rest of a file that already names a missing var file", async () => {
    const files = withConfig(environments("gone", "dev"));
    expect(await inForce(files, files)).toEqual({
      rules: strict,
      varFiles: ["net/envs/dev.tfvars"],
      notes: [expect.stringContaining("ran without this entry")],
    });
  });

  test("that deletes a root must delete its entry too", async () => {
    const base = withConfig(environments("prod"));
    await expect(inForce(base, withConfig(environments("prod"), {}))).rejects.toThrow("3: The root `net` is not");
    expect(await inForce(base, withConfig(STRICT, {}))).toEqual({ rules: strict, varFiles: [], notes: edited });
  });

  test("can add an environment to a listed root, and cannot take one away", async () => {
    const { varFiles } = await inForce(withConfig(environments("prod")), withConfig(environments("dev")));
    expect(varFiles).toEqual(["net/envs/prod.tfvars", "net/envs/dev.tfvars"]);
  });

  test("that renames a var file has it checked under the new name", async () => {
    const head = withConfig(environments("live"), { "net/main.tf": "", "net/envs/live.tfvars": "" });
    expect((await inForce(withConfig(environments("prod")), head)).varFiles).toEqual(["net/envs/live.tfvars"]);
  });
});
