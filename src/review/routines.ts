// Routines that have no skill, each with the commands that its turns had in common.
import { sessionsOf } from "../learning/routines/find.ts";
import { routineOffers } from "../learning/routines/offers.ts";
import { approveSkill, retireSkill, saveSkill } from "../learning/skills/store.ts";
import type { Store } from "../memory/store.ts";
import { count, fingerprint, oneLine } from "../project/text.ts";
import type { Pending } from "./suggestion.ts";

const MAX_QUOTES = 3;

/** An agent manages most routines unaided, so one counts for less than a habit that was asked for as often. */
const WEIGHT_OF_SESSION = 1 / 3;

export function pendingRoutines(store: Store): Pending[] {
  return routineOffers(store).map(({ routine, draft }) => {
    const sessions = sessionsOf(routine.requests).length;
    const turns = new Map(routine.requests.map(({ turn }) => [oneLine(turn.text), turn]));
    return {
      id: fingerprint(`routine ${routine.cues[0]}`).slice(0, 12),
      text: oneLine(`${draft.description} ${draft.body}`, 1_000),
      quotes: [...turns].slice(-MAX_QUOTES).map(([text, { at, session }]) => ({ text, at, session })),
      sessions,
      why: `You asked for it in ${count(sessions, "session")}, and the agent ran these commands in most of them.`,
      effect: `It becomes the skill .agents/skills/${draft.name}, which agents are told when you ask again.`,
      choices: ["keep", "reject"],
      weight: sessions * WEIGHT_OF_SESSION,
      decide({ choice }) {
        const { name, outcome } = saveSkill(store, draft, { personal: choice === "reject" });
        // A retired skill keeps its routine from being offered or written again.
        if (choice === "reject") retireSkill(store, name, "It was rejected in review.");
        // The person has just read all of it.
        else if (outcome === "held") approveSkill(store, name);
        return [];
      },
    };
  });
}
