import { posix } from "node:path";
import type { Block } from "../hcl/ast";
import { literalString } from "../hcl/queries";
import { assignmentsIn, varFilesOf, type Deployment } from "./deployment";
import type { Loader } from "./loader";

/**
 * The declaration of a variable that a var file sets and the root lacks, so that a generated file must declare it.
 * Its type matters: `["a"]` suits `for_each` only as a set. So without a declaration beside the var file, only text
 * that no type would convert counts.
 */
export function generatedVariable(loader: Loader, deployment: Deployment, name: string): Block | undefined {
  const path = varFilesOf(deployment).findLast((each) => assignmentsIn(loader, each).has(name));
  const assignment = path === undefined ? undefined : assignmentsIn(loader, path).get(name);
  if (path === undefined || !assignment) return undefined;
  const declared = loader.module(posix.dirname(path))?.variables.get(name);
  if (declared) return declared;
  const text = literalString(assignment.value);
  if (text === undefined || /^(true|false|[-+.\de]+)$/i.test(text)) return undefined;
  const { nameRange: labelsRange, range } = assignment;
  const body = { kind: "body", attributes: new Map(), blocks: [] } as const;
  return { type: "variable", labels: [name], body, labelsRange, braces: range, range };
}
