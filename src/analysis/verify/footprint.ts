import { isDeepStrictEqual } from "node:util";
import { contains } from "../../base/range";
import { calledModule, hasNoInstances, type Run } from "../../eval";
import type { Block } from "../../hcl/ast";
import { inputFilesOf, type Deployment } from "../../project/deployment";
import type { Loader } from "../../project/loader";
import { isMetaArgument, type Declaration, type Module } from "../../project/module";
import type { Edit } from "../../report/fix";

/** The code that a run's result rests on. An edit anywhere else leaves it as it is. */
export class Footprint {
  private readonly evaluated: ReadonlyMap<string, Module>;
  /** The path and text of each file that gave the root values. */
  private readonly valueFiles: readonly (string | undefined)[];
  /** The modules behind a call whose keys we lack, so that they may have instances. */
  private readonly unseen: ReadonlySet<string>;
  /** The resources, calls and `dynamic` blocks that made something, and those that may do so with other values. */
  private readonly loops = new Map<Block, "runs" | "may-run">();

  constructor({ modules, blocks, project, log, deployment }: Run) {
    const calls = blocks.filter(
      ({ declaration, expansion }) => declaration.mode === "module" && expansion.outcome !== "expanded",
    );
    const hidden = calls.flatMap((call) => calledModule(call) ?? []).flatMap(project.closure);
    this.evaluated = new Map(modules.map(({ module }) => [module.directory, module]));
    this.valueFiles = valueFilesOf(deployment, project.loader);
    this.unseen = new Set(hidden.map(({ directory }) => directory));

    // An empty loop in the root stands for what its other callers have.
    for (const block of blocks)
      this.note(block.declaration.block, block.instances, !hasNoInstances(block) || !block.module.caller);
    for (const fact of log.facts)
      if (fact.kind === "dynamic")
        this.note(fact.expanded.dynamic.block, fact.expanded.blocks, fact.expanded.outcome !== "expanded");
  }

  private note(block: Block, made: readonly unknown[], mayRun: boolean): void {
    if (made.length > 0 ? !this.loops.has(block) : mayRun) this.loops.set(block, made.length > 0 ? "runs" : "may-run");
  }

  /** True when another revision of the target has the same code and values, and so would give the same run. */
  holdsFor(deployment: Deployment | undefined, loader: Loader): boolean {
    return (
      [...this.evaluated].every(([directory, module]) => loader.module(directory) === module) &&
      isDeepStrictEqual(this.valueFiles, valueFilesOf(deployment, loader))
    );
  }

  hasModule(directory: string, countsUnseen: boolean): boolean {
    return this.evaluated.has(directory) || (countsUnseen && this.unseen.has(directory));
  }

  /** True for an edit to an argument's value inside a loop of this module that is empty wherever the run met it. */
  misses(edit: Edit, { declarations }: Module): boolean {
    const declaration = [...declarations.values()].find(({ block }) => contains(block.range, edit));
    // With a line break it may add an argument, which a deployment's own version of the provider has to know.
    const around = declaration && !edit.text.includes("\n") ? loopsAround(edit, declaration.block, declaration) : [];
    const outermost = around?.find((block) => this.loops.get(block) !== "runs");
    return outermost !== undefined && !this.loops.has(outermost);
  }
}

function valueFilesOf(deployment: Deployment | undefined, { tree, realPath }: Loader): (string | undefined)[] {
  return inputFilesOf(deployment).flatMap((path) => [path, tree.read(realPath(path))]);
}

/** The blocks that repeat the value which holds the edit, outermost first. Undefined if no value holds it. */
function loopsAround(edit: Edit, block: Block, declaration: Declaration): Block[] | undefined {
  const { attributes, blocks } = block.body;
  const isTop = block === declaration.block;
  const attribute = [...attributes.values()].find(({ value }) => contains(value.range, edit));
  if (attribute) return isTop && !isMetaArgument(declaration, attribute.name) ? [block] : [];
  const nested = blocks.find(({ range }) => contains(range, edit));
  const inner = nested && loopsAround(edit, nested, declaration);
  return inner && (isTop || block.type === "dynamic" ? [block, ...inner] : inner);
}
