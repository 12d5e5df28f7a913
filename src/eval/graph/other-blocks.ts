// Blocks that make no instances, and that nothing can refer to: `import`, `check` and `provider`.
import type { Block } from "../../hcl/ast";
import { argumentOf, blocksOfType } from "../../hcl/queries";
import { NULL } from "../../values/value";
import { attempt, changed } from "../expr/scope";
import { evaluateBody } from "./body";
import { checkImport } from "./imports";
import type { ModuleInstance } from "./module-instance";
import { checkProviders } from "./provider-instances";
import type { Scope } from "./records";

export function checkOtherBlocks(instance: ModuleInstance): void {
  const { module, run } = instance;
  if (module.otherBlocks.length === 0) return;
  for (const block of blocksOfType(module.otherBlocks, "check"))
    instance.otherBlock(block, "", (scope) => checkAssertions(block, scope)).check();
  // Terraform imports only what the root module asks for. A test's values are not meant for its imports.
  const isRoot = run.plansRoot
    ? instance === run.root && !run.deployment?.test
    : run.project.graph.roots.has(module.directory);
  for (const block of isRoot ? blocksOfType(module.otherBlocks, "import") : []) checkImport(instance, block);
  checkProviders(instance);
}

/** An assertion that comes out false only warns. One that cannot be evaluated fails the plan. */
function checkAssertions(check: Block, outer: Scope): typeof NULL {
  // A loop on the block or on its data source is refused as a whole, and what reads its element adds nothing.
  const loops = (block: Block): boolean => (argumentOf(block, "for_each") ?? argumentOf(block, "count")) !== undefined;
  for (const inner of loops(check) ? [] : check.body.blocks) {
    if ((inner.type !== "assert" && inner.type !== "data") || loops(inner)) continue;
    const attributes = new Map([...inner.body.attributes].filter(([name]) => !NOT_VALUES.includes(name)));
    const { log } = attempt(changed(outer, "argument", inner.type), (scope) =>
      evaluateBody({ ...inner.body, attributes }, undefined, scope),
    );
    // What it observes is left out, since no instance comes of it.
    for (const fault of log.faults) outer.log.faults.push(fault);
  }
  return NULL;
}

const NOT_VALUES = ["provider", "depends_on"];
