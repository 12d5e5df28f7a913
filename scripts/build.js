// Bundles the action and the CLI so that they run with no node_modules. Usage: build.js [DIRECTORY], by default dist/.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { licenseNotices } from "./licenses/notices.js";

const project = join(import.meta.dirname, "..");
const [, , chosenDirectory] = process.argv;
const outdir = chosenDirectory === undefined ? join(project, "dist") : resolve(chosenDirectory);

// A directory that the caller chose is not ours to empty.
if (chosenDirectory === undefined) rmSync(outdir, { recursive: true, force: true });

// What src/base/libraries.ts loads on first use.
const { imports } = JSON.parse(readFileSync(join(project, "package.json"), "utf8"));
const libraries = Object.entries(imports).map(([alias, name]) => [`libraries/${alias.slice(1)}`, name]);

/** The toolkit imports undici for methods that we do not call, and loading it takes as long as a small check. */
const undiciOnFirstUse = {
  name: "undici-on-first-use",
  setup(bundler) {
    bundler.onResolve({ filter: /^undici$/ }, ({ path, importer }) =>
      importer.includes("@actions") ? { path, namespace: "lazy" } : undefined,
    );
    bundler.onLoad({ filter: /^/, namespace: "lazy" }, () => ({
      contents: `module.exports = {
        get ProxyAgent() { return require("#undici").ProxyAgent; },
        get fetch() { return require("#undici").fetch; },
      };`,
    }));
  },
};

const common = {
  absWorkingDir: project,
  outdir,
  bundle: true,
  platform: "node",
  // Node starts it sooner than a module, and V8 can cache its bytecode.
  format: "cjs",
  define: { "import.meta.dirname": "__dirname" },
};

// An old Node has to parse the launcher to say that it is too old.
await build({ ...common, entryPoints: { cli: "src/cli.ts" }, target: "node10" });

const { metafile } = await build({
  ...common,
  entryPoints: {
    action: "src/action.ts",
    "cli-main": "src/cli/main.ts",
    ...Object.fromEntries(libraries),
  },
  target: "node20.20",
  // Go's glue code names it in a branch that only Node before 16 takes.
  external: ["performance", "#undici", "#hcl2json"],
  plugins: [undiciOnFirstUse],
  legalComments: "eof",
  metafile: true,
});

// One character outside ASCII, which esbuild leaves in comments and patterns, doubles the source in V8's memory.
for (const path of ["action.js", "cli-main.js"].map((name) => join(outdir, name))) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(path, readFileSync(path, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}

cpSync(join(project, "src/providers/tables"), join(outdir, "tables"), { recursive: true });
// hcl2json looks for it one level above its own code.
cpSync(join(project, "node_modules/@cdktf/hcl2json/main.wasm.gz"), join(outdir, "main.wasm.gz"));
writeFileSync(join(outdir, "package.json"), '{ "type": "commonjs", "imports": { "#*": "./libraries/*.js" } }\n');
writeFileSync(join(outdir, "licenses.txt"), licenseNotices(project, metafile));
