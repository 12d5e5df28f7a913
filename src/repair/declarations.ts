// Edits to what a block declares, where no expression is at fault.
import { prose } from "../base/prose";
import type { Range } from "../base/range";
import type { Evaluation } from "../eval";
import type { Attribute, Block } from "../hcl/ast";
import { after, replace, withoutArgument } from "./edits";
import type { Proposal } from "./proposal";

export function renamedTo(name: string, written: Range): Proposal {
  return { id: "near-name", kind: "guess", title: prose`Use ${name}`, edits: [replace(written, name)] };
}

export function withoutUnknownArgument(attribute: Attribute, evaluation: Evaluation): Proposal {
  return {
    id: "drop-argument",
    kind: "guess",
    title: prose`Remove ${attribute.name}`,
    edits: [withoutArgument(attribute, evaluation)],
    effect: prose`Whatever it was meant to set stays unset.`,
  };
}

export function markedSensitive({ body }: Block): Proposal | undefined {
  const [written, value] = [body.attributes.get("sensitive"), body.attributes.get("value")];
  const edit = written ? replace(written.value, "true") : value && after(value, "\nsensitive = true");
  return (
    edit && {
      id: "mark-sensitive",
      kind: "guess",
      title: prose`Mark the output as sensitive`,
      edits: [edit],
      effect: prose`The secret is then exported: plans hide it, and whoever reads the state can see it.`,
    }
  );
}
