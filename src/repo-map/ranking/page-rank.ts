// biome-ignore-all lint/style/noNonNullAssertion: edges hold only nodes that exist, and these loops are hot.

/** Weighted, directed edges, as three lists of equal length. */
export interface Edges {
  from: number[];
  to: number[];
  weight: number[];
}

export function addEdge(edges: Edges, from: number, to: number, weight: number): void {
  edges.from.push(from);
  edges.to.push(to);
  edges.weight.push(weight);
}

/** The walk is followed until so little of it is left that it cannot reorder the top. */
const NEGLIGIBLE = 0.002;

/**
 * Personalised PageRank: where a walk ends that starts at a node drawn from `start`, and at each step goes on along
 * an edge with the probability `damping`. The ranks sum to 1.
 */
export function pageRank({ from, to, weight }: Edges, start: Float64Array, damping: number): Float64Array {
  const outgoing = new Float64Array(start.length);
  for (let edge = 0; edge < from.length; edge++) outgoing[from[edge]!]! += weight[edge]!;

  const ranks = start.slice();
  let walking = start;
  for (let left = damping; left > NEGLIGIBLE; left *= damping) {
    const shares = walking.map((amount, node) => (damping * amount) / (outgoing[node] || 1));
    walking = new Float64Array(start.length);
    for (let edge = 0; edge < from.length; edge++) walking[to[edge]!]! += shares[from[edge]!]! * weight[edge]!;
    for (let node = 0; node < ranks.length; node++) ranks[node]! += walking[node]!;
  }
  // A walk that meets a dead end starts again, which comes to the same as scaling the result.
  const total = ranks.reduce((sum, rank) => sum + rank, 0) || 1;
  return ranks.map((rank) => rank / total);
}
