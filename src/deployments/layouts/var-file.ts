import { posix } from "node:path";
import { readableAssignmentsIn } from "../../project/deployment";
import { stemOf } from "../../project/file-index";
import type { Loader } from "../../project/loader";
import type { Module } from "../../project/module";
import { copiedTo } from "../../project/templates";
import { labelsOf, mayNameLayer, namesEnvironment, namesLayer } from "./names";

/** A var file, and what its path says about it. */
export interface VarFile {
  readonly path: string;
  readonly directory: string;
  /** Its name without the extension. */
  readonly stem: string;
  /** Empty if it cannot be read. */
  readonly keys: readonly string[];
  /** The keys whose values are lists or maps. */
  readonly collections: readonly string[];
  readonly isReadable: boolean;
  /** The labels of its directories: `prod` and `eu` for `envs/prod/eu/main.tfvars`. */
  readonly place: readonly string[];
  /** That of its own name. `vars.tfvars` has none. */
  readonly label?: string;
  /** It, or its directory, has a name such as `common`. */
  readonly isShared: boolean;
  /** Its name is such as `common-prod`. */
  readonly mayBeShared: boolean;
  /** `secrets.tfvars` and `prod.secrets.tfvars` complete an environment, and are none. */
  readonly holdsSecrets: boolean;
  /** Its own name is such as `prod` or `eu-staging`. */
  readonly isEnvironment: boolean;
}

const SECRETS = /(^|[._-])secrets?$/i;

export function varFileAt(loader: Loader, path: string): VarFile {
  const assignments = readableAssignmentsIn(loader, path);
  const [directory, stem] = [posix.dirname(path), stemOf(copiedTo(path) ?? path)];
  return {
    path,
    directory,
    stem,
    keys: [...(assignments?.keys() ?? [])],
    collections: [...(assignments ?? [])].flatMap(([key, { value }]) =>
      value.kind === "tuple" || value.kind === "object" ? [key] : [],
    ),
    isReadable: assignments !== undefined,
    place: labelsOf(directory),
    label: labelsOf(stem.replace(SECRETS, ""))[0],
    holdsSecrets: SECRETS.test(stem),
    isShared: namesLayer(stem) || namesLayer(posix.basename(directory)),
    mayBeShared: mayNameLayer(stem),
    isEnvironment: namesEnvironment(stem),
  };
}

/** It, or its directory, is named as an environment is. */
export function isOfEnvironment({ isEnvironment, directory }: VarFile): boolean {
  return isEnvironment || namesEnvironment(posix.basename(directory));
}

export function declaredKeys({ keys }: VarFile, { variables }: Module): string[] {
  return keys.filter((key) => variables.has(key));
}
