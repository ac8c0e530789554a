import { posix } from "node:path";
import { forgottenIds } from "../memory/forgotten.ts";
import { indexDerived, twinKeyOf } from "../memory/record-index.ts";
import { completeRecord } from "../memory/save.ts";
import type { Digester, Store } from "../memory/store.ts";
import { fingerprint, listSome } from "../project/text.ts";
import { filesOfEpisode } from "./episode.ts";
import { type PastEpisode, selectEpisodes } from "./episodes.ts";
import { usualFiles } from "./route.ts";

/** Kinds of task, by the words that ask for them. The first match wins. */
const TASK_KINDS: [string, RegExp][] = [
  ["Fixing a bug", /\b(?:fix|bug|broken|crash|regression|fail(?:s|ing))\b/i],
  ["Refactoring", /\b(?:refactor|rename|extract|simplify|clean ?up)\b/i],
  ["Adding tests", /\b(?:add|write)\b.{0,20}\btests?\b/i],
  ["Adding a feature", /\b(?:add|implement|support|introduce)\b/i],
];

/** Once is an anecdote. */
const LEAST_SESSIONS = 2;
const MOST = { sessions: 8, files: 12 };

/** The folder that holds most of the edits to code. */
function areaOf(files: readonly string[]): string | undefined {
  const folders = files.filter((path) => !/test|spec|\.md$/i.test(path)).map((path) => [posix.dirname(path)]);
  return usualFiles(folders)[0];
}

function writeRecipe(store: Store, id: string, kind: string, area: string): void {
  const sql = `select files, command, max(at) at from recipe_steps where recipe = ? group by session order by at desc limit ${MOST.sessions}`;
  const rows = store.db.all<Record<"files" | "command" | "at", string>>(sql, id);
  const [command] = usualFiles(rows.map((row) => [row.command]));
  const worked = rows.filter((row) => row.command === command);
  const edits = worked.map((row): string[] => JSON.parse(row.files));
  const files = usualFiles(edits).filter(
    (path) => edits.filter((paths) => paths.includes(path)).length >= LEAST_SESSIONS,
  );
  if (files.length === 0) return;
  const record = completeRecord(store, {
    id,
    kind: "recipe",
    basis: "observed",
    text: `${kind} in ${area === "." ? "the root folder" : area}: editing ${listSome(files, 4)}, then \`${command}\`, worked in ${worked.length} sessions`,
    when: ["subject"],
    created: rows[0]?.at,
    paths: files.slice(0, 4).map((path) => ({ path })),
  });
  if (!forgottenIds(store).has(id) && !forgottenIds(store).has(twinKeyOf(record))) indexDerived(store, record);
}

function noteEpisode(store: Store, episode: PastEpisode): void {
  const files = filesOfEpisode(episode);
  const [kind] = TASK_KINDS.find(([, words]) => words.test(episode.goal ?? "")) ?? [];
  const area = areaOf(files);
  const tests = episode.passed.filter((check) => check.kind === "test");
  const check = tests.find(({ narrow }) => !narrow) ?? tests.at(-1) ?? episode.passed.at(-1);
  if (!kind || !area || !check || files.length > MOST.files) return;
  const id = fingerprint(`recipe:${kind}:${area}`).slice(0, 10);
  const sql = "insert or replace into recipe_steps values (?, ?, ?, ?, ?, ?)";
  store.db.run(sql, id, episode.session, episode.number, episode.lastAt, JSON.stringify(files), check.command);
  writeRecipe(store, id, kind, area);
}

/** Learns what has worked more than once for a kind of task in one area: the files to edit, and the check to run. */
export const recipeDigester: Digester = {
  schema: `-- A recipe is told for its files, not in every brief.
    create table recipe_steps(recipe text, session text, episode integer, at text, files text, command text,
    primary key(recipe, session, episode)) without rowid`,

  digest(store, { key, steps }) {
    if (!steps.some(({ event }) => event.kind === "turn-end" || (event.kind === "tree" && event.changed.length > 0)))
      return;
    const since = steps[0]?.event.at ?? "";
    const episodes = selectEpisodes(store, "session = ?", [key], -1);
    for (const episode of episodes.filter(({ lastAt }, index) => index === 0 || lastAt >= since))
      noteEpisode(store, episode);
  },
};
