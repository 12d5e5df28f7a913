import { prose } from "../base/prose";
import { convert } from "../values/convert";
import { BOOL, NUMBER, STRING, type Type } from "../values/type";
import { Decimal, type Value } from "../values/value";
import { decimalOf, textOf } from "./arguments";
import { graphemes } from "./graphemes";
import { jsonString, jsonText } from "./json";
import { checkCharacters } from "./limits";
import { isBinaryFraction } from "./numbers";
import { giveUp, reject, typeInWords } from "./rejection";

/** One `%` sequence of a format string. */
export interface Verb {
  readonly letter: string;
  readonly flags: string;
  readonly width: number;
  readonly precision?: number;
}

const RADIX: Readonly<Record<string, number>> = { b: 2, o: 8, d: 10, x: 16, X: 16 };
const RADIX_PREFIX: Readonly<Record<string, string>> = { b: "0b", o: "0", x: "0x", X: "0X" };
/** Past this many digits, Terraform prints the error of its binary numbers. */
const EXACT_DIGITS = 140;

export function formatVerb(verb: Verb, value: Value, argument: number): string {
  const as = (type: Type): Value => {
    const converted = convert(value, type);
    if (converted.kind !== "mismatch") return converted;
    return reject(prose`the format needs ${typeInWords(type)} here, and this is ${typeInWords(value.type)}`, argument);
  };
  const { letter, flags, precision } = verb;
  checkCharacters(verb.width);
  if (letter === "v") return pad(verb, flags.includes("#") ? jsonText(value) : plainText(value));
  if (value.kind === "null") reject(prose`only ${"%v"} can format null`, argument);
  if (letter === "t") return jsonText(as(BOOL));
  if (letter === "s" || letter === "q") {
    const text = precision
      ? graphemes(textOf(as(STRING)))
          .slice(0, precision)
          .join("")
      : textOf(as(STRING));
    return pad(verb, letter === "q" ? jsonString(text) : text);
  }
  if (!/[bodxXeEfgG]/.test(letter)) reject(prose`the format string has a verb that does not exist`, 0);
  const decimal = decimalOf(as(NUMBER));
  checkCharacters(precision ?? 0);
  if (letter in RADIX && !decimal.isInteger()) reject(prose`the format needs a whole number here`, argument);
  return letter in RADIX
    ? formatInteger(verb, decimal)
    : padNumber(verb, signOf(verb, decimal), fraction(verb, decimal));
}

function plainText(value: Value): string {
  if (value.kind === "string") return value.value;
  if (value.kind !== "number") return jsonText(value);
  return (value.value.lt(0) ? "-" : "") + fraction({ letter: "g", flags: "", width: 0 }, value.value);
}

function pad({ flags, width }: Verb, text: string): string {
  if (width === 0) return text;
  const padding = (flags.includes("0") ? "0" : " ").repeat(Math.max(0, width - graphemes(text).length));
  return flags.includes("-") ? text + padding : padding + text;
}

function signOf({ flags }: Verb, value: Decimal): string {
  return value.lt(0) ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
}

function padNumber({ flags, width }: Verb, lead: string, digits: string): string {
  if (flags.includes("-")) return flags.includes("0") ? giveUp() : (lead + digits).padEnd(width);
  return flags.includes("0") ? lead + digits.padStart(width - lead.length, "0") : (lead + digits).padStart(width);
}

function formatInteger(verb: Verb, value: Decimal): string {
  const { letter, flags, precision } = verb;
  if (value.e > EXACT_DIGITS) giveUp();
  if (precision === 0 && value.isZero()) return "";
  const digits = BigInt(value.abs().toFixed())
    .toString(RADIX[letter])
    .padStart(precision ?? 0, "0");
  const lead = signOf(verb, value) + (flags.includes("#") ? (RADIX_PREFIX[letter] ?? "") : "");
  const padding = precision === undefined ? verb : { ...verb, flags: flags.replaceAll("0", "") };
  return padNumber(padding, lead, letter === "X" ? digits.toUpperCase() : digits);
}

/** The digits of `%e`, `%f` or `%g`, with no sign. */
function fraction({ letter, precision }: Verb, signed: Decimal): string {
  const value = signed.abs();
  if (!value.isFinite() || Math.max(value.e, 0) + (precision ?? 0) > EXACT_DIGITS) giveUp();
  const places = precision ?? 6;
  if (letter === "f") return rounded(value, (mode) => value.toFixed(places, mode));
  const exponential = (text: string): string =>
    text.replace(/e([+-])(\d+)/, (_, sign: string, power: string) => {
      return `${letter === letter.toUpperCase() ? "E" : "e"}${sign}${power.padStart(2, "0")}`;
    });
  if (/e/i.test(letter)) return exponential(rounded(value, (mode) => value.toExponential(places, mode)));
  const digits = precision === undefined ? value.precision() : Math.max(precision, 1);
  const short = new Decimal(rounded(value, (mode) => value.toSignificantDigits(digits, mode).toFixed()));
  return short.e < -4 || short.e >= Math.max(places, 1) ? exponential(short.toExponential()) : short.toFixed();
}

/** In binary, a decimal tie such as 2.675 lies a little to one side, and we do not know which. */
function rounded(value: Decimal, round: (mode: Rounding) => string): string {
  const isTie = round(Decimal.ROUND_HALF_UP) !== round(Decimal.ROUND_HALF_DOWN);
  return isTie && !isBinaryFraction(value) ? giveUp() : round(Decimal.ROUND_HALF_EVEN);
}

type Rounding = typeof Decimal.rounding;
