// Rewrites src/providers/tables/ from the providers' own schemas. Needs `terraform` on PATH, or named by $TERRAFORM.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { encodeTable } from "./schemas/encode.js";

const VERSIONS = { aws: "6.46.0", azurerm: "4.74.0", google: "7.33.0", null: "3.3.0", random: "3.9.0", tls: "4.3.0" };
const TABLES = join(import.meta.dirname, "../src/providers/tables");

const requiredProviders = Object.fromEntries(
  Object.entries(VERSIONS).map(([name, version]) => [name, { source: `hashicorp/${name}`, version }]),
);
// The built-in provider is listed only when something uses it.
const configuration = { terraform: { required_providers: requiredProviders }, resource: { terraform_data: { a: {} } } };

const scratch = mkdtempSync(join(tmpdir(), "tfloop-schemas-"));
const terraform = (...args) =>
  execFileSync(process.env.TERRAFORM ?? "terraform", args, { cwd: scratch, encoding: "utf8", maxBuffer: 1 << 28 });

try {
  writeFileSync(join(scratch, "main.tf.json"), JSON.stringify(configuration));
  terraform("init", "-input=false");
  const versions = { ...VERSIONS, terraform: JSON.parse(terraform("version", "-json")).terraform_version };
  const providers = JSON.parse(terraform("providers", "schema", "-json")).provider_schemas;
  for (const [address, provider] of Object.entries(providers)) {
    const name = basename(address);
    writeFileSync(join(TABLES, `${name}.txt`), encodeTable(versions[name], provider));
  }
} finally {
  rmSync(scratch, { recursive: true });
}
