// Words that undo a remark. They seldom bring a new word, and missing them would leave the old one standing.
import type { Store } from "../../memory/store.ts";
import { oneLine } from "../../project/text.ts";
import { isOneOff } from "../words/duration.ts";
import { subjectOf } from "../words/goal.ts";
import { givesLeave } from "../words/leave.ts";
import { moodOf } from "../words/mood.ts";
import { isPaste } from "../words/pasted.ts";
import { isQuestion, sentencesOf } from "../words/prose.ts";
import { isRule, LONGEST_REMARK } from "../words/remarks.ts";
import type { Remark } from "./table.ts";

const TAKES_BACK =
  /^\W*(?:\w+\W+){0,2}(?:(?:scratch|scrap|forget|ignore|disregard) (?:that|what i (?:just )?said)(?! \w)|i was (?:wrong|mistaken)|just kidding)/i;
const REJECTS =
  /^\W*(?:\w+\W+){0,2}(?:(?:undo|revert) (?:that|it)|that(?:'s| is| was) (?:the )?(?:wrong|incorrect|not (?:right|true|it)))\b/i;

const LEAST_SHARED = { words: 3, part: 0.6 };

/** Whose part of the turn before a message takes back: the user's own with what followed from it, or only the agent's. */
export function withdrawnBy(message: string): Remark["basis"][] {
  if (TAKES_BACK.test(message)) return ["user", "observed", "claimed"];
  return REJECTS.test(message) ? ["observed", "claimed"] : [];
}

function restates({ db }: Store, sentence: string): boolean {
  const subject = subjectOf(sentence);
  const least = Math.max(LEAST_SHARED.words, subject.length * LEAST_SHARED.part);
  if (subject.length < least) return false;
  // Only the newest users of each word are read, so a long history costs no more than a short one.
  const sql = `select 1 from json_each(?) cross join remarks on remarks.id in (
      select id from remark_words where word = value and own order by at desc limit 50
    ) where basis = 'user' group by remarks.id having count(*) >= ?`;
  return db.get(sql, JSON.stringify(subject), least) !== undefined;
}

/** The statements of a message that says again what a remark says, perhaps with another value or a "not". */
export function restatementIn(store: Store, message: string, root: string): string | undefined {
  if (isPaste(message)) return undefined;
  const statements = sentencesOf(message).filter(
    (text) => !isQuestion(text) && moodOf(text) === "statement" && !isRule(text, root) && !givesLeave(text),
  );
  if (statements.length === 0 || isOneOff(message)) return undefined;
  return statements.some((text) => restates(store, text)) ? oneLine(statements.join(" "), LONGEST_REMARK) : undefined;
}
