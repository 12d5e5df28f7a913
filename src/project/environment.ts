import { isEncrypted } from "../files/encrypted";
import type { Attribute } from "../hcl/ast";
import type { Loader } from "./loader";
import type { Module } from "./module";

/** A root with one set of values. */
export interface Environment {
  /** The root's directory, and the var files and workspace that set this environment apart. */
  readonly name: string;
  readonly root: Module;
  /** Lowest precedence first. */
  readonly varFiles: readonly string[];
  /** Variables that somebody sets where we do not look, so that their defaults prove nothing. */
  readonly setElsewhere: ReadonlySet<string>;
  /** Nothing confirms that these files are used together, and with no others. */
  readonly isGuess: boolean;
  readonly workspace?: string;
  /** The variables that the var files of any of the root's environments set. */
  readonly setInSomeEnvironment?: ReadonlySet<string>;
  /** Var files under the root that make no environment, since they are there to be filled in. */
  readonly templates?: readonly string[];
}

export function assignmentsIn(loader: Loader, varFile: string): ReadonlyMap<string, Attribute> {
  return readableAssignmentsIn(loader, varFile) ?? new Map();
}

/** Undefined for a file that does not parse, or is encrypted. */
export function readableAssignmentsIn(loader: Loader, varFile: string): ReadonlyMap<string, Attribute> | undefined {
  const path = loader.realPath(varFile);
  const parsed = loader.parse(path);
  if (parsed?.kind !== "body") return undefined;
  // SOPS leaves JSON that parses, with its own data under this key.
  return parsed.attributes.has("sops") && isEncrypted(loader.tree.read(path) ?? "") ? undefined : parsed.attributes;
}
