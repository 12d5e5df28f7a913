// Rewrites src/providers/tables/ from the schemas of the releases that src/providers/catalogue.ts lists.
// Needs `terraform` on PATH, or named by $TERRAFORM. With TF_CLI_ARGS_init=-plugin-dir=DIRECTORY it needs no network.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { buildSync } from "esbuild";

const PROVIDERS = join(import.meta.dirname, "../src/providers");
const { CATALOGUE, tableFileOf } = await importTypeScript("catalogue.ts");
const { encodeTable } = await importTypeScript("encode.ts");

for (const { source, versions } of CATALOGUE) {
  for (const version of versions) {
    const table = encodeTable(version, schemaOf(source, version));
    const packed = brotliCompressSync(table, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });
    writeFileSync(join(PROVIDERS, "tables", tableFileOf(source, version)), packed);
  }
}

function schemaOf(source, version) {
  // The built-in provider has Terraform's version, and is listed only when something uses it.
  const configuration = source.startsWith("terraform.io/builtin/")
    ? { terraform: { required_version: version }, resource: { terraform_data: { a: {} } } }
    : { terraform: { required_providers: { [basename(source)]: { source, version } } } };
  const scratch = mkdtempSync(join(tmpdir(), "tfloop-schemas-"));
  const terraform = (...args) =>
    execFileSync(process.env.TERRAFORM ?? "terraform", args, { cwd: scratch, encoding: "utf8", maxBuffer: 1 << 28 });
  try {
    writeFileSync(join(scratch, "main.tf.json"), JSON.stringify(configuration));
    terraform("init", "-input=false");
    return Object.values(JSON.parse(terraform("providers", "schema", "-json")).provider_schemas)[0];
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function importTypeScript(file) {
  const options = { entryPoints: [join(PROVIDERS, file)], bundle: true, platform: "node", format: "esm", write: false };
  return import(`data:text/javascript,${encodeURIComponent(buildSync(options).outputFiles[0].text)}`);
}
