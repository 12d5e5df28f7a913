import { posix } from "node:path";
import { listOf, prose, type Prose } from "../base/prose";
import type { Finding } from "../report/finding";

/** Whose values show a finding. It goes without saying when they are only those of the finding's own directory. */
export function environmentNote({ environments, place }: Finding): Prose | undefined {
  if (environments.every((name) => name === posix.dirname(place.path))) return undefined;
  return prose`Found with the values of ${listOf(environments.map(shownEnvironment))}.`;
}

/** A root at `.` adds nothing to the names of its var files. */
export function shownEnvironment(name: string): string {
  return name.replace(/^\. with /, "");
}
