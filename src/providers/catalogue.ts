/** A provider for which tables/ holds a table of each of these releases, the newest first. */
export interface BundledProvider {
  readonly source: string;
  readonly versions: readonly string[];
  /** Other sources of the same provider. */
  readonly aliases?: readonly string[];
  /** Providers that share most of its types, so that its tables tell which attributes are computed and no more. */
  readonly relatives?: readonly string[];
  /** The major version that Terraform installs if nothing holds it back, where we have no table of that. */
  readonly newestMajor?: number;
}

export const CATALOGUE: readonly BundledProvider[] = [
  { source: "hashicorp/archive", versions: ["2.8.0"] },
  { source: "hashicorp/aws", versions: ["6.46.0", "5.100.0"] },
  { source: "hashicorp/azuread", versions: ["3.8.0", "2.53.1"] },
  { source: "hashicorp/azurerm", versions: ["4.74.0", "3.62.1"] },
  { source: "integrations/github", versions: ["5.45.0"], aliases: ["hashicorp/github"], newestMajor: 6 },
  { source: "hashicorp/google", versions: ["7.33.0", "6.49.2"], relatives: ["hashicorp/google-beta"] },
  { source: "hashicorp/helm", versions: ["3.1.2", "2.17.0"] },
  { source: "hashicorp/kubernetes", versions: ["3.1.0", "2.38.0"] },
  { source: "hashicorp/local", versions: ["2.9.0"] },
  { source: "hashicorp/null", versions: ["3.3.0"] },
  {
    source: "cyrilgdn/postgresql",
    versions: ["1.26.0"],
    aliases: ["hashicorp/postgresql", "terraform-providers/postgresql"],
  },
  { source: "hashicorp/random", versions: ["3.9.0"] },
  { source: "terraform.io/builtin/terraform", versions: ["1.15.5"] },
  { source: "hashicorp/time", versions: ["0.14.0"] },
  { source: "hashicorp/tls", versions: ["4.3.0"] },
];

export function majorOf(version: string): number {
  return Number.parseInt(version, 10);
}

export function tableFileOf(source: string, version: string): string {
  return `${source.slice(source.lastIndexOf("/") + 1)}-${majorOf(version)}.txt.br`;
}

/** A source's case does not matter, and it may name a public registry. */
export function withoutRegistry(source: string): string {
  return source.toLowerCase().replace(/^registry\.(terraform\.io|opentofu\.org)\//, "");
}
