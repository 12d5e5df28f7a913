import type { Evaluation } from "../../eval";
import type { Expression, GetAttribute } from "../../hcl/ast";
import { literalString } from "../../hcl/queries";
import { isIdentifier } from "../../hcl/quote";
import type { Declaration, Module } from "../../project/module";
import { attributesOf, fieldUses } from "../../project/queries";
import type { Edit } from "../../report/fix";
import { before, replace, step, wrap } from "../edits";

/** An entry's value, and the expressions to carry beside it. */
interface Carrier {
  readonly value: Expression;
  readonly fields: readonly string[];
}

/** Where some blocks read `each.key` and `each.value`, for a fix that changes what those hold. */
export class ElementUses {
  private constructor(
    readonly keys: readonly GetAttribute[],
    readonly values: readonly GetAttribute[],
    private readonly module: Module,
  ) {}

  /** Undefined when a block reads `each` in a way that we cannot rewrite. */
  static of(blocks: readonly Declaration[], module: Module): ElementUses | undefined {
    const perBlock = blocks.map(({ block }) => fieldUses("each", block.body, module));
    if (!perBlock.every((uses) => uses !== undefined)) return undefined;
    const named = (name: string): GetAttribute[] => perBlock.flat().filter((use) => use.name === name);
    return new ElementUses(named("key"), named("value"), module);
  }

  /** The argument that one of these uses fills by itself says best what it is. */
  nameFor(uses: readonly Expression[], fallback: string): string {
    const attributes = attributesOf(this.module);
    const item = attributes
      .flatMap(({ value }) => (value.kind === "object" ? value.items : []))
      .find(({ value }) => uses.includes(value));
    const name = attributes.find(({ value }) => uses.includes(value))?.name ?? literalString(item?.key);
    return name !== undefined && isIdentifier(name) ? name : fallback;
  }

  /** Moves what each entry's key held into its value, and reads it from there. */
  carryKey(carriers: readonly Carrier[], evaluation: Evaluation): Edit[] {
    if (this.keys.length === 0) return [];
    const name = this.nameFor(this.keys, "key");
    const reads = this.keys.map((use) => replace(use, `each.value${step(name)}`));
    return [...this.carry(carriers, [name], evaluation), ...reads];
  }

  /** Adds fields to each entry's value, making it an object if it is not one, and keeps `each.value` meaning the same. */
  carry(carriers: readonly Carrier[], wanted: readonly string[], evaluation: Evaluation): Edit[] {
    const written = carriers.flatMap(({ value }) => (value.kind === "object" && value.items[0] ? [value] : []));
    const taken = written.flatMap(({ items }) => items.map(({ key }) => literalString(key)));
    const assignments = (fields: readonly string[]): string[] =>
      fields.map((field, i) => `${wanted[i] ?? ""} = ${field}`);
    const isReadByField = this.values.every((use) =>
      /^\.\w/.test(evaluation.text({ ...use.range, start: use.range.end, end: use.range.end + 2 })),
    );

    if (written.length === carriers.length && isReadByField && !wanted.some((name) => taken.includes(name))) {
      return written.flatMap((object, i) => {
        const separator = evaluation.text(object).includes("\n") ? "\n" : ", ";
        const text = assignments(carriers[i]?.fields ?? []).join(separator) + separator;
        return object.items[0] ? [before(object.items[0].key, text)] : [];
      });
    }
    const [first] = carriers;
    const preferred = first?.value.kind === "variable" ? first.value.name : this.nameFor(this.values, "value");
    const valueName = [preferred, "value"].find((name) => !wanted.includes(name)) ?? "item";
    return [
      ...carriers.flatMap(({ value, fields }) =>
        wrap(value, `{ ${assignments(fields).join(", ")}, ${valueName} = `, " }"),
      ),
      ...this.values.map((use) => replace(use, `each.value${step(valueName)}`)),
    ];
  }
}
