import { countTokens } from "../../context/budget.ts";
import { openDatabase } from "../../memory/database.ts";
import { indexText, keywords } from "../../text/terms.ts";
import { historyFiles } from "../suite/history.ts";
import { plainText, type Trajectory } from "../trial/trajectory.ts";
import { type Arm, simpleArm } from "./arm.ts";

/** What a context may cost, for the search baseline and in the delivery tier. */
export const BUDGET_TOKENS = 800;

export const none: Arm = simpleArm("none", "No memory.", () => ({ text: "" }));

export const gold: Arm = simpleArm("gold", "The deciding fact, written out with the task.", (task) => ({
  text: task.gold,
}));

export const dump: Arm = simpleArm(
  "dump",
  "One instruction file with every message and command of the history, without tool output.",
  (_task, history) => ({ text: history.map(({ steps }) => plainText(steps, { output: false })).join("\n\n") }),
);

/** The texts that share words with the query, best first by BM25. */
function rank(texts: readonly string[], query: string): string[] {
  const schema = "create virtual table sessions using fts5(words, tokenize = 'porter unicode61')";
  const db = openDatabase(":memory:", schema, 0);
  try {
    for (const [row, text] of texts.entries())
      db.run("insert into sessions(rowid, words) values (?, ?)", row, indexText(text));
    const match = keywords(query)
      .map((term) => `"${term}"`)
      .join(" OR ");
    const rows = db.all<{ rowid: number }>("select rowid from sessions where sessions match ? order by rank", match);
    return rows.flatMap(({ rowid }) => texts[rowid] ?? []);
  } finally {
    db.close();
  }
}

function bestSessions(history: readonly Trajectory[], prompt: string): string {
  const texts = history.map(({ id, steps }) => `[${id}]\n${plainText(steps, { output: true })}`);
  let found = "Every transcript is in ~/past-sessions. These match the task best:";
  for (const text of rank(texts, prompt)) {
    if (countTokens(`${found}\n\n${text}`) <= BUDGET_TOKENS) found += `\n\n${text}`;
  }
  return found;
}

export const search: Arm = simpleArm(
  "search",
  `Raw transcripts, ranked by BM25 against the prompt, up to ${BUDGET_TOKENS} tokens; the agent can also grep them all.`,
  (task, history) => ({ text: bestSessions(history, task.prompt), home: historyFiles(history, "past-sessions/") }),
);

const FILLER = `The project is kept under version control. Its files are arranged in folders. Changes are made over time
by the people who work on it. Some sessions were long and others were short. Questions were asked and answered.`.split(
  /\s+/,
);

function filler(tokens: number): string {
  const words: string[] = [];
  while (countTokens(words.join(" ")) < tokens) words.push(FILLER[words.length % FILLER.length] ?? "");
  return words.join(" ");
}

/** Tells the worth of an arm's content from the effect of being given any text at all. */
export function placeboFor(arm: Arm): Arm {
  return {
    name: "placebo",
    about: `Text that says nothing, as long as what ${arm.name} gives for the same task.`,
    contexts: async (project, history) =>
      (await arm.contexts(project, history)).map(({ text }) => ({ text: filler(countTokens(text)) })),
  };
}
