import { prose } from "../base/prose";
import { convert } from "../values/convert";
import { NUMBER, listType } from "../values/type";
import { Decimal, list, membersOf, number, type Value } from "../values/value";
import { decimalOf, integerOf, textOf } from "./arguments";
import { SEQUENCES, expectKind, giveUp, reject, type Kinds } from "./rejection";
import { ANY, NUMERIC, type Call, type Family, type Signature } from "./signature";

const LONGEST_RANGE = 1024;
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const STRINGS: Kinds = { kinds: ["string"], words: ["a string"] };

function onNumbers(arity: number, compute: (...numbers: Decimal[]) => Decimal | number): Signature {
  return {
    parameters: Array.from({ length: arity }, () => NUMERIC),
    returns: NUMBER,
    run: (_, ...args) => number(compute(...args.map(decimalOf))),
  };
}

function extreme(pick: (...numbers: Decimal[]) => Decimal): Signature {
  return { ...onNumbers(1, pick), rest: NUMERIC };
}

/** Terraform works these two out in 64-bit floating point. */
function log(value: Decimal, base: Decimal): number {
  const result = Math.log(value.toNumber()) / Math.log(base.toNumber());
  return Number.isNaN(result) ? reject(prose`this logarithm does not exist`) : result;
}

/** Go and JavaScript round an inexact power differently, so only the exact ones are ours to give. */
function pow(base: Decimal, exponent: Decimal): number {
  if (exponent.eq(0.5) && base.gte(0)) return Math.sqrt(base.toNumber());
  const power = base.isInteger() && exponent.isInteger() ? base.pow(exponent.abs()).toNumber() : giveUp();
  if (!Number.isSafeInteger(power)) giveUp();
  return exponent.isNegative() ? 1 / power : power;
}

function parseint(_: Call, text: Value, radix: Value): Value {
  const base = integerOf(radix, 1);
  if (base < 2 || base > DIGITS.length) reject(prose`the base must be between 2 and 62`, 1);
  const body = textOf(text).replace(/^[+-]/, "");
  const digits = Array.from(base <= 36 ? body.toLowerCase() : body, (digit) => DIGITS.indexOf(digit));
  if (digits.length === 0 || digits.some((digit) => digit < 0 || digit >= base)) {
    reject(prose`this string is not a whole number in that base`, 0);
  }
  const size = digits.reduce((total, digit) => total.times(base).plus(digit), new Decimal(0));
  if (size.e >= Decimal.precision) giveUp();
  return number(textOf(text).startsWith("-") && !size.isZero() ? size.neg() : size);
}

function sum(_: Call, source: Value): Value {
  expectKind(source, SEQUENCES, 0);
  const terms = membersOf(source).map((member) => {
    const term = convert(member, NUMBER);
    return term.kind === "number" ? term.value : reject(prose`every member must be a number`, 0);
  });
  if (terms.length === 0) reject(prose`it cannot add up an empty list`, 0);
  const total = terms.reduce((a, b) => a.plus(b));
  return total.isNaN() ? reject(prose`it cannot add opposite infinities`, 0) : number(total);
}

function range(_: Call, first: Value, second?: Value, third?: Value): Value {
  const [start, end] = second ? [decimalOf(first), decimalOf(second)] : [new Decimal(0), decimalOf(first)];
  const step = third ? decimalOf(third) : new Decimal(end.lt(start) ? -1 : 1);
  const direction = step.lt(0) ? -1 : 1;
  if (start.comparedTo(end) === direction) reject(prose`the step leads away from the end`, 1);
  if (step.isZero() && !start.eq(end)) reject(prose`the step must not be zero`, 2);
  // Terraform adds in binary, where a step such as 0.1 drifts and may give one more element.
  if (![start, step].every(isBinaryFraction)) giveUp();
  const items: Value[] = [];
  for (let at = start; end.comparedTo(at) === direction; at = at.plus(step)) {
    if (items.push(number(at)) > LONGEST_RANGE) reject(prose`it gives at most ${LONGEST_RANGE} numbers`);
  }
  return list(NUMBER, items);
}

/** True when Terraform's binary numbers hold it exactly. */
export const isBinaryFraction = (value: Decimal): boolean =>
  value.decimalPlaces() <= 32 && value.times(2 ** 32).isInteger();

export const numbers: Family = {
  abs: onNumbers(1, (value) => value.abs()),
  ceil: onNumbers(1, (value) => value.ceil().plus(0)),
  floor: onNumbers(1, (value) => value.floor().plus(0)),
  log: onNumbers(2, log),
  pow: onNumbers(2, pow),
  max: extreme((...all) => Decimal.max(...all)),
  min: extreme((...all) => Decimal.min(...all)),
  signum: { parameters: [NUMERIC], returns: NUMBER, run: (_, value) => number(Math.sign(integerOf(value, 0))) },
  parseint: {
    parameters: [ANY, NUMERIC],
    returns: (text) => {
      expectKind(text, STRINGS, 0);
      return NUMBER;
    },
    run: parseint,
  },
  sum: { parameters: [ANY], returns: NUMBER, run: sum },
  range: { parameters: [NUMERIC], rest: NUMERIC, most: 3, returns: listType(NUMBER), run: range },
};
