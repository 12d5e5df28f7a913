import { memoized } from "../base/memoized";

type Version = readonly [number, number, number];

// Far past any real minor or patch number.
const LAST = 999_999;

function compare(a: Version, b: Version): number {
  return a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
}

/** The oldest and newest release that a constraint such as `~> 5.1, != 5.2.0` lets in. */
const bounds = memoized((constraint: string): { oldest: Version; newest: Version } => {
  let oldest: Version = [0, 0, 0];
  let newest: Version = [LAST, LAST, LAST];
  for (const clause of constraint.split(",")) {
    const match = /^\s*(~>|>=|<=|>|<|=)?\s*v?(\d+)(?:\.(\d+))?(?:\.(\d+))?/.exec(clause);
    if (!match) continue;
    const [, operator = "=", major, minor, patch] = match;
    const version: Version = [Number(major), Number(minor ?? 0), Number(patch ?? 0)];
    const from = operator.startsWith("<") ? oldest : version;
    const to = newestFor(operator, version, patch !== undefined) ?? newest;
    if (compare(from, oldest) > 0) oldest = from;
    if (compare(to, newest) < 0) newest = to;
  }
  return { oldest, newest };
});

function newestFor(operator: string, [major, minor, patch]: Version, namesPatch: boolean): Version | undefined {
  if (operator === "~>") return [major, namesPatch ? minor : LAST, LAST];
  if (operator === "=" || operator === "<=") return [major, minor, patch];
  if (operator !== "<") return undefined;
  return patch > 0 ? [major, minor, patch - 1] : minor > 0 ? [major, minor - 1, LAST] : [major - 1, LAST, LAST];
}

export function allowsMajor(constraint: string, major: number): boolean {
  const { oldest, newest } = bounds(constraint);
  return oldest[0] <= major && major <= newest[0];
}

/** True when the constraint lets in a release that is this one or newer. */
export function allowsAtLeast(constraint: string, major: number, minor: number): boolean {
  return compare(bounds(constraint).newest, [major, minor, 0]) >= 0;
}

/** Negative when the first of two releases is the older. */
export function compareVersions(a: string, b: string): number {
  return compare(bounds(a).oldest, bounds(b).oldest);
}
