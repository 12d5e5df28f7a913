import type { Range } from "../base/range";
import type { Evaluation } from "../eval";
import type { Expression } from "../hcl/ast";
import type { Edit } from "../report/fix";
import { replace, wrap } from "./edits";

type Hole = string | Expression;

/** ``put(list)`flatten(${list})` `` gives the edits that write that code in the place of `list`. */
export type Put = (
  target: Range | { readonly range: Range },
) => (code: TemplateStringsArray, ...holes: readonly Hole[]) => Edit[];

/**
 * Writes the code of every edit in the catalogue. It adds the parentheses that a hole needs, spaces them as
 * `terraform fmt` does, and leaves the target's own text untouched where the code only wraps it.
 */
export function printer(evaluation: Evaluation): Put {
  return (target) =>
    (code, ...holes) => {
      let opening: string | undefined;
      let text = code[0] ?? "";
      for (const [position, hole] of holes.entries()) {
        const rest = code[position + 1] ?? "";
        const own = typeof hole === "string" ? hole : evaluation.text(hole);
        const [open, close] = typeof hole !== "string" && wouldSplit(hole, text, rest) ? ["(", ")"] : ["", ""];
        text = ((open + own).startsWith("(") ? text.replace(/\b(in|if) $/, "$1") : text) + open;
        if (hole === target && opening === undefined) [opening, text] = [text, close + rest];
        else text += own + close + rest;
      }
      return opening === undefined ? [replace(target, text)] : wrap(target, opening, text).filter((edit) => edit.text);
    };
}

function wouldSplit({ kind }: Expression, before: string, after: string): boolean {
  if (kind !== "conditional" && kind !== "binary" && kind !== "unary") return false;
  if (/^(\.|\[| [=!]=)/.test(after) || before.endsWith("!")) return true;
  return kind === "conditional" && (after.startsWith(" ?") || /\? .* : $/.test(before));
}
