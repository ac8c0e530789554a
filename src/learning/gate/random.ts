import { createHash } from "node:crypto";

/** Numbers in [0, 1) that the seed alone decides, on every platform and Node version. */
export function seededRandom(seed: string): () => number {
  let block = Buffer.alloc(0);
  let blocks = 0;
  let offset = 0;
  return () => {
    if (offset === block.length) {
      block = createHash("shake256", { outputLength: 1024 }).update(`${blocks++}:${seed}`).digest();
      offset = 0;
    }
    offset += 4;
    return block.readUInt32BE(offset - 4) / 2 ** 32;
  };
}

export function shuffled<T>(items: readonly T[], random: () => number): T[] {
  return items
    .map((item) => ({ item, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
