import { join } from "node:path";
import type { Store } from "../../memory/store.ts";
import { readText, writeText } from "../../project/files.ts";
import { fingerprint } from "../../project/text.ts";
import { groundOf, quotesUser } from "../grounding.ts";
import { type Model, toSend } from "../models/model.ts";
import type { Taught } from "../operations.ts";
import { listSkills } from "../skills/catalog.ts";
import { skillId } from "../skills/match.ts";
import { saveSkill } from "../skills/store.ts";
import { eventsOf, type Trajectory, userWordsOf } from "../trajectory.ts";
import { type CheckedLesson, checkLesson, type Refusal } from "./check.ts";
import { type Peers, withoutBoilerplate } from "./peers.ts";
import { askUntilGrounded, lessonQuestion } from "./question.ts";
import { renderLesson } from "./render.ts";
import { type Struggle, struggleOf } from "./struggle.ts";
import { findTwin, freeName, isTaught, reviseTwin, wasTested } from "./twins.ts";

/** The model's lesson as the checks leave it; undefined where it finds none. */
type Answer = CheckedLesson | Refusal | undefined;

function keep(store: Store, checked: Answer, trajectory: Trajectory, author: string): Taught {
  if (!checked) return { outcome: "no-lesson" };
  if ("fault" in checked) return { outcome: "rejected", reason: checked.fault };

  const draft = renderLesson(checked, trajectory, author);
  const skills = listSkills(store);
  const twin = findTwin(skills, draft);
  const wasShown = eventsOf(trajectory, "told").some((told) => twin && told.ids.includes(skillId(twin.name)));
  const proposed = twin ? reviseTwin(twin, draft, wasShown) : { ...draft, name: freeName(skills, draft.name) };
  if (!proposed) return { outcome: "known", reason: `see ${twin?.name} (${twin?.status})` };

  const keepsText = twin?.body === proposed.body;
  const hold = [
    ...(keepsText ? [] : checked.hold),
    ...(twin && !keepsText && wasTested(twin) ? [`replaces a skill that was ${twin.trust}`] : []),
  ];
  if (keepsText && twin.status === "pending") return { outcome: "known", reason: `see ${twin.name} (pending)` };
  // A benchmark's prompt is nobody's own words, and its next run has the same machine.
  const personal =
    trajectory.session.task === undefined &&
    (quotesUser(
      `${proposed.description}\n${proposed.body}`,
      userWordsOf(trajectory).map(({ text }) => text),
    ) ||
      (checked.basis === "observed-fix" && checked.setback?.isLocal && !twin?.shared));
  const skill = saveSkill(store, proposed, { hold, personal: personal && !keepsText });
  return skill.outcome === "unchanged"
    ? { outcome: "known", reason: `see ${skill.name}` }
    : { outcome: "learned", skill };
}

/** A trap that catches session after session needs one lesson, not one call each time. */
function metOnlyKnownTraps(store: Store, { reasons, setbacks }: Struggle): boolean {
  if (reasons.join() !== "trap") return false;
  const skills = listSkills(store);
  return setbacks.every(({ isTrap, symptom, remedy }) => !isTrap || isTaught(skills, symptom, remedy?.command));
}

/** Asks the model for one session's lesson, checks it and saves it. The same question is never paid for twice. */
export async function teach(
  store: Store,
  trajectory: Trajectory,
  model: Model,
  peers: Peers,
  dryRun = false,
): Promise<Taught> {
  const { project } = store;
  const struggle = struggleOf(trajectory);
  if (struggle.reasons.length === 0) return { outcome: "skipped", reason: "nothing went wrong" };
  if (metOnlyKnownTraps(store, struggle)) return { outcome: "skipped", reason: "a skill covers it already" };
  const { passing } = peers;
  const receipt = join(project.localDir, "learning", "asked", trajectory.key);
  const asked = fingerprint(
    [
      model.name,
      Boolean(passing),
      eventsOf(trajectory, "prompt", "feedback", "command", "edit", "reward").length,
    ].join(),
  );
  if (readText(receipt) === asked) return { outcome: "skipped", reason: "learned from already" };
  const { question, digest } = lessonQuestion(
    withoutBoilerplate(trajectory, peers),
    struggle,
    model.inputTokens,
    passing,
  );
  if (dryRun) return { outcome: "planned", reason: struggle.reasons.join(", "), request: toSend(question) };

  const ranHere = !trajectory.transcript || trajectory.session.root === project.root;
  const both = { ...trajectory, steps: [...trajectory.steps, ...(passing?.steps ?? [])] };
  const ground = groundOf(both, ranHere ? project.root : undefined);
  const lesson = await askUntilGrounded(model, question, (answer) =>
    answer.hasLesson ? checkLesson(answer, { trajectory, struggle, digest, ground, passing }) : undefined,
  );
  const taught = keep(store, lesson, trajectory, model.name);
  writeText(receipt, asked);
  return taught;
}
