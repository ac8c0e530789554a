import type { Relevance } from "../../text/match.ts";

export interface ScoredRow extends Relevance {
  row: number;
}

/**
 * What each row has earned for a query. A prompt touches thousands of rows and keeps a few, and an object for each
 * would be most of a hook's search time.
 */
export class Tally {
  readonly #scores: Float64Array;
  readonly #telling: Uint8Array;
  readonly #met: Uint8Array;
  readonly #lastTerm: Uint8Array;
  readonly #rows: number[] = [];
  #term = 0;

  constructor(lastRow: number) {
    this.#scores = new Float64Array(lastRow + 1);
    this.#telling = new Uint8Array(lastRow + 1);
    this.#met = new Uint8Array(lastRow + 1);
    this.#lastTerm = new Uint8Array(lastRow + 1);
  }

  nextTerm(): void {
    this.#term++;
  }

  /** A row takes only its first credit for each term, so the best must come first. */
  credit(rows: number[], score: number, met = 0, telling = 0): void {
    const [scores, lastTerm, term] = [this.#scores, this.#lastTerm, this.#term];
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index] as number;
      if (lastTerm[row] === term) continue;
      if (lastTerm[row] === 0) this.#rows.push(row);
      lastTerm[row] = term;
      (scores[row] as number) += score;
      if (met > 0) (this.#met[row] as number) += met;
      if (telling > 0) (this.#telling[row] as number) += telling;
    }
  }

  /** `total` is the score of a row that has the whole query. */
  rowsFrom(leastScore: number, total: number): ScoredRow[] {
    const scores = this.#scores;
    return this.#rows
      .filter((row) => (scores[row] as number) >= leastScore)
      .map((row) => {
        const score = scores[row] as number;
        return { row, score, coverage: score / total, telling: this.#telling[row] ?? 0, met: this.#met[row] ?? 0 };
      });
  }
}
