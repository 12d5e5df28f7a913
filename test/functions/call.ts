import { callFunction } from "../../src/functions";
import { OPAQUE } from "../../src/values/type";
import { NULL, bool, number, object, opaque, string, tuple, unknown } from "../../src/values/value";

const RANGE = { path: "main.tf", start: 4, end: 10 };

/** A place with no files. */
const CONTEXT = {
  range: RANGE,
  readFile: () => undefined,
  isRemoved: () => false,
  listFiles: () => undefined,
  renderTemplate: () => opaque(OPAQUE),
};

/** Plain data becomes what the same literal is in HCL. Values pass through. */
export function valueOf(data) {
  if (data === null) return NULL;
  if (Array.isArray(data)) return tuple(data.map(valueOf));
  if (typeof data !== "object") return { string, number, boolean: bool }[typeof data](data);
  return "kind" in data ? data : object(Object.entries(data).map(([key, member]) => [key, valueOf(member)]));
}

export const call = (name, ...args) => callFunction(name, args.map(valueOf), CONTEXT);

export const unknownOf = (type) =>
  unknown(type, [{ kind: "attribute", name: "aws_vpc.main.id", range: RANGE, waitsFor: ["aws_vpc.main"] }]);
