import { semverCompare } from "../../base/libraries";
import { DownloadError } from "./failure";

interface Version {
  /** With three numbers and no `v`, as a registry wants it in a URL. */
  readonly text: string;
  /** As many as were written. */
  readonly numbers: readonly number[];
  readonly isPrerelease: boolean;
}

interface Clause {
  readonly operator: string;
  readonly version: Version;
  /** Terraform selects a prerelease for `1.4.0-rc1` and `=1.4.0-rc1`, but not for `= 1.4.0-rc1` or a range. */
  readonly requestsPrerelease: boolean;
}

/** Terraform's constraints are not npm's: `1.2` is exact, `~> 0.1` reaches 0.9, and `~> 1` has no upper bound. */
export type Constraint = readonly Clause[];

const PRERELEASE_PART = "(?:0|[1-9]\\d*|\\d*[A-Za-z-][\\dA-Za-z-]*)";
const VERSION = new RegExp(
  `^v?(\\d{1,15}(?:\\.\\d{1,15}){0,2})(-${PRERELEASE_PART}(?:\\.${PRERELEASE_PART})*)?(\\+[\\dA-Za-z-]+(?:\\.[\\dA-Za-z-]+)*)?$`,
);
const MAX_VERSION_LENGTH = 200;

function parseVersion(text: string): Version | undefined {
  const [, digits, prerelease = "", build = ""] = (text.length <= MAX_VERSION_LENGTH && VERSION.exec(text)) || [];
  if (digits === undefined) return undefined;
  const numbers = digits.split(".").map(Number);
  const release = [...numbers, 0, 0].slice(0, 3).join(".");
  return { text: release + prerelease + build, numbers, isPrerelease: prerelease !== "" };
}

export function parseConstraint(text: string | undefined): Constraint {
  if (text === undefined) return [];
  return text.split(",").map((clause) => {
    const [, operator = "=", rest = ""] = /^(~>|>=|<=|!=|>|<|=)?(.*)$/s.exec(clause.trim()) ?? [];
    const version = parseVersion(rest.trim());
    if (!version) throw new DownloadError("invalid", "the version is not a constraint that Terraform accepts");
    return { operator, version, requestsPrerelease: operator === "=" && /^\d/.test(rest) };
  });
}

/** The same text for constraints that differ only in spelling. */
export function formatConstraint(constraint: Constraint): string {
  const clauses = constraint.map(({ operator, version, requestsPrerelease }) => {
    if (operator === "~>" && !version.isPrerelease) return `~> ${version.numbers.join(".")}`;
    return operator === "=" && (requestsPrerelease || !version.isPrerelease)
      ? version.text
      : `${operator} ${version.text}`;
  });
  return clauses.join(", ");
}

export function isExact(constraint: Constraint): boolean {
  return constraint.some(({ operator }) => operator === "=");
}

/** The version that `terraform init` installs from those that a registry lists. */
export function selectVersion(constraint: Constraint, listed: readonly string[]): string | undefined {
  const versions = listed.flatMap((text) => parseVersion(text) ?? []);
  const allowed = versions.filter((version) => allows(constraint, version)).map(({ text }) => text);
  return allowed.sort((a, b) => semverCompare()(b, a))[0];
}

/** Whether a call with this `version` argument, or with none, can use an installed version. */
export function allowsModuleVersion(constraint: string | undefined, version: string): boolean {
  try {
    return selectVersion(parseConstraint(constraint), [version]) !== undefined;
  } catch (error) {
    if (error instanceof DownloadError) return false;
    throw error;
  }
}

function allows(constraint: Constraint, version: Version): boolean {
  if (version.isPrerelease && !constraint.some((clause) => clause.requestsPrerelease)) return false;
  return constraint.every((clause) => meets(clause, version));
}

function meets({ operator, version: bound }: Clause, version: Version): boolean {
  const order = semverCompare()(version.text, bound.text);
  if (operator === "!=") return order !== 0;
  if (operator !== "~>") return operator.includes(order < 0 ? "<" : order > 0 ? ">" : "=");
  const keepsPrefix = bound.numbers.slice(0, -1).every((number, index) => number === (version.numbers[index] ?? 0));
  return order >= 0 && keepsPrefix && bound.isPrerelease === version.isPrerelease;
}
