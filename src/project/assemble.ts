import { joined } from "../base/interned";
import type { Attribute, Block, Body, ParseFailure } from "../hcl/ast";
import { isConfigFile } from "../hcl/parser/syntax";
import { generatedType } from "../hcl/queries";
import type { Declaration, Module } from "./module";

const MODES: Readonly<Record<string, Declaration["mode"]>> = {
  resource: "managed",
  data: "data",
  ephemeral: "ephemeral",
  module: "module",
};

/** OpenTofu reads `x.tofu` in place of `x.tf`, and only its users write one. */
export function configFilesAmong(names: readonly string[]): string[] {
  const replaced = new Set(
    names.map((name) => name.replace(/\.tofu(\.json)?$/, ".tf$1")).filter((n, i) => n !== names[i]),
  );
  return names.filter((name) => isConfigFile(name) && !replaced.has(name));
}

export interface ModuleFile {
  /** In the module's directory. Terraform goes by this, even where it is a symlink's. */
  readonly name: string;
  /** Where the text is. */
  readonly path: string;
}

export interface ParsedFile extends ModuleFile {
  readonly parsed: Body | ParseFailure;
}

export function isOverride({ name }: Pick<ModuleFile, "name">): boolean {
  return /(^|_)override\.(tf|tofu)(\.json)?$/.test(name);
}

/** The files come in the order of their names. */
export function assembleModule(directory: string, files: readonly ParsedFile[]): Module {
  const failures = files.map(({ parsed }) => parsed).filter((parsed) => parsed.kind === "failure");
  const named = new Map<string, Block>();
  const locals = new Map<string, Attribute>();
  const ambiguous = new Set<string>();
  const otherBlocks: Block[] = [];

  // An override that we cannot read could change any declaration.
  const readable = files.some((file) => isOverride(file) && file.parsed.kind === "failure") ? [] : files;
  for (const file of readable.toSorted((a, b) => Number(isOverride(a)) - Number(isOverride(b)))) {
    const { parsed } = file;
    if (parsed.kind === "failure") continue;
    const overrides = isOverride(file);
    for (const block of parsed.blocks) {
      const address = blockAddress(block);
      if (address !== undefined) {
        const earlier = named.get(address);
        if (earlier && !overrides) ambiguous.add(address);
        named.set(address, earlier && overrides ? overridden(earlier, block) : block);
      } else if (block.type === "locals") {
        for (const [name, attribute] of block.body.attributes) {
          if (locals.has(name) && !overrides) ambiguous.add(`local.${name}`);
          locals.set(name, attribute);
        }
      } else {
        otherBlocks.push(block);
      }
    }
  }

  const variables = new Map<string, Block>();
  const outputs = new Map<string, Block>();
  const declarations = new Map<string, Declaration>();
  named.forEach((block, address) => {
    const mode = MODES[block.type];
    if (mode) declarations.set(address, declarationOf(mode, address, block));
    else (block.type === "variable" ? variables : outputs).set(block.labels[0] ?? "", block);
  });
  return {
    directory,
    files: [...new Set(files.map(({ path }) => path))],
    failures,
    variables,
    locals,
    outputs,
    declarations,
    ambiguous,
    otherBlocks,
  };
}

function blockAddress({ type, labels }: Block): string | undefined {
  if (labels.length === 1 && type === "variable") return labels.reduce(joined, "var");
  if (labels.length === 2 && type === "resource") return labels.reduce(joined);
  const labelCount = type === "module" || type === "output" ? 1 : type === "data" || type === "ephemeral" ? 2 : -1;
  return labels.length === labelCount ? labels.reduce(joined, type) : undefined;
}

function declarationOf(mode: Declaration["mode"], address: string, block: Block): Declaration {
  const { attributes } = block.body;
  const type = mode === "module" ? "" : (block.labels[0] ?? "");
  const loop = attributes.get("for_each") ?? attributes.get("count");
  return { mode, type, name: block.labels.at(-1) ?? "", address, block, loop };
}

function overridden(base: Block, override: Block): Block {
  const attributes = new Map([...base.body.attributes, ...override.body.attributes]);
  // When an override leaves both, Terraform goes by `count`.
  if (attributes.has("count")) attributes.delete("for_each");
  const replacedTypes = new Set(override.body.blocks.map(generatedType));
  const blocks = [
    ...base.body.blocks.filter((block) => !replacedTypes.has(generatedType(block))),
    ...override.body.blocks,
  ];
  return { ...base, body: { kind: "body", attributes, blocks, json: base.body.json ?? override.body.json } };
}
