// OpenTofu's `for_each` on a `provider` block, and the blocks that pick one of its instances.
import type { Address } from "../../addresses/address";
import { reachable } from "../../base/collections";
import type { Attribute, Block } from "../../hcl/ast";
import {
  namesInCall,
  providerConfigurations,
  providerNameOf,
  providerReferences,
} from "../../project/provider-references";
import { primitiveText } from "../../values/convert";
import { FAILED, NULL, object, string, type Value } from "../../values/value";
import { getElement } from "../expr/access";
import { evaluate } from "../expr/expression";
import type { Element, Refusal } from "../expr/records";
import { bind, changed, fail, observe } from "../expr/scope";
import { expandBlock, instanceScope } from "./blocks";
import { evaluateBody } from "./body";
import type { Cell } from "./cell";
import { expandForEach } from "./expansion";
import { childOf } from "./module-call";
import type { ModuleInstance } from "./module-instance";
import type { Scope } from "./records";

export function checkProviders(module: ModuleInstance): void {
  for (const [name, block] of providerConfigurations(module.module)) {
    const loop = block.body.attributes.get("for_each");
    if (!loop) continue;
    const loopCell = module.otherBlock(block, "for_each", (scope) => collectionOf(loop, scope));
    const expansion = expandForEach(loopCell.evaluate());
    if (expansion.outcome !== "expanded") continue;
    const elements = new Map(expansion.elements.map((element) => [primitiveText(element.key) ?? "", element]));
    const users = usersOf(name, [...elements.keys()], loopCell);

    const configure = (scope: Scope): Value => {
      loopCell.read(scope, loop.value);
      observe(scope, loop.value, { kind: "provider", name, loopArgument: loop, users });
      // OpenTofu configures only a provider that something uses.
      for (const [key, element] of elements)
        if (users.get(key)?.length) checkConfiguration(block, element, changed(scope, "varies", elements.size > 1));
      return NULL;
    };
    module.otherBlock(block, "", configure).check();
  }
}

/** For each key of a provider, the resource instances that pick it. */
function usersOf(name: string, keys: readonly string[], loopCell: Cell): Map<string, Address[]> {
  const { instance: module } = loopCell;
  const users = new Map(keys.map((key): [string, Address[]] => [key, []]));
  const byKey = { ...object(keys.map((key) => [key, string(key)])), origin: loopCell.value?.origin };
  const references = [...providerReferences(module.module).values()].flat();
  for (const { declaration, provider, index, argument, passedAs } of references) {
    if (provider !== name || !index) continue;
    const pick = (scope: Scope): Value => {
      loopCell.read(scope, index);
      const block = expandBlock(module, declaration, [scope, index]);
      for (const instance of block.instances) {
        const served = passedAs === undefined ? [instance.address] : servedIn(childOf(block, instance), passedAs);
        // A key that the provider lacks is noticed only when a resource needs it.
        if (served.length === 0) continue;
        const inner = instanceScope(block, instance.element, scope);
        const picked = getElement(byKey, evaluate(index.key, inner), index, inner);
        if (picked.kind === "string") for (const address of served) users.get(picked.value)?.push(address);
      }
      return NULL;
    };
    const { address } = declaration;
    const source = { kind: "argument", address, argument, range: index.range, expr: index, declaration } as const;
    module.cell(`${address} ${argument} ${index.range.start}`, () => source, pick).check();
  }
  return users;
}

/** The resource instances of a module, and of those that it calls, which use the provider that has this name there. */
function servedIn(module: ModuleInstance | undefined, name: string): Address[] {
  if (!module) return [];
  return [...module.module.declarations.values()].flatMap((declaration) => {
    const block = expandBlock(module, declaration);
    if (declaration.mode !== "module")
      return providerNameOf(declaration) === name ? block.instances.map(({ address }) => address) : [];
    return namesInCall(declaration, name, module.module).flatMap((inner) =>
      block.instances.flatMap((instance) => servedIn(childOf(block, instance), inner)),
    );
  });
}

/** What lies behind these cells that OpenTofu does not have while it loads the configuration. */
export function notStaticSources(cells: Iterable<Cell>): Cell[] {
  const isLate = ({ source }: Cell): boolean => source.kind === "resource" || source.kind === "output";
  return [...reachable(cells, (cell) => (isLate(cell) ? [] : cell.reads))].filter(isLate);
}

function collectionOf(loopArgument: Attribute, scope: Scope): Value {
  const collection = evaluate(loopArgument.value, changed(scope, "inLoopArgument", true));
  if (scope.log.fails) return FAILED;
  const refuse = (refusal: Refusal): Value =>
    fail(scope, loopArgument.value, { kind: "loop-argument", loopArgument, refusal, collection });
  if (notStaticSources(scope.cell.reads).length > 0) return refuse("not-static");
  const expansion = expandForEach(collection);
  if (expansion.outcome === "fails") refuse(expansion.refusal);
  return collection;
}

function checkConfiguration({ body }: Block, { key, value }: Element, scope: Scope): void {
  const attributes = new Map([...body.attributes].filter(([name]) => name !== "for_each"));
  const each = object(Object.entries({ key, value }));
  evaluateBody({ ...body, attributes }, undefined, bind(scope, { name: "each", value: each }));
}
