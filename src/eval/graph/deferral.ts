import type { Address } from "../../addresses/address";
import type { Expression } from "../../hcl/ast";
import { argumentOf } from "../../hcl/queries";
import { descendants } from "../../hcl/walk";
import type { Declaration } from "../../project/module";
import { causesOf } from "../../values/pending";
import type { Cause, Value } from "../../values/value";
import { expandBlock } from "./blocks";
import { childOf } from "./module-call";
import type { ModuleInstance } from "./module-instance";
import type { EvaluatedBody, ExpandedBlock, Instance, Scope } from "./records";
import { declarationAt } from "./references";

export type Deferral = Pick<Cause, "range" | "waitsFor" | "via" | "presumed">;

/** Why Terraform puts off reading a data source until apply, if it does. A certain reason goes before a likely one. */
export function deferralOf(block: ExpandedBlock, instance: Instance, scope: Scope): Deferral | undefined {
  const causes = instance.body ? causesOf(valuesIn(instance.body)) : [];
  const certain = causes.filter(({ presumed }) => !presumed);
  return byArguments(block, certain) ?? byDependencies(block, scope) ?? byArguments(block, causes);
}

function byArguments({ declaration }: ExpandedBlock, causes: readonly Cause[]): Deferral | undefined {
  const [first] = causes;
  if (!first) return undefined;
  const isAlways = causes.some((cause) => cause.waitsFor.length === 0);
  const waitsFor = isAlways ? [] : causes.flatMap((cause) => cause.waitsFor);
  return { range: declaration.block.labelsRange, waitsFor, via: first.name, presumed: first.presumed };
}

function byDependencies(block: ExpandedBlock, scope: Scope): Deferral | undefined {
  const { module, declaration } = block;
  // Naming a resource that is yet to be created is enough, even for an attribute that is known.
  const named = [scope.cell, ...(block.loopCell ? [block.loopCell] : [])]
    .flatMap((cell) => [...cell.reads])
    .filter(({ source }) => source.kind === "resource")
    .flatMap(({ source }) => (source.declaration ? pendingInstances(module, source.declaration) : []));
  if (named[0]) return { range: declaration.block.labelsRange, waitsFor: named, via: named[0].text };

  for (const dependent of [block, ...module.callers.map((caller) => caller.block)]) {
    const dependsOn = argumentOf(dependent.declaration.block, "depends_on");
    const waitsFor = dependsOn
      ? targetsOf(dependsOn, dependent.module).flatMap((target) => pendingInstances(dependent.module, target))
      : [];
    if (dependsOn && waitsFor.length > 0) return { range: dependsOn.range, waitsFor, via: "depends_on" };
  }
  return undefined;
}

function valuesIn(body: EvaluatedBody): Value[] {
  return [
    ...body.arguments.values(),
    ...body.dynamics.map(({ collection }) => collection).filter(({ kind }) => kind === "unknown"),
    ...body.blocks.flatMap((block) => valuesIn(block.body)),
  ];
}

function targetsOf(dependsOn: Expression, { module }: ModuleInstance): Declaration[] {
  const nodes = descendants(dependsOn);
  // Naming one output of a module waits for less than the whole module.
  const stepped = new Set(nodes.flatMap((node) => (node.kind === "attribute" ? [node.object] : [])));
  return nodes.flatMap((node) => {
    const target = declarationAt(node, module);
    return target && !(target.mode === "module" && stepped.has(node)) ? [target] : [];
  });
}

/** The managed instances that a first apply certainly creates for a resource, or anywhere in a module call. */
function pendingInstances(module: ModuleInstance, declaration: Declaration): Address[] {
  if (declaration.mode !== "managed" && declaration.mode !== "module") return [];
  const block = expandBlock(module, declaration);
  if (declaration.mode === "managed") return block.instances.map(({ address }) => address);
  return block.instances.flatMap((instance) => {
    const child = childOf(block, instance);
    return child ? [...child.module.declarations.values()].flatMap((inner) => pendingInstances(child, inner)) : [];
  });
}
