import { OPAQUE } from "../values/type";
import { opaque, type Value } from "../values/value";
import { coalescing } from "./coalescing";
import type { CallContext, CallFailure } from "./contract";
import { conversions } from "./conversions";
import { csv } from "./csv";
import { encodings } from "./encodings";
import { files } from "./files";
import { formatting } from "./format";
import { hashes } from "./hashes";
import { invoke } from "./invoke";
import { joining } from "./joining";
import { json } from "./json";
import { lists } from "./lists";
import { maps } from "./maps";
import { merging } from "./merge";
import { networks } from "./networks";
import { numbers } from "./numbers";
import { queries } from "./queries";
import { regexes } from "./regexes";
import { Rejection, Unsupported } from "./rejection";
import { sets } from "./sets";
import type { Family } from "./signature";
import { strings } from "./strings";
import { times } from "./times";
import { unpredictable } from "./unpredictable";
import { yamlDecoding } from "./yaml-decode";
import { yamlEncoding } from "./yaml-encode";

const FUNCTIONS: Family = {
  ...coalescing,
  ...conversions,
  ...csv,
  ...encodings,
  ...files,
  ...formatting,
  ...hashes,
  ...joining,
  ...json,
  ...lists,
  ...maps,
  ...merging,
  ...networks,
  ...numbers,
  ...queries,
  ...regexes,
  ...sets,
  ...strings,
  ...times,
  ...unpredictable,
  ...yamlDecoding,
  ...yamlEncoding,
};

/** Calls any function but `try`, `can` and `convert`, which take expressions. One that we lack is opaque. */
export function callFunction(name: string, args: readonly Value[], context: CallContext): Value | CallFailure {
  const bare = name.startsWith("core::") ? name.slice("core::".length) : name;
  const signature = Object.hasOwn(FUNCTIONS, bare) ? FUNCTIONS[bare] : undefined;
  if (signature === undefined) return opaque(OPAQUE, `${name}()`);
  try {
    return invoke(bare, signature, args, context);
  } catch (error) {
    if (error instanceof Rejection) return error.failure;
    // A value too deep for the stack, or a template that spends the budget, meets a limit of ours and is no bug.
    if (!(error instanceof RangeError || error instanceof Unsupported)) reportBug(bare, error);
    return opaque(OPAQUE, `${bare}()`);
  }
}

/** It costs a user one value, and fails a test. The cause is not shown, since it could hold a secret. */
function reportBug(name: string, cause: unknown): void {
  const warning = new Error(`A fault in tfloop left a call of ${name}() unevaluated.`, { cause });
  process.emitWarning(Object.assign(warning, { name: "FunctionWarning" }));
}
