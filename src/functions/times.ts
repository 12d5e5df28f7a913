import { prose } from "../base/prose";
import { NUMBER } from "../values/type";
import { Decimal, number } from "../values/value";
import { textOf } from "./arguments";
import { giveUp, reject } from "./rejection";
import { TEXT, onText, type Family } from "./signature";

interface Timestamp {
  /** Its UTC fields are those of the clock in its own zone. */
  readonly clock: Date;
  /** Of a second. */
  readonly fraction: Decimal;
  /** Always with digits, such as `+00:00`. */
  readonly offset: string;
}

const RFC_3339 = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d{1,9})?(Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;

/** JavaScript would roll February 30 over into March. */
export function isRealTime(local: string): boolean {
  const time = Date.parse(`${local}Z`);
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(local);
}

function parseTimestamp(text: string, argument: number): Timestamp {
  const [, local, fraction = "0", zone = "Z"] = RFC_3339.exec(text) ?? [];
  // Go lets a few near misses through, such as an hour of one digit.
  if (local === undefined && /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d.*(Z|[+-]\d\d:\d\d)$/.test(text)) giveUp();
  if (local === undefined || !isRealTime(local)) reject(prose`this is not an RFC 3339 timestamp`, argument);
  return {
    clock: new Date(`${local}Z`),
    fraction: new Decimal(fraction),
    offset: zone === "Z" || zone === "-00:00" ? "+00:00" : zone,
  };
}

const zoneOf = ({ offset }: Timestamp, utc: string): string => (offset === "+00:00" ? utc : offset);

function secondsOf({ clock, fraction, offset }: Timestamp): Decimal {
  return fraction.plus(Date.parse(clock.toISOString().replace("Z", offset)) / 1000);
}

const SECONDS_IN: Readonly<Record<string, number>> = {
  ns: 1e-9,
  us: 1e-6,
  µs: 1e-6,
  μs: 1e-6,
  ms: 1e-3,
  s: 1,
  m: 60,
  h: 3600,
};
const DURATION_PART = /(\d+(?:\.\d*)?|\.\d+)([nu\u00B5\u03BCm]?s|m|h)/g;
const LONGEST_DURATION = 2 ** 63 / 1e9;

function parseDuration(text: string): Decimal {
  const body = text.replace(/^[+-]/, "");
  const parts = [...body.matchAll(DURATION_PART)];
  const seconds = Decimal.sum(
    0,
    ...parts.map(([, count = 0, unit = "s"]) => Decimal.mul(count, SECONDS_IN[unit] ?? 1)),
  );
  const isValid = body === "0" || (body !== "" && parts.map(([part]) => part).join("") === body);
  if (!isValid || seconds.gt(LONGEST_DURATION)) reject(prose`this is not a duration such as ${"1h30m"}`, 1);
  return text.startsWith("-") ? seconds.neg() : seconds;
}

function timeadd(text: string, duration: string): string {
  const time = parseTimestamp(text, 0);
  const seconds = time.fraction.plus(parseDuration(duration)).floor().toNumber();
  const clock = new Date(time.clock.getTime() + seconds * 1000).toISOString();
  return /^\d/.test(clock) ? clock.slice(0, 19) + zoneOf(time, "Z") : giveUp();
}

function dateFields(time: Timestamp): Record<string, string> {
  const { clock, offset } = time;
  const named = (options: Intl.DateTimeFormatOptions): string =>
    clock.toLocaleString("en-US", { ...options, timeZone: "UTC" });
  const [year, month, weekday] = [
    clock.toISOString().slice(0, 4),
    named({ month: "long" }),
    named({ weekday: "long" }),
  ];
  const hour = clock.getUTCHours();
  const counts = {
    M: clock.getUTCMonth() + 1,
    D: clock.getUTCDate(),
    h: hour,
    H: hour % 12 || 12,
    m: clock.getUTCMinutes(),
    s: clock.getUTCSeconds(),
  };
  const fields: Record<string, string> = {
    ...{ YY: year.slice(2), YYYY: year, MMM: month.slice(0, 3), MMMM: month, EEE: weekday.slice(0, 3), EEEE: weekday },
    ...{ AA: hour < 12 ? "AM" : "PM", aa: hour < 12 ? "am" : "pm" },
    ...{
      Z: zoneOf(time, "Z"),
      ZZZ: zoneOf(time, "UTC").replace(":", ""),
      ZZZZ: offset.replace(":", ""),
      ZZZZZ: offset,
    },
  };
  for (const [letter, count] of Object.entries(counts)) {
    fields[letter] = String(count);
    fields[letter + letter] = String(count).padStart(2, "0");
  }
  return fields;
}

function formatdate(pattern: string, text: string): string {
  const fields = dateFields(parseTimestamp(text, 1));
  return pattern.replace(/''|'((?:[^']|'')+)'|'|([a-zA-Z])\2*/g, (token, quoted?: string) => {
    if (token === "''") return "'";
    return (
      quoted?.replaceAll("''", "'") ??
      fields[token] ??
      reject(prose`the format has an unknown verb or an open quote`, 0)
    );
  });
}

export const times: Family = {
  formatdate: onText(2, formatdate),
  timeadd: { ...onText(2, timeadd), mayBeNull: true },
  timecmp: {
    parameters: [TEXT, TEXT],
    returns: NUMBER,
    run: (_, a, b) =>
      number(secondsOf(parseTimestamp(textOf(a), 0)).comparedTo(secondsOf(parseTimestamp(textOf(b), 1)))),
  },
};
