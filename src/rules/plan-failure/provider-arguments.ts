import { memoizedWeakly } from "../../base/memoized";
import { prose, type Prose } from "../../base/prose";
import type { Range } from "../../base/range";
import { isSurelySlip, meantName } from "../../base/spelling";
import { nestedSchema, schemaOf, type ExpandedBlock } from "../../eval";
import type { Body } from "../../hcl/ast";
import { dynamicOf, generatedType, type Dynamic } from "../../hcl/queries";
import { isMetaArgument, META_BLOCKS, type Declaration } from "../../project/module";
import type { BlockSchema } from "../../providers";
import { renamedTo, withoutUnknownArgument } from "../../repair/declarations";
import type { RuleContext } from "../support/context";
import { unless } from "../support/errors";
import { lockOf } from "../support/lock";
import { strayForEachOf } from "../support/nested-blocks";
import type { Diagnostic } from "../support/rule";
import { makesBlocks, REJECTED } from "./proof";

/** A name in a resource's body that the schema lacks, or has in the other form. */
interface Stray {
  readonly name: string;
  readonly form: "argument" | "block";
  readonly at: Range;
  readonly path: string;
  readonly body: Body;
  readonly schema: BlockSchema;
  readonly dynamics: readonly Dynamic[];
}

/** A later release may have a name that our table lacks. So it counts if the lock file rules that out, or it is a slip. */
export function* unknownArguments(block: ExpandedBlock, context: RuleContext): Iterable<Diagnostic> {
  const { declaration, module } = block;
  const found = schemaOf(module, declaration);
  if (!found?.isCurrent || declaration.block.body.json) return;
  for (const stray of straysUnder(found.schema)(declaration)) {
    const { name, form, at, path, schema, dynamics } = stray;
    const cell = context.cellOf(block);
    const isCovered = ["same", "older"].includes(lockOf(declaration, module));
    const isOtherForm = schema.attributes.has(name) || schema.blocks.has(name);
    const meant = isOtherForm ? undefined : meantName(name, unsetNames(stray));
    if (!cell || !(isCovered || isOtherForm || meant)) continue;
    const attribute = stray.body.attributes.get(name);
    const release: Prose = found.version
      ? prose`in version ${[found.version]} of the provider`
      : prose`in the provider's schema`;
    const diagnostic: Diagnostic = {
      severity: "error",
      at,
      cell,
      argument: path,
      subject: "argument",
      headline: prose`${declaration.type} has no ${[form]} ${path}`,
      detail: isOtherForm
        ? prose`It is ${[form === "block" ? "an argument" : "a block"]} ${release}. ${REJECTED}`
        : prose`There is none ${release}. ${REJECTED}`,
      hint: isOtherForm
        ? prose`Write ${form === "block" ? `${name} = { ... }` : `${name} { ... }`}.`
        : meant
          ? prose`Did you mean ${meant}?`
          : undefined,
      fixes: () => [
        meant ? renamedTo(meant, { ...at, end: at.start + name.length }) : undefined,
        attribute && !meant && !isOtherForm ? withoutUnknownArgument(attribute, context) : undefined,
      ],
    };
    if (!isCovered && !isSurelySlip(name, meant)) yield unless(prose`the version that you run has it`, diagnostic);
    else if (makesBlocks(dynamics, module, context)) yield diagnostic;
    else yield unless(prose`the ${"dynamic"} block around it stays empty`, diagnostic);
  }
}

const straysUnder = memoizedWeakly((schema: BlockSchema) =>
  memoizedWeakly((declaration: Declaration): Stray[] => {
    const isMeta = ({ name, path, form }: Stray): boolean =>
      path === name && (form === "block" ? META_BLOCKS.has(name) || name === "_" : isMetaArgument(declaration, name));
    return straysIn(declaration.block.body, schema, "", []).filter((each) => !isMeta(each));
  }),
);

/** `invalid-dynamic` reports those that have to do with loops. */
function straysIn(body: Body, schema: BlockSchema, prefix: string, dynamics: readonly Dynamic[]): Stray[] {
  const strays: Stray[] = [];
  const add = (name: string, form: Stray["form"], at: Range): number =>
    strays.push({ name, form, at, path: prefix + name, body, schema, dynamics });
  for (const { name, nameRange, value } of body.attributes.values()) {
    const isLoop = name === "count" || name === "for_each" || (value.kind === "for" && schema.blocks.has(name));
    if (!schema.attributes.has(name) && !isLoop) add(name, "argument", nameRange);
  }
  for (const block of body.blocks) {
    const type = generatedType(block);
    const nested = nestedSchema(schema, type);
    const dynamic = block.type === "dynamic" ? dynamicOf(block) : undefined;
    const inner = dynamic ? dynamic.content?.body : block.body;
    if (!nested && !dynamic && !block.body.attributes.has("for_each")) add(type, "block", block.labelsRange);
    if (nested && inner && !strayForEachOf(block, nested))
      strays.push(...straysIn(inner, nested, `${prefix}${type}.`, dynamic ? [...dynamics, dynamic] : dynamics));
  }
  return strays;
}

function unsetNames({ form, schema, body }: Stray): string[] {
  return [...schema.type.attributes.keys()].filter((name) => {
    if (form === "block") return nestedSchema(schema, name) !== undefined;
    const attribute = schema.attributes.get(name);
    return attribute !== undefined && (attribute.optional || attribute.required) && !body.attributes.has(name);
  });
}
