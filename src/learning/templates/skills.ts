import { lapseOfSentence } from "../../failures/remedy.ts";
import { failureKey } from "../../failures/tables.ts";
import { forgottenIds } from "../../memory/forgotten.ts";
import type { Store } from "../../memory/store.ts";
import { listSome } from "../../project/text.ts";
import { reasonsToReview } from "../../safety/hazards.ts";
import { codeSpans } from "../../text/code-spans.ts";
import { isTaught } from "../lessons/twins.ts";
import type { SavedSkill } from "../operations.ts";
import { findSkill, listSkills } from "../skills/catalog.ts";
import { ADVICE_LAPSED } from "../skills/lapsed.ts";
import { stepsOf } from "../skills/match.ts";
import { nameFor } from "../skills/naming.ts";
import { MOST_SOURCES, type SkillDraft, TEMPLATE_AUTHOR } from "../skills/skill.ts";
import { retireSkill, saveSkill } from "../skills/store.ts";
import type { Point } from "./points.ts";

/** With its opening and closing lines, a skill then stays within fifteen. */
const MOST_POINTS = 10;

const occasionOf = ({ topic, isLocal }: Point): string => (isLocal ? `${topic} on this machine` : topic);

/** What a line is about: the command that it opens with. */
const headOfLine = (line: string): string => `${line.startsWith("`")} ${codeSpans(line)[0] ?? line}`;

export function byTopic(points: readonly Point[]): Map<string, Point[]> {
  const topics = new Map<string, Point[]>();
  for (const point of points) topics.set(occasionOf(point), [...(topics.get(occasionOf(point)) ?? []), point]);
  return topics;
}

/** One topic's skill, keeping the lines of its earlier text that these points do not speak of. Undefined if none is left. */
export function templateSkill(
  occasion: string,
  points: readonly Point[],
  earlier?: SkillDraft,
): SkillDraft | undefined {
  const current = points.filter((point) => !point.isOver);
  // One command can fail in several ways, and each of them keeps its line.
  const updated = (line: string): string[] => {
    const isAlike = ({ text }: Point): boolean => headOfLine(text) === headOfLine(line);
    return points.some(isAlike) ? current.filter(isAlike).map(({ text }) => text) : [line];
  };
  const kept = earlier ? stepsOf(earlier).flatMap(updated) : [];
  const lines = [...new Set([...kept, ...current.map(({ text }) => text)])].slice(0, MOST_POINTS);
  if (lines.length === 0) return undefined;
  const failing = lines.flatMap((line) => (line.startsWith("`") ? `\`${codeSpans(line)[0]}\`` : []));
  const merged = (before: string[] = [], now: string[], most: number): string[] =>
    [...new Set([...before, ...now])].slice(-most);
  const example = current.find((point) => point.failing) ?? earlier;
  return {
    name: nameFor(occasion),
    description: `Use when ${occasion}${failing.length > 0 ? `, or when about to run ${listSome([...new Set(failing)], 3)}` : ""}.`,
    body: [
      `What earlier sessions found when ${occasion}:`,
      "",
      ...lines.map((line) => `- ${line}`),
      "",
      "Basis: each of these was seen to happen.",
    ].join("\n"),
    basis: "observed-fix",
    trust: "well-formed",
    author: TEMPLATE_AUTHOR,
    sessions: merged(
      earlier?.sessions,
      current.flatMap((point) => point.sessions),
      MOST_SOURCES,
    ).sort(),
    symptoms: merged(
      earlier?.symptoms,
      current.flatMap((point) => point.symptom ?? []),
      MOST_POINTS,
    ),
    failing: example?.failing,
    remedy: example?.remedy,
  };
}

export function isHarmless(point: Point): boolean {
  return reasonsToReview(point.text).length === 0;
}

function saveTopic(store: Store, occasion: string, points: Point[]): SavedSkill[] {
  const name = nameFor(occasion);
  const retired = findSkill(store, name, "retired");
  if (retired && retired.reason !== ADVICE_LAPSED) return [];
  const earlier = findSkill(store, name, "active");
  const isOurs = earlier?.author === TEMPLATE_AUTHOR && earlier.authorship === "learned";
  // A lesson that a model wrote under this name is not a list to add to.
  if (earlier?.authorship === "learned" && !isOurs) return [];
  const full = templateSkill(occasion, points, earlier);
  if (!full) {
    if (isOurs) retireSkill(store, name, "The commands that it warned of work now.");
    return [];
  }
  if (earlier && stepsOf(full).join() === stepsOf(earlier).join()) return [];
  // One risky line must not keep the others from use, so they go first and it waits as a revision.
  const isSplit = !points.every(isHarmless) && (isOurs || !earlier);
  const harmless = isSplit ? templateSkill(occasion, points.filter(isHarmless), earlier) : undefined;
  return [harmless ?? [], full].flat().map((draft) => saveSkill(store, draft, { personal: points[0]?.isLocal }));
}

/** Writes one skill for each topic, with no model. Returns those that changed. */
export function saveTemplateSkills(store: Store, points: readonly Point[]): SavedSkill[] {
  const [skills, forgotten] = [listSkills(store), forgottenIds(store)];
  const wanted = points
    .filter(({ id }) => !forgotten.has(id) && !forgotten.has(failureKey(id)))
    .filter(({ text }) => !lapseOfSentence(store, text))
    .filter(({ isOver, symptom, remedy }) => isOver || !isTaught(skills, symptom, remedy));
  return [...byTopic(wanted)]
    .flatMap(([occasion, ofTopic]) => saveTopic(store, occasion, ofTopic))
    .filter((skill) => skill.outcome !== "unchanged");
}
