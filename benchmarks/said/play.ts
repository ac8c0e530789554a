// Plays one project's sessions in time order, as the automatic learner would meet them.
import { basename } from "node:path";
import { estimateTokenCount } from "tokenx";
import { type Model, tokensOf, toSend } from "../../src/learning/models/model.ts";
import type { Noted } from "../../src/learning/operations.ts";
import { latestStatements } from "../../src/learning/reader/background.ts";
import { readSession } from "../../src/learning/reader/read.ts";
import { fromJournals } from "../../src/learning/sources.ts";
import { importHistory } from "../../src/lifecycle/import.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import type { StoredRecord } from "../../src/memory/record.ts";
import type { Store } from "../../src/memory/store.ts";
import { messageOf } from "../../src/project/errors.ts";
import { review } from "../../src/review/review.ts";
import { selectSessions } from "../../src/work/sessions.ts";
import type { Snapshot } from "./score.ts";

export interface Played extends Snapshot {
  /** The requests with their schemas, and the answers. */
  tokens: number;
  noted: Noted[];
  failure?: string;
}

export const sessionNumber = (file: string): string => basename(file).split("-")[0] ?? "";

/** Only the last snapshot's suggestions are scored, and listing them reads every journal. */
function snapshotOf(store: Store, session: string, isLast: boolean): Snapshot {
  const records = latestStatements(store);
  const texts = (wanted: (record: StoredRecord) => unknown): string[] => records.filter(wanted).map(({ text }) => text);
  return {
    session,
    statements: texts(({ suggested, basis }) => !suggested && basis === "user"),
    findings: texts(({ suggested, basis }) => !suggested && basis !== "user"),
    suggestions: isLast ? review(store).suggestions.map(({ text }) => text) : [],
  };
}

function metered(model: Model, onTokens: (tokens: number) => void): Model {
  return {
    ...model,
    async ask(question) {
      const answer = await model.ask(question);
      const sent = toSend(question);
      onTokens(tokensOf(sent) + estimateTokenCount(JSON.stringify(sent.schema) + JSON.stringify(answer)));
      return answer;
    },
  };
}

/** `root` is an empty repository. A session whose reading fails is counted, and the rest go on. */
export function play(root: string, files: readonly string[], model?: Model): Promise<Played[]> {
  return withStore(root, async (store) => {
    const history: Played[] = [];
    const seen = new Map<string, string>();
    for (const file of files) {
      await importHistory(store, { paths: [file] });
      const changed = selectSessions(store).filter(({ key, progress }) => seen.get(key) !== progress.lastAt);
      for (const { key, progress } of changed) seen.set(key, progress.lastAt);
      const reading: Pick<Played, "tokens" | "noted" | "failure"> = { tokens: 0, noted: [] };
      const reader = model && metered(model, (tokens) => (reading.tokens += tokens));
      try {
        for (const trajectory of reader ? fromJournals(store, changed) : []) {
          for await (const { noted } of readSession(store, trajectory, reader as Model)) reading.noted.push(...noted);
        }
      } catch (error) {
        reading.failure = messageOf(error);
        console.error(`${file}: ${reading.failure}`);
      }
      history.push({ ...snapshotOf(store, sessionNumber(file), file === files.at(-1)), ...reading });
    }
    return history;
  });
}
