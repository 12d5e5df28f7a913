const BETWEEN = "\n\n";

export function blockBytes(block: string): number {
  return Buffer.byteLength(block) + BETWEEN.length;
}

/** The leading blocks that fit. Whole blocks are dropped, so no fence is ever cut open. */
export function blocksWithin(blocks: readonly string[], bytes: number): string[] {
  let used = 0;
  return blocks.filter((block) => (used += blockBytes(block)) <= bytes);
}

export function joinBlocks(blocks: readonly string[]): string {
  return blocks.join(BETWEEN);
}
