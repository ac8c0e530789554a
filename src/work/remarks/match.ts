import type { Store } from "../../memory/store.ts";
import { revises } from "../rules/standing.ts";
import { stemsOf, subjectOf } from "../words/goal.ts";
import { LONGEST_MESSAGE } from "../words/pasted.ts";
import { isOpening } from "./digester.ts";
import type { Remark } from "./table.ts";
import { usageOf } from "./usage.ts";

interface Strength {
  /** The summed weight of the words that a remark shares with a text. A rare word of its own weighs 1. */
  score: number;
  /** The part of the text's whole weight that the score accounts for. */
  coverage: number;
}

interface Match extends Remark, Strength {
  notable: number;
  /** The shared words, with spaces between. */
  words: string;
}

const WEIGHT = { everyday: 0.25, exchange: 0.8 };

/** A word that this many turns have used still singles a subject out. Beyond that its weight falls with the square. */
const FEW_TURNS = 4;

const LEAST = {
  notable: { score: 0.7, coverage: 0.08 },
  plain: { score: 0.7, coverage: 0.15 },
  /** In the middle of a session, or beside a plan, the agent has its bearings already. */
  unprompted: { score: 1.2, coverage: 0.3 },
  sequel: { score: 1.5, coverage: 0 },
} satisfies Record<string, Strength>;

/** These name no goal, but people have firm wishes about each. */
const KINDS_OF_WORK = ["commit", "push", "pr", "branch"];

const NEAR_BEST = 0.4;
const MOST = { characters: 320, matches: 12, remarks: 4 };

function matchesOf(store: Store, text: string, exceptSession: string): Match[] {
  const [words, subject] = [stemsOf(text), [...subjectOf(text), ...KINDS_OF_WORK]];
  const usage = usageOf(store, words);
  const weights = words.map(
    (word, index) => (subject.includes(word) ? 1 : WEIGHT.everyday) / Math.max(1, (usage[index] ?? 0) / FEW_TURNS) ** 2,
  );
  const sql = `select remarks.*, score, score / ? coverage, words from (
      select remark_words.id, total(value * iif(own, 1, ${WEIGHT.exchange})) score, group_concat(word, ' ') words
      from json_each(?) cross join remark_words on word = key where value > 0.05 group by 1
    ) join remarks using (id) where session != ? order by score desc, at desc, id limit ${MOST.matches}`;
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const query = JSON.stringify(Object.fromEntries(words.map((word, index) => [word, weights[index]])));
  return store.db.all<Match>(sql, total, query, exceptSession);
}

function reaches({ score, coverage }: Strength, least: Strength): boolean {
  return score >= least.score && coverage >= least.coverage;
}

/** Puts together the remarks that answer to the same word of the request, or have two words in common. */
function bySubject(matches: readonly Match[], subject: readonly string[]): [Match, ...Match[]][] {
  const common = (a: string[], b: string[]): string[] => a.filter((word) => b.includes(word));
  const areAkin = (a: Match, b: Match): boolean =>
    common(a.words.split(" "), b.words.split(" ")).some((word) => subject.includes(word)) ||
    common(subjectOf(a.text), subjectOf(b.text)).length > 1;
  const groups: [Match, ...Match[]][] = [];
  for (const match of matches) {
    const group = groups.find((members) => members.some((member) => areAkin(member, match)));
    if (group) group.push(match);
    else groups.push([match]);
  }
  return groups;
}

/** The user says that they have changed their mind, or the same command has since worked with another value. */
function overrules(later: Remark, earlier: Remark): boolean {
  if (later.at <= earlier.at || later.session === earlier.session) return false;
  if (later.basis !== "observed" || earlier.basis !== "observed") return later.basis === "user" && revises(later.text);
  const [now, then] = [later.text.split(" "), earlier.text.split(" ")];
  return now.length === then.length && now.filter((word, index) => word !== then[index]).length === 1;
}

/** What earlier sessions said or found out about a request: the nearest subject first, and in each the newest remark. */
export function remarksAbout(store: Store, prompt: string, session = ""): Remark[][] {
  if (!store.db.get("select 1 from remarks")) return [];
  const request = prompt.slice(0, MOST.characters);
  const isFresh = prompt.length <= LONGEST_MESSAGE && isOpening(store, session);
  const strong = matchesOf(store, request, session).filter((match) =>
    isFresh
      ? reaches(match, match.notable ? LEAST.notable : LEAST.plain)
      : match.notable && reaches(match, LEAST.unprompted),
  );
  const chosen = strong.filter(({ score }) => score >= (strong[0]?.score ?? 0) * NEAR_BEST).slice(0, MOST.remarks);
  const taken = new Set(chosen.map(({ id }) => id));
  return bySubject(chosen, [...subjectOf(request), ...KINDS_OF_WORK]).map((group) => {
    const [best] = group;
    // A later word on the subject may share nothing with the request: "they have renamed it".
    const sequel = matchesOf(store, best.text, session).find(
      (other) => other.at > best.at && !taken.has(other.id) && reaches(other, LEAST.sequel),
    );
    if (sequel) taken.add(sequel.id);
    const standing = group.filter((remark) => !group.some((other) => overrules(other, remark)));
    return [...standing, ...(sequel ? [sequel] : [])].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  });
}

/** The remarks that have this id, or every word of this query, newest first. */
export function remarksWith({ db }: Store, query: string, asOf?: string): Remark[] {
  const words = stemsOf(query.slice(0, MOST.characters));
  const sql = `select * from remarks where at <= ifnull(?, at) and id in (
      select ? union select remark_words.id from json_each(?) cross join remark_words on word = value
      group by 1 having count(*) = ?
    ) order by at desc, id`;
  return db.all<Remark>(sql, asOf ?? null, query.trim(), JSON.stringify(words), words.length);
}
