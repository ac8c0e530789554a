import { Database } from "../../src/project/sqlite.ts";
import { indexText, keywords } from "../../src/text/terms.ts";
import type { Scratch } from "../../test/support/scratch.ts";
import { filesOf } from "./trees.ts";

/** The baseline: BM25 over each text file's path and content, with stemming, stop words and split identifiers. */
export function bm25Search(repo: Scratch): (query: string) => string[] {
  const db = new Database(":memory:");
  db.exec("create virtual table files using fts5(path unindexed, terms, tokenize = 'porter unicode61')");
  for (const path of filesOf(repo)) {
    const text = repo.read(path);
    if (!text.includes("\0")) db.run("insert into files values (?, ?)", path, indexText(`${path} ${text}`));
  }
  return (query) => {
    const anyTerm = keywords(query)
      .map((term) => `"${term}"`)
      .join(" OR ");
    const sql = "select path from files where files match ? order by rank limit 300";
    return db.all<{ path: string }>(sql, anyTerm).map(({ path }) => path);
  };
}
