import type * as z from "zod";
import { prose, type Prose } from "../base/prose";
import type { Complaint } from "./config-problem";

const KINDS: Readonly<Record<string, string>> = { object: "a map", array: "a list", string: "a string" };

/** Words what zod found. The data must have been parsed with `reportInput`. */
export function shapeComplaints(issue: z.core.$ZodIssue): Complaint[] {
  if (issue.code !== "unrecognized_keys") return [{ at: issue.path, cause: causeOf(issue) }];
  return issue.keys.map((key) => ({ at: [...issue.path, key], cause: prose`${key} ${[issue.message]}` }));
}

function causeOf(issue: z.core.$ZodIssue): Prose {
  const subject = subjectAt(issue.path);
  if (issue.code === "invalid_value") {
    if (issue.path[0] === "version") {
      return prose`This release of tfloop reads only ${"version: 1"}${issue.input === "1" ? [", with no quotes"] : []}.`;
    }
    return prose`${subject} must be one of: ${[issue.values.join(", ")]}.`;
  }
  if (issue.code !== "invalid_type") return prose`${subject} is empty.`;
  if (issue.input === undefined) return prose`${subject} is missing.`;
  const wantsQuotes = issue.expected === "string" && typeof issue.input !== "object";
  return prose`${subject} must be ${[KINDS[issue.expected] ?? issue.expected]}.${wantsQuotes ? [" Put it in quotes."] : []}`;
}

function subjectAt(path: readonly PropertyKey[]): Prose {
  const key = path.findLast((step) => typeof step === "string");
  if (key === undefined) return prose`The file`;
  return key === path.at(-1) ? prose`${key}` : prose`An entry of ${key}`;
}
