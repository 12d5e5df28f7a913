import type { Body, ParseFailure } from "../../hcl/ast";
import { syntaxError } from "../../hcl/parser/authority";
import { isHcl2jsonStarted, startHcl2json } from "../../hcl/parser/hcl2json";
import type { Loader } from "../../project/loader";
import type { TargetDiagnostic } from "../check/diagnostics";
import { sameAtStart } from "./format";

/** Once there is a fix to verify, HashiCorp's parser can load while the other targets are evaluated. */
export function prepareToVerify(diagnostics: readonly TargetDiagnostic[]): void {
  if (!isHcl2jsonStarted() && diagnostics.some(hasProposal)) startHcl2json();
}

function hasProposal({ fixes }: TargetDiagnostic): boolean {
  try {
    return fixes?.().some(Boolean) ?? false;
  } catch {
    // `remedyFor` meets the same fault, and reports it.
    return false;
  }
}

/** Whether HashiCorp's parser takes the new texts of these files. It has them all before this returns. */
export async function areWellFormed(files: ReadonlyMap<string, string>, loader: Loader): Promise<boolean> {
  const errors = [...files].map(([path, text]) =>
    syntaxError(path, editedBlocks(loader.tree.read(path) ?? "", text, loader.parse(path))),
  );
  return (await Promise.all(errors)).every((error) => error === undefined);
}

/** The top-level blocks in which the two texts differ, as the edited one has them. The rest is known to parse. */
export function editedBlocks(original: string, edited: string, parsed: Body | ParseFailure | undefined): string {
  const ranges = parsed?.kind === "body" && parsed.attributes.size === 0 ? parsed.blocks.map(({ range }) => range) : [];
  const first = sameAtStart(original, edited);
  const growth = edited.length - original.length;
  const start = ranges.findLast((range) => range.start <= first)?.start ?? 0;
  let last = original.length;
  while (
    Math.min(last, last + growth) > first &&
    original.charCodeAt(last - 1) === edited.charCodeAt(last + growth - 1)
  )
    last -= 1;
  return edited.slice(start, (ranges.find(({ end }) => end > last)?.end ?? original.length) + growth);
}
