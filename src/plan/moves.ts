import { instanceSuffix, type Run } from "../eval";
import type { Expression } from "../hcl/ast";
import { argumentOf, blocksOfType } from "../project/module";

export interface Move {
  readonly from: string;
  readonly to: string;
}

/** The address in a `moved`, `removed` or `import` block. A key that is not a literal is left out. */
export function addressText(expr: Expression): string | undefined {
  if (expr.kind === "variable") return expr.name;
  if (expr.kind !== "attribute" && expr.kind !== "index") return undefined;
  const base = addressText(expr.kind === "attribute" ? expr.object : expr.collection);
  if (base === undefined) return undefined;
  if (expr.kind === "attribute") return `${base}.${expr.name}`;
  const { key } = expr;
  return (
    base +
    instanceSuffix(key.kind === "number" ? Number(key.text) : key.kind === "literal" ? String(key.value) : undefined)
  );
}

const KEY = /\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g;
const STEP = new RegExp(`${KEY.source}|\\.?[^.[]+`, "g");

/** The `moved` blocks of a configuration, with whole addresses. */
export class Moves {
  private readonly bySource = new Map<string, Move>();
  private readonly targets = new Set<string>();

  constructor(readonly moves: readonly Move[]) {
    for (const move of moves) this.add(move);
  }

  with(more: readonly Move[]): Moves {
    return more.length > 0 ? new Moves([...this.moves, ...more]) : this;
  }

  /** Where an instance, or a whole block, ends up. Moves chain in any order. */
  destination(address: string): string {
    const made = new Set<Move>();
    let current = address;
    for (let move = this.next(current, made); move; move = this.next(current, made)) {
      made.add(move);
      current = move.to + current.slice(move.from.length);
    }
    return current;
  }

  /** True when Terraform would reject one more move: an end of it is claimed, or its target is moved on. */
  conflictsWith({ from, to }: Move): boolean {
    return this.bySource.has(from) || this.targets.has(to) || this.bySource.has(to);
  }

  private add(move: Move): void {
    if (!this.bySource.has(move.from)) this.bySource.set(move.from, move);
    this.targets.add(move.to);
  }

  /** Terraform moves an instance before its block, and a block before its module. */
  private next(address: string, made: ReadonlySet<Move>): Move | undefined {
    if (this.bySource.size === 0) return undefined;
    for (const step of [...address.matchAll(STEP)].reverse()) {
      const end = step.index + step[0].length;
      const move = this.bySource.get(address.slice(0, end));
      if (!move || made.has(move)) continue;
      // With a key on neither side it moves the whole block. With one, a bare address means the keyless instance.
      if (address[end] !== "[" || !move.to.endsWith("]")) return move;
    }
    return undefined;
  }
}

export function movesOf(run: Run): Moves {
  return new Moves(
    run.modules.flatMap(({ module, prefix }) =>
      blocksOfType(module.otherBlocks, "moved").flatMap((block) => {
        const [from, to] = ["from", "to"]
          .map((name) => argumentOf(block, name))
          .map((expr) => expr && addressText(expr));
        return from && to ? [{ from: prefix + from, to: prefix + to }] : [];
      }),
    ),
  );
}

/** The blocks that `removed` names, with no instance keys in their addresses. */
export function removalsOf(run: Run): string[] {
  return run.modules.flatMap(({ module, prefix }) =>
    blocksOfType(module.otherBlocks, "removed").flatMap((block) => {
      const from = argumentOf(block, "from");
      const address = from && addressText(from);
      return address ? [withoutKeys(prefix + address)] : [];
    }),
  );
}

export function withoutKeys(address: string): string {
  return address.replace(KEY, "");
}

/** The block that an instance belongs to. The keys of the modules around it stay. */
export function withoutLastKey(address: string): string {
  return address.replace(KEY, (key, offset: number) => (offset + key.length === address.length ? "" : key));
}
