import { STRING } from "../values/type";
import { unknown } from "../values/value";
import { giveUp } from "./rejection";
import { NUMERIC, TEXT, onText, type Family, type Parameter, type Signature } from "./signature";

/** Terraform puts off a function that gives another result each time until it applies. */
function unknownAtPlan(name: string, parameters: readonly Parameter[]): Signature {
  return {
    parameters,
    returns: STRING,
    run: ({ context: { range } }) => unknown(STRING, [{ kind: "function", name: `${name}()`, range, waitsFor: [] }]),
  };
}

/** Known at plan, but from the clock, the machine or Go's own compressor. */
const alwaysOpaque = (arity: number): Signature => onText(arity, giveUp);

const ANY_TEXT: Parameter = { ...TEXT, sees: "anything" };

export const unpredictable: Family = {
  timestamp: unknownAtPlan("timestamp", []),
  uuid: unknownAtPlan("uuid", []),
  bcrypt: { ...unknownAtPlan("bcrypt", [ANY_TEXT]), rest: { ...NUMERIC, sees: "anything" } },
  plantimestamp: alwaysOpaque(0),
  abspath: alwaysOpaque(1),
  base64gzip: alwaysOpaque(1),
  rsadecrypt: alwaysOpaque(2),
};
