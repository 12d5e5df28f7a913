import { isKeyedByPosition } from "../change";
import type { Pair } from "./matching";
import type { InstanceSignature } from "./signature";

/** Arguments that many different things share. */
const SETTING =
  /(^|[._])(type|class|size|sku|sku_name|tier|version|zone|region|location|ami|image|engine|role|protocol|tag|shape|plan)$/;

/** False when these arguments hold only numbers, switches and settings, which say what it is like and not which it is. */
export function isDistinctive({ leaves }: InstanceSignature, paths: readonly string[]): boolean {
  return paths.some((path) => {
    const value = leaves.get(path)?.value;
    if (!value || SETTING.test(path) || ["null", "number", "bool"].includes(value.kind)) return false;
    // Of the texts that are all digits and dots, only an IP address names something.
    return value.kind !== "string" || !/^[\d.]*$/.test(value.value) || value.value.split(".").length === 4;
  });
}

export function isNamed({ block, instance }: InstanceSignature): boolean {
  return typeof instance.key === "string" && !isKeyedByPosition(block);
}

/** True when one key is made of the other key and its element, as `web` and `eu-web` are, but `alice` and `bob` not. */
export function haveRelatedKeys([old, partner]: Pair): boolean {
  const explains = (a: InstanceSignature, b: InstanceSignature): boolean =>
    isAmong(wordsOf(b.instance.key), wordsOf(`${a.instance.key ?? ""} ${a.element ?? ""}`));
  return explains(old, partner) || explains(partner, old);
}

export function wordsOf(text: string | number | undefined): string[] {
  return `${text ?? ""}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function isAmong(words: readonly string[], others: readonly string[]): boolean {
  return words.length > 0 && words.every((word) => others.includes(word));
}
