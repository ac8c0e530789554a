import { stem } from "../../text/stem.ts";
import { termsIn } from "../../text/terms.ts";
import { type Sense, sensesAt } from "../../text/vocabulary/lookup.ts";

/** Changes with the vocabulary and the stemmer, so that an index made with others is rebuilt. A test keeps it true. */
export const WORDING_VERSION = "fd4a157d";

/** The definition of a full-text table that holds `searchableText`. */
export const TEXT_INDEX: string = `fts5(text, content='', contentless_delete=1,
  tokenize="unicode61 tokenchars '_'" /* wording ${WORDING_VERSION} */)`;

/** The table holds records under their own rows, and remarks under theirs plus this. */
export const REMARK_ROWS: number = 2 ** 40;

/** Tokens that stand for meanings. No word holds an underscore, so none is mistaken for one. */
export const MARK = {
  synonym: (group: number): string => `_s${group}`,
  example: (group: number): string => `_e${group}`,
  topic: (topic: number): string => `_t${topic}`,
  /** Two or more of the text's words are in this topic. */
  mainTopic: (topic: number): string => `_m${topic}`,
};

function marksOf(senses: Sense[]): Set<string> {
  const marks = new Set<string>();
  const firstWords = new Map<number, string | undefined>();
  for (const { stems, group, isExample, topic } of senses) {
    marks.add(isExample ? MARK.example(group) : MARK.synonym(group));
    if (topic === undefined) continue;
    if (!firstWords.has(topic)) firstWords.set(topic, stems[0]);
    marks.add(firstWords.get(topic) === stems[0] ? MARK.topic(topic) : MARK.mainTopic(topic));
  }
  return marks;
}

/** A text's stems, then its meanings. With those in the index, a query reads one entry for all synonyms of a word. */
export function searchableText(text: string): string {
  const stems = termsIn(text, true).map(stem);
  const stemAt = (index: number): string => stems[index] ?? "";
  return [...stems, ...marksOf(stems.flatMap((_, index) => sensesAt(stemAt, index)))].join(" ");
}
