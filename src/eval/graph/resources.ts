import { memoized, memoizedWeakly } from "../../base/memoized";
import type { Body } from "../../hcl/ast";
import { generatedType } from "../../hcl/queries";
import { META_BLOCKS, isMetaArgument, type Declaration, type Module } from "../../project/module";
import type { Project } from "../../project/project";
import { providerSource } from "../../project/providers";
import { bundledMajors, schemasOf, type BlockSchema, type ResourceSchema } from "../../providers";
import { OPAQUE } from "../../values/type";
import { NULL, markIf, opaque, unmarkDeep, type Value } from "../../values/value";
import { attempt, changed } from "../expr/scope";
import { blockValue, checkUnexpanded, expandBlock, instanceScope } from "./blocks";
import { evaluateBody } from "./body";
import { deferralOf } from "./deferral";
import { instanceValue } from "./instance-value";
import type { ModuleInstance } from "./module-instance";
import type { Scope } from "./records";

export function schemaOf({ module, run }: ModuleInstance, declaration: Declaration): ResourceSchema | undefined {
  const { mode, type } = declaration;
  if (mode !== "managed" && mode !== "data") return undefined;
  const { found, finderFor } = schemasIn(run.project)(run.root.module);
  if (!found.has(declaration)) found.set(declaration, finderFor(providerSource(module, declaration))(mode, type));
  return found.get(declaration);
}

/** The root's constraints choose the versions, so all its runs share them. */
const schemasIn = memoizedWeakly((project: Project) =>
  memoized((root: Module) => ({
    found: new Map<Declaration, ResourceSchema | undefined>(),
    finderFor: memoized((source: string) =>
      schemasOf(source, (major) => project.allowsProvider(root, source, major), project.providerTables),
    ),
  })),
);

/** The resource in each major version that the constraints allow, and that we have a table of. */
export function allowedSchemas({ module, run }: ModuleInstance, declaration: Declaration): ResourceSchema[] {
  const { mode, type } = declaration;
  if (mode !== "managed" && mode !== "data") return [];
  const source = providerSource(module, declaration);
  return bundledMajors(source)
    .filter((major) => run.project.allowsProvider(run.root.module, source, major))
    .flatMap((major) => schemasOf(source, (each) => each === major)(mode, type) ?? []);
}

/** The schema, if its types and attribute lists hold for this code. */
export function currentSchema(module: ModuleInstance, declaration: Declaration): BlockSchema | undefined {
  const found = schemaOf(module, declaration);
  return found?.isCurrent ? found.schema : undefined;
}

export function evaluateResource(declaration: Declaration, scope: Scope): () => Value {
  const { instance: module } = scope.cell;
  const block = expandBlock(module, declaration, declaration.loop && [scope, declaration.loop.value]);
  const found = schemaOf(module, declaration);
  const schema = found?.isCurrent ? found.schema : undefined;
  const body = providerBody(declaration);

  for (const instance of block.instances) {
    instance.body = evaluateBody(body, schema, instanceScope(block, instance.element, scope));
  }
  checkUnexpanded(block, scope, (inner) => evaluateBody(body, schema, inner));

  const deferrals = declaration.mode === "data" ? block.instances.map((each) => deferralOf(block, each, scope)) : [];
  const attributeCount = block.instances.length * (found?.schema.attributes.size ?? 0);
  module.run.budget.spend("member", attributeCount, declaration.block.labelsRange);
  return () => {
    const values = block.instances.map((instance, position) =>
      instanceValue(declaration, instance, found, deferrals[position]),
    );
    const marked =
      module.run.marks === "ephemeral"
        ? values.map((value) => markIf(unmarkDeep(value), declaration.mode === "ephemeral"))
        : values;
    return blockValue(block, marked, schema?.type ?? OPAQUE);
  };
}

/** Checks the names in provisioners and conditions. They run later than the resource, so they may refer to it. */
export function checkMetaBlocks(module: ModuleInstance, declaration: Declaration): void {
  const { address, block: syntax } = declaration;
  const blocks = syntax.body.blocks.flatMap((block) =>
    block.type === "lifecycle"
      ? block.body.blocks.filter(({ type }) => type.endsWith("condition"))
      : META_BLOCKS.has(block.type)
        ? [block]
        : [],
  );
  if (blocks.length === 0) return;
  const source = { kind: "argument", address, range: syntax.labelsRange, declaration } as const;
  module
    .cell(
      `${address} meta`,
      () => source,
      (scope) => {
        const inner = instanceScope(expandBlock(module, declaration), { key: opaque(), value: opaque() }, scope);
        for (const { body, type } of blocks) {
          // These take keywords, which are not references.
          const attributes = new Map([...body.attributes].filter(([name]) => name !== "when" && name !== "on_failure"));
          attempt(changed(inner, "argument", type), (unchecked) =>
            evaluateBody({ ...body, attributes }, undefined, unchecked),
          );
        }
        return NULL;
      },
    )
    .evaluate();
}

/** The part of a resource's body that its provider gets. */
const providerBody = memoizedWeakly((declaration: Declaration): Body => {
  const { body } = declaration.block;
  return {
    ...body,
    attributes: new Map([...body.attributes].filter(([name]) => !isMetaArgument(declaration, name))),
    blocks: body.blocks.filter((block) => !META_BLOCKS.has(generatedType(block))),
  };
});
