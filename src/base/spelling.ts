import { distance } from "fastest-levenshtein";
import { only } from "./collections";

const letters = (name: string): string => Array.from(name.toLowerCase().replaceAll("-", "_")).sort().join("");

/** The one name that the written one is a slip of the hand for. */
export function meantName(written: string, names: Iterable<string>): string | undefined {
  const tolerance = written.length >= 8 ? 2 : written.length >= 4 ? 1 : 0;
  const isSlip = (name: string): boolean => {
    // Names that differ in their digits, such as zone-1 and zone-2, are different things.
    if (name === written || name.replace(/\D/g, "") !== written.replace(/\D/g, "")) return false;
    const edits = distance(written.toLowerCase(), name.toLowerCase());
    return edits <= tolerance || (edits === 2 && written.length > 2 && letters(name) === letters(written));
  };
  return only([...names].filter(isSlip));
}

/** A near name may also be a new one, as `subnet_ids` is beside `subnet_id`, or `max_size` beside `min_size`. */
export function isSurelySlip(written: string, meant: string | undefined): boolean {
  if (meant === undefined || `${meant}s` === written || `${written}s` === meant) return false;
  return distance(written, meant) === 1 || letters(written) === letters(meant);
}
