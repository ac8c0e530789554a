// Has a model write a skill for each routine, and revise it.
import { join } from "node:path";
import type { Store } from "../../memory/store.ts";
import { readText, writeText } from "../../project/files.ts";
import { parseObject } from "../../project/json.ts";
import { fingerprint } from "../../project/text.ts";
import { quotesUser } from "../grounding.ts";
import { askUntilGrounded } from "../lessons/question.ts";
import { wasTested } from "../lessons/twins.ts";
import { type Model, type Models, toSend } from "../models/model.ts";
import type { LearnedRoutine, Taught } from "../operations.ts";
import { listSkills } from "../skills/catalog.ts";
import { stepsOf } from "../skills/match.ts";
import type { Skill } from "../skills/skill.ts";
import { hazardsIn, saveSkill } from "../skills/store.ts";
import { type CheckedRoutine, checkRoutine } from "./check.ts";
import { hasFailedStep } from "./commands.ts";
import { keyOfCue } from "./cues.ts";
import { MIN_SESSIONS, type Routine, routinesIn, sessionsOf } from "./find.ts";
import { routineQuestion } from "./question.ts";
import type { Request } from "./requests.ts";
import { nameOf, routineSkill, skillFor } from "./skill.ts";

const MAX_ROUTINES_PER_RUN = 8;

/** What a model has seen of a routine: how many sessions, and the time of the latest request. */
interface Receipt {
  sessions: number;
  through: string;
}

function receiptFile({ project }: Store, { cues }: Routine): string {
  return join(project.localDir, "learning", "routines", fingerprint(keyOfCue(cues[0] ?? "")));
}

/** Why a routine is worth a call now. Asking again each time its sessions double keeps the calls few. */
function reasonToAsk(store: Store, routine: Routine, skill: Skill | undefined): string | undefined {
  if (skill && (skill.status === "retired" || skill.authorship === "hand-written")) return undefined;
  const receipt = parseObject(readText(receiptFile(store, routine)) ?? "") as Receipt | undefined;
  const sessions = sessionsOf(routine.requests).length;
  const since = routine.requests.filter(({ turn }) => turn.at > (receipt?.through ?? ""));
  if (skill && hasFailedStep(stepsOf(skill), since)) return "a step failed";
  // A teammate's skill is not rewritten only because this clone has runs of its own.
  if (skill && (skill.origin !== "here" || skill.authorship !== "learned")) return undefined;
  return !receipt || sessions >= 2 * receipt.sessions ? `asked for in ${sessions} sessions` : undefined;
}

/** A risky note must not keep the steps from use, so they go first and it waits as a revision. */
function save(store: Store, checked: CheckedRoutine, routine: Routine, author: string): Taught {
  const skills = listSkills(store);
  const name = nameOf(checked, routine, skills);
  const earlier = skills.find((skill) => skill.name === name);
  if (earlier?.status === "retired") return { outcome: "known", reason: `see ${name} (retired)` };
  const cues = [...new Set([...(earlier?.cues ?? []), ...checked.cues])];
  const said = routine.requests.flatMap(({ turn, next = "" }) => [turn.text, next]);
  const personal = quotesUser([checked.when, ...checked.steps, ...checked.notes].join("\n"), said);
  const hold = [
    ...checked.hold,
    ...(earlier && wasTested(earlier) ? [`replaces a skill that was ${earlier.trust}`] : []),
  ];
  const saveWith = (notes: string[]) =>
    saveSkill(store, routineSkill({ ...checked, cues, notes }, routine, author, skills), { hold, personal });
  const harmless = checked.notes.filter((note) => hazardsIn(checked, note).length === 0);
  const first = saveWith(harmless);
  const waiting = harmless.length < checked.notes.length ? saveWith(checked.notes) : undefined;
  const reasons = [
    ...checked.leftOff.map((note) => `left off, as too few runs bear it out: "${note}"`),
    ...(waiting?.outcome === "held" ? [`a note waits for approval. ${waiting.reason}`] : []),
  ];
  const reason = reasons.join("; ") || undefined;
  return first.outcome === "unchanged" ? { outcome: "known", reason } : { outcome: "learned", reason, skill: first };
}

/** With a model for each host, a user's words go only to the one that they were said to. */
function shareOfOneModel(routine: Routine, models: Models): { routine: Routine; model: Model } | undefined {
  const byHost = new Map(routine.requests.map(({ session }) => [session.host, session]));
  const chosen = new Map([...byHost].map(([host, session]) => [host, models.of(session)]));
  const shares = [...chosen.values()].flatMap((model) => {
    if ("problem" in model) return [];
    const requests = routine.requests.filter(({ session }) => (chosen.get(session.host) as Model).name === model.name);
    return sessionsOf(requests).length >= MIN_SESSIONS ? { routine: { ...routine, requests }, model } : [];
  });
  return shares.sort((a, b) => b.routine.requests.length - a.routine.requests.length)[0];
}

/** Yields what became of each routine that was worth a call. Each is saved before the next call is made. */
export async function* writeRoutines(
  store: Store,
  history: readonly Request[],
  models: Models,
  dryRun = false,
): AsyncGenerator<LearnedRoutine> {
  const { root } = store.project;
  let calls = 0;
  for (const { routine, model } of routinesIn(history).flatMap((found) => shareOfOneModel(found, models) ?? [])) {
    const { cues, requests } = routine;
    const skill = skillFor(listSkills(store), routine);
    const reason = reasonToAsk(store, routine, skill);
    if (!reason) continue;
    const { question, shown } = routineQuestion(requests, {
      root,
      inputTokens: model.inputTokens,
      earlier: skill?.body,
    });
    if (sessionsOf(shown).length < MIN_SESSIONS) {
      yield { cues, outcome: "skipped", reason: 'three of its runs do not fit "contextTokens"' };
      continue;
    }
    if (++calls > MAX_ROUTINES_PER_RUN) return;
    if (dryRun) {
      yield { cues, outcome: "planned", reason, request: toSend(question) };
      continue;
    }
    const checked = await askUntilGrounded(model, question, (answer) =>
      answer.isWorthIt
        ? checkRoutine(answer, { routine, shown, history, root, isRevision: skill !== undefined })
        : undefined,
    );
    let taught: Taught = { outcome: "no-lesson" };
    if (checked)
      taught =
        "fault" in checked ? { outcome: "rejected", reason: checked.fault } : save(store, checked, routine, model.name);
    const receipt: Receipt = { sessions: sessionsOf(requests).length, through: requests.at(-1)?.turn.at ?? "" };
    writeText(receiptFile(store, routine), JSON.stringify(receipt));
    yield { cues, ...taught };
  }
}
