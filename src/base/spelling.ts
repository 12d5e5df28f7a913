import { distance } from "fastest-levenshtein";
import { only } from "./collections";

/** The one name that the written one is a slip of the hand for. */
export function meantName(written: string, names: Iterable<string>): string | undefined {
  const tolerance = written.length >= 8 ? 2 : written.length >= 4 ? 1 : 0;
  const letters = (name: string): string => Array.from(name.toLowerCase().replaceAll("-", "_")).sort().join("");
  const isSlip = (name: string): boolean => {
    // Names that differ in their digits, such as zone-1 and zone-2, are different things.
    if (name === written || name.replace(/\D/g, "") !== written.replace(/\D/g, "")) return false;
    const edits = distance(written.toLowerCase(), name.toLowerCase());
    return edits <= tolerance || (edits === 2 && written.length > 2 && letters(name) === letters(written));
  };
  return only([...names].filter(isSlip));
}
