import { episodesOf } from "../../evidence/episodes/episodes.ts";
import { marksOf } from "../../evidence/episodes/workaround.ts";
import { readRun } from "../../evidence/outcome.ts";
import { isInterpreter, isPassive, isSystemTool } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import { triggersOf } from "../../evidence/triggers.ts";
import type { Failure } from "../../failures/failure.ts";
import { remedyOf } from "../setbacks.ts";
import { eventsOf, type Trajectory } from "../trajectory.ts";

/** A command that worked and that another session could run as it stands. */
export interface Deed {
  text: string;
  step: number;
}

/** What code alone can learn from one session. It is plain data, so it can be cached. */
export interface Habits {
  key: string;
  at: string;
  /** Failures that another command or a set-up step ended. */
  traps: Failure[];
  deeds: Deed[];
  /** The trigger keys of commands that worked as they stood, with no variable or set-up to help them. */
  worked: string[];
}

const MOST = { deeds: 200, deedLength: 100, worked: 400 };

function isRepeatable(command: SimpleCommand): boolean {
  const isInline = isInterpreter(command) && command.args.some((word) => /^-[cep]?$/.test(word));
  const isAside = isPassive(command) || isSystemTool(command) || /^(?:git|gh)$/.test(command.program);
  const isAsking = command.args.some((word) => /^--(?:help|version)$/.test(word));
  const isPlain = command.text.length <= MOST.deedLength && !/[\n`$]|\/tmp\//.test(command.text) && !command.input;
  return isPlain && command.program !== "" && !isAside && !isInline && !isAsking;
}

function trapsOf({ key, session, steps }: Trajectory): Failure[] {
  return episodesOf(steps, session.root)
    .filter((episode) => remedyOf(episode))
    .map(({ id, command, problem, trigger, fix, step, flaky }) => {
      const at = steps.find(({ number }) => number === step)?.event.at ?? "";
      const once = { occurrences: 1, sessions: 1 };
      return {
        ...{ id, command, problem, trigger, fix, flaky, ...once, firstAt: at, lastAt: at, unless: [] },
        status: "resolved",
        source: { host: session.host, session: session.id, step: String(step) },
        streak: fix?.kind === "command" ? { ...once, lastSession: key, workedAround: true } : undefined,
      };
    });
}

export function habitsOf(trajectory: Trajectory): Habits {
  const { key, session, steps } = trajectory;
  const traps = trapsOf(trajectory);
  const deeds: Deed[] = [];
  const worked = new Set<string>();
  for (const event of eventsOf(trajectory, "command")) {
    for (const command of readRun(event, session.root).commands.filter(({ outcome }) => outcome === "passed")) {
      if (isRepeatable(command)) deeds.push({ text: command.text, step: event.step });
      if (isPassive(command) || marksOf(command, event.escalated).some((mark) => !mark.startsWith("-"))) continue;
      const hasFlags = marksOf(command).length > 0;
      for (const { key, role } of triggersOf(command, session.root))
        if (role !== "command" || !hasFlags) worked.add(key);
    }
  }
  for (const trap of traps) worked.delete(trap.trigger.key);
  return {
    key,
    at: steps[0]?.event.at ?? "",
    traps,
    deeds: deeds.slice(-MOST.deeds),
    worked: [...worked].slice(-MOST.worked),
  };
}
