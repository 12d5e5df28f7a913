import type { Range } from "../../base/range";
import { memoizedWeakly } from "../../base/memoized";
import { listOf, prose, type Prose } from "../../base/prose";
import { meantName } from "../../base/spelling";
import { calledModule, type Cell, type ExpandedBlock } from "../../eval";
import { generatedType } from "../../hcl/queries";
import { isMetaArgument, type Module } from "../../project/module";
import { isDownloaded } from "../../project/packages";
import { renamedTo, withoutUnknownArgument } from "../../repair/declarations";
import type { RuleContext } from "../support/context";
import { unless } from "../support/errors";
import type { Diagnostic } from "../support/rule";
import { staticCheck } from "../support/static-check";
import type { Message } from "../support/wording";
import { REJECTED } from "./proof";
import { unseenDeclarer } from "./unseen-files";

/** Nobody can edit a package. */
export const USE_OTHER_VERSION = prose`use another version of the module`;

const requiredIn = memoizedWeakly(({ variables }: Module) =>
  [...variables].filter(([, { body }]) => !body.attributes.has("default")),
);

/** A call's arguments against the module's variables. Terraform compares them even where the call has no instance. */
export const faultyArguments = staticCheck(calledModule, checkArguments);

function* checkArguments(
  call: ExpandedBlock,
  context: RuleContext,
  cell: Cell,
  module: Module | undefined,
): Iterable<Diagnostic> {
  const { declaration } = call;
  const { address, block } = declaration;
  const { attributes, blocks } = block.body;
  // In `_ { count = 1 }` a call gives a variable that has the name of a meta-argument.
  if (!module || module.failures.length > 0 || blocks.some(({ type }) => type === "_")) return;
  const error = (at: Range, argument: string, message: Message): Diagnostic => ({
    severity: "error",
    at,
    cell,
    argument,
    subject: "argument",
    ...message,
    detail: prose`${message.detail} ${REJECTED}`,
  });

  const otherwise = (edit: Prose): Prose => (isDownloaded(module.directory) ? USE_OTHER_VERSION : edit);

  const accounted = new Set(blocks.map(generatedType));
  for (const attribute of attributes.values()) {
    const { name, nameRange } = attribute;
    if (module.variables.has(name) || isMetaArgument(declaration, name)) continue;
    const unset = [...module.variables.keys()].filter((each) => !attributes.has(each));
    const meant = meantName(name, unset);
    if (meant) accounted.add(meant);
    const unseen = unseenDeclarer(name, module, context.run.project);
    const diagnostic = error(nameRange, name, {
      headline: prose`${address} has no variable ${name}`,
      detail:
        unset.length > 0
          ? prose`Those that this call leaves unset are ${listOf(unset)}.`
          : prose`The call sets all that it has.`,
      hint: meant
        ? prose`Did you mean ${meant}?`
        : prose`Remove the argument, or ${otherwise(prose`declare the variable in the module`)}.`,
      fixes: () => [meant ? renamedTo(meant, nameRange) : withoutUnknownArgument(attribute, context)],
    });
    if (!unseen) yield diagnostic;
    else if (meant) yield unless(prose`another file of the module declares it: ${unseen}`, diagnostic);
  }

  // `invalid-dynamic` reports a `dynamic` block, and OpenTofu takes `lifecycle`.
  for (const { type, labelsRange } of blocks.filter(({ type }) => type !== "dynamic" && type !== "lifecycle"))
    yield error(labelsRange, type, {
      headline: prose`${address} takes no block ${type}`,
      detail: prose`A module call has only arguments.`,
      hint: module.variables.has(type) ? prose`Assign it: ${`${type} = { ... }`}.` : undefined,
    });

  const missing = requiredIn(module).filter(([name]) => !attributes.has(name) && !accounted.has(name));
  if (missing.length === 0) return;
  const names = missing.map(([name]) => name);
  const [them, has]: [Prose, Prose] = names.length > 1 ? [["them"], ["They have"]] : [["it"], ["It has"]];
  yield error(block.labelsRange, "", {
    headline: prose`${address} does not set ${listOf(names)}`,
    detail: prose`${has} no default in the module.`,
    hint: prose`Set ${them} in the call, or ${otherwise(prose`give ${them} a default`)}.`,
    occurrences: names,
    related: missing.map(([name, { labelsRange }]) => ({ at: labelsRange, message: prose`${name} is declared here` })),
  });
}
