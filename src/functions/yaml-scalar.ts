import { prose } from "../base/prose";
import { NULL, bool, number, string, type Value } from "../values/value";
import { exactNumber } from "./json";
import { giveUp, reject } from "./rejection";
import { isRealTime } from "./times";

const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const NOTHING = /^(|~|null|Null|NULL)$/;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

/** What an unquoted scalar means to Terraform, which follows neither YAML 1.1 nor 1.2 all the way. */
export function plainScalar(text: string): Value {
  if (NOTHING.test(text)) return NULL;
  if (TRUE.test(text) || FALSE.test(text)) return bool(TRUE.test(text));
  if (/^[-+]?\.(inf|Inf|INF)$/.test(text)) return number(text.startsWith("-") ? -Infinity : Infinity);
  if (/^\.(nan|NaN|NAN)$/.test(text)) reject(prose`Terraform has no number for ${".nan"}`, 0);
  if (DECIMAL.test(text)) return exactNumber(text);
  if (/^0(x[\da-fA-F]{1,15}|o[0-7]{1,20})$/.test(text)) return number(text);
  // Numbers that may not fit in 64 bits, and binary exponents.
  if (/^(0x[\da-fA-F]+|0o[0-7]+|\.\d+[pP][-+]?\d+)$/.test(text)) giveUp();
  return string(timestamp(text) ?? text);
}

/** A date becomes an RFC 3339 string. */
function timestamp(text: string): string | undefined {
  const [, year, month = "", day = "", separator, hour = "", minute = "", second = "", zone] =
    TIMESTAMP.exec(text) ?? [];
  if (year === undefined || /t/i.test(separator ?? "") !== (zone !== undefined)) return undefined;
  const two = (digits: string): string => digits.padStart(2, "0");
  const local = `${year}-${two(month)}-${two(day)}T${two(hour)}:${two(minute)}:${two(second)}`;
  return isRealTime(local) ? local + (zone === undefined || zone.endsWith("00:00") ? "Z" : zone) : undefined;
}
