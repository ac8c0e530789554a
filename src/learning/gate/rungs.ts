import { estimateTokenCount } from "tokenx";
import { OMITTED } from "../../evidence/lean-command.ts";
import { outcomeOf } from "../../evidence/outcome.ts";
import { redact } from "../../journal/redact.ts";
import type { Store } from "../../memory/store.ts";
import { inEmptyFolder } from "../../project/program.ts";
import { oneLine } from "../../project/text.ts";
import { visibleText } from "../../safety/hazards.ts";
import { squeeze } from "../../text/code-spans.ts";
import { likeness } from "../../text/likeness.ts";
import { selectSessions } from "../../work/sessions.ts";
import { activeSkills } from "../skills/catalog.ts";
import { skillsMatchingFailure, skillsMatchingPrompt } from "../skills/match.ts";
import { isSkillName, type SkillDraft } from "../skills/skill.ts";
import { fromJournals } from "../sources.ts";
import { eventsOf, type Trajectory } from "../trajectory.ts";
import { placeIn, shell } from "./place.ts";

export interface Finding {
  result: "passed" | "failed" | "skipped";
  detail: string;
}

const MOST = { description: 1_024, bodyTokens: 5_000, likeness: 0.9, otherSessions: 50 };

export function checkForm(store: Store, { name, description, body }: SkillDraft): Finding {
  const text = `${description}\n${body}`.replaceAll("\r", "");
  const twin = activeSkills(store).find(
    (other) => other.name !== name && likeness(`${other.description}\n${other.body}`, text) >= MOST.likeness,
  );
  const faults = [
    !isSkillName(name) && "Its name must be up to 64 lower-case letters, digits and single hyphens.",
    description.length > MOST.description && `Its description is over ${MOST.description} characters.`,
    !body.trim() && "It has no body.",
    estimateTokenCount(body) > MOST.bodyTokens && `Its body is over ${MOST.bodyTokens} tokens.`,
    redact(text) !== text && "It holds what looks like a secret.",
    // Emoji are joined and styled by invisible characters, which hide nothing.
    squeeze(visibleText(text)) !== squeeze(text.replace(/\u200d|\ufe0f/g, "")) &&
      "It holds text that a reader would not see.",
    twin && `It repeats ${twin.name}.`,
  ].filter(Boolean);
  if (faults.length > 0) return { result: "failed", detail: faults.join(" ") };
  return { result: "passed", detail: "Name, size and text are in order." };
}

/** Requests that no one skill should answer many of. */
const EVERYDAY_REQUESTS = [
  "Explain what this function does.",
  "Rename this variable everywhere it is used.",
  "Fix the typo in the README.",
  "Add a test for the empty case.",
  "Review my last commit.",
  "Why is the build so slow?",
  "Refactor this file into smaller functions.",
  "Update the code to handle errors.",
];

/** Tries the hooks' own matching on the requests that the skill is for, and on others. */
export function checkFindable(store: Store, skill: SkillDraft, instructions: readonly string[]): Finding {
  const firesOn = (prompt: string): boolean => skillsMatchingPrompt([skill], prompt).length > 0;
  const firesIn = (trajectory: Trajectory): boolean =>
    eventsOf(trajectory, "prompt").some(({ text }) => firesOn(text)) ||
    eventsOf(trajectory, "command").some(
      (event) =>
        outcomeOf(event) === "failed" && skillsMatchingFailure([skill], event, trajectory.session.root).length > 0,
    );
  const among = "key in (select value from json_each(?))";
  const keys = [JSON.stringify(skill.sessions)];
  const related = [
    ...instructions.map(firesOn),
    ...Array.from(fromJournals(store, selectSessions(store, among, keys)), firesIn),
  ];
  const goals = selectSessions(store, `not ${among}`, keys, MOST.otherSessions).flatMap(
    ({ progress }) => progress.goal ?? [],
  );
  const others = [...EVERYDAY_REQUESTS, ...goals].map(firesOn);
  const [hits, strays] = [related.filter(Boolean).length, others.filter(Boolean).length];
  const detail = `It fires on ${hits} of ${related.length} requests that it is for, and on ${strays} of ${others.length} others.`;
  if (strays > others.length / 2) return { result: "failed", detail: `${detail} Narrow its description.` };
  if (related.length === 0)
    return { result: "skipped", detail: "None of its sessions is here to try it on. Give --tasks." };
  if (hits >= related.length / 2) return { result: "passed", detail };
  return { result: "failed", detail: `${detail} Describe it in those requests' words.` };
}

/** Runs the recorded commands in a clone at the recorded commit: the first must fail, and the remedy pass. */
export function checkReproduced(store: Store, { failing, remedy, commit = "HEAD" }: SkillDraft): Promise<Finding> {
  return inEmptyFolder(async (folder): Promise<Finding> => {
    if (!failing || !remedy) return { result: "skipped", detail: "It records no failing command with a remedy." };
    if ((failing + remedy).includes(OMITTED))
      return { result: "skipped", detail: "Values were left out of its commands, so they cannot be run as written." };
    const place = placeIn(folder);
    const checkOut = 'git clone -q --no-checkout -- "$ROOT" . && git switch -q --detach -- "$COMMIT"';
    const cloned = await shell(place, checkOut, { variables: { ROOT: store.project.root, COMMIT: commit } });
    if (cloned.exitCode !== 0)
      return { result: "skipped", detail: `${commit} could not be checked out: ${oneLine(cloned.output)}` };
    if ((await shell(place, failing)).exitCode === 0)
      return { result: "failed", detail: `\`${failing}\` does not fail at ${commit}.` };
    const { exitCode, output } = await shell(place, remedy);
    if (exitCode === 0) return { result: "passed", detail: `\`${failing}\` fails and \`${remedy}\` passes.` };
    return {
      result: "failed",
      detail: `\`${remedy}\` fails too in a fresh clone: ${oneLine(redact(output).slice(-200))}`,
    };
  });
}
