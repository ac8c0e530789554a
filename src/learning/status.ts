import type { Store } from "../memory/store.ts";
import { count, tokensText } from "../project/text.ts";
import { AUTO } from "./models/choice.ts";
import { leftToday, type Spend, spentInLastDays, spentToday } from "./models/usage.ts";
import { type Failures, queued, readFailures } from "./queue.ts";
import { isAutomatic, readSettings, readsOnlyBadSessions } from "./settings.ts";
import { listSkills } from "./skills/catalog.ts";
import type { Skill } from "./skills/skill.ts";

export interface LearningStatus {
  automatic: boolean;
  /** The user has yet to agree that the model reads every session. */
  readsOnlyBadSessions: boolean;
  /** Null when learning uses templates alone. */
  model: string | null;
  spentToday: Spend;
  spentIn30Days: Spend;
  leftToday: Spend;
  /** Sessions that wait to be learned from. */
  queued: number;
  failures: Failures | null;
  skills: Record<Skill["status"], number>;
}

export function learningStatus(store: Store): LearningStatus {
  const settings = readSettings();
  const skills = { active: 0, pending: 0, retired: 0 };
  for (const { status } of listSkills(store)) skills[status]++;
  return {
    automatic: isAutomatic(store.project, settings),
    readsOnlyBadSessions: readsOnlyBadSessions(store.project, settings),
    model: settings.model ?? null,
    spentToday: spentToday(),
    spentIn30Days: spentInLastDays(30),
    leftToday: leftToday(settings),
    queued: queued(store.project).length,
    failures: readFailures(store.project) ?? null,
    skills,
  };
}

/** The status as lines for a person. */
export function describeLearning(status: LearningStatus): string[] {
  const { model, spentToday: spent, leftToday: left, failures, skills } = status;
  const spend = ({ calls, tokens }: Spend): string => `${count(calls, "call")} and ${tokensText(tokens)}`;
  const author = model === AUTO ? "a small model of each session's own agent" : model || "no model set";
  return [
    `Learning: ${status.automatic ? "automatic" : "on request"}, with ${author}`,
    status.readsOnlyBadSessions &&
      "Reader: off. The model sees only sessions that went badly. To have it read what you say in each: carryover learn --auto on",
    `Skills: ${skills.active} in use${skills.pending > 0 ? `, ${skills.pending} to review (carryover skills list)` : ""}`,
    (model || spent.calls > 0) && `Budget: ${spend(spent)} used today; ${spend(left)} left`,
    status.spentIn30Days.calls > 0 && `Spent: ${spend(status.spentIn30Days)} in 30 days, in all your repositories`,
    status.queued > 0 && `Queued: ${count(status.queued, "session")} (carryover learn)`,
    failures && `Failing: learning failed ${count(failures.count, "time")} in a row. ${failures.message}`,
  ].filter((line) => typeof line === "string");
}
