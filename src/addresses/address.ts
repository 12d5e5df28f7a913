import { joined } from "../base/interned";
import { quoted } from "../hcl/quote";

export type InstanceKey = string | number;

/** A resource or a module call, as its own module names it. */
export interface BlockName {
  readonly mode: "managed" | "data" | "ephemeral" | "module";
  /** The resource type. Empty for a module call. */
  readonly type: string;
  readonly name: string;
}

/**
 * The address of a resource, a module call, or an instance of either: `module.net["a"].aws_subnet.main[0]`.
 * There is one object for each address, in every run, so `===`, `Map` and `Set` compare them.
 */
export class Address implements BlockName {
  /** The root module, which prints as nothing. An address that is relative to a module starts here too. */
  static readonly ROOT = new Address(undefined, "module", "", "");

  /** The block of this instance: `module.a[0].b.c[1]` gives `module.a[0].b.c`. */
  readonly block: Address;
  #children?: Map<string, Address>;
  #instances?: Map<InstanceKey, Address>;
  #text?: string;

  private constructor(
    /** The module instance that holds it. Only the root has none. */
    readonly parent: Address | undefined,
    readonly mode: BlockName["mode"],
    readonly type: string,
    readonly name: string,
    readonly key?: InstanceKey,
    block?: Address,
  ) {
    this.block = block ?? this;
  }

  /** A block in this module instance. */
  child(block: BlockName): Address {
    const text = nameText(block);
    let child = this.#children?.get(text);
    if (!child)
      (this.#children ??= new Map()).set(text, (child = new Address(this, block.mode, block.type, block.name)));
    return child;
  }

  /** An instance of the same block. The one instance of a block without a loop has the block's address. */
  withKey(key: InstanceKey | undefined): Address {
    const { parent, mode, type, name, block } = this;
    if (key === undefined) return block;
    let instance = block.#instances?.get(key);
    if (!instance)
      (block.#instances ??= new Map()).set(key, (instance = new Address(parent, mode, type, name, key, block)));
    return instance;
  }

  /** The block in the configuration: `module.a[0].b.c[1]` gives `module.a.b.c`. */
  get withoutKeys(): Address {
    return this.parent ? this.parent.withoutKeys.child(this.block) : this;
  }

  /** One step out: from an instance to its block, and from a block to its module instance. */
  get enclosing(): Address | undefined {
    return this.key === undefined ? this.parent : this.block;
  }

  /** This, and the module instances around it, out to the root. */
  get path(): Address[] {
    return [this, ...(this.parent?.path ?? [])];
  }

  /** True for `outer` itself, for its instances, and for all that they hold. */
  isWithin(outer: Address): boolean {
    return this === outer || this.isInside(outer);
  }

  isInside(outer: Address): boolean {
    return this.enclosing?.isWithin(outer) ?? false;
  }

  /** The address that a module instance means when it writes this one. */
  under(module: Address): Address {
    return this.rebased(Address.ROOT, module) ?? this;
  }

  /** How a module instance writes this address. Undefined when it lies elsewhere. */
  relativeTo(module: Address): Address | undefined {
    return this.path.includes(module) ? this.rebased(module, Address.ROOT) : undefined;
  }

  /** With `to` in place of `from` at its start. Undefined when it is not within `from`. */
  rebased(from: Address, to: Address): Address | undefined {
    if (this === from) return to;
    const outer = this.enclosing?.rebased(from, to);
    return this.key === undefined ? outer?.child(this) : outer?.withKey(this.key);
  }

  /** As Terraform prints it. */
  get text(): string {
    const { parent, block, key } = this;
    if (!parent) return "";
    return (this.#text ??= key === undefined ? parent.prefix + nameText(this) : block.text + keyText(key));
  }

  /** What stands before the names in this module instance: `module.net["a"].`, or nothing at the root. */
  get prefix(): string {
    return this.parent ? `${this.text}.` : "";
  }

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

function nameText({ mode, type, name }: BlockName): string {
  if (mode === "module") return joined(mode, name);
  return joined(mode === "managed" ? type : joined(mode, type), name);
}

function keyText(key: InstanceKey): string {
  return `[${typeof key === "number" ? key : quoted(key)}]`;
}
