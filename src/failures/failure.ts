import type { Fix } from "../evidence/episodes/fix.ts";
import type { Moment } from "../evidence/episodes/trail.ts";
import type { Reach } from "../evidence/episodes/workaround.ts";
import type { SimpleCommand } from "../evidence/shell/command.ts";
import type { Problem } from "../evidence/toolchains/problem.ts";
import type { Trigger } from "../evidence/triggers.ts";

/** Everything that this clone's sessions have shown of one failure. */
export interface Failure {
  id: string;
  /** The command, the error, the host, the platform and the worktree of its latest sighting. */
  command: SimpleCommand;
  problem: Problem;
  host?: string;
  platform?: string;
  worktree?: string;
  /** The part of a command that brings it on. */
  trigger: Trigger;
  status: "open" | "resolved";
  /** What last ended it. It is kept when the failure comes back. */
  fix?: Fix;
  /** Marks of the working form: a command that has one does not bring the failure on. */
  unless: string[];
  reach?: Reach;
  /** When the fix was last seen to work. */
  fixedAt?: string;
  /** What was last tried and did not help. */
  attempt?: Fix;
  /** It has never been the first error of its run. It is recalled, but the first one speaks for the command. */
  beside?: boolean;
  /** The ids of its sightings from another folder, or with a part of its report cut off. */
  aliases?: string[];
  /** Its check has both failed and passed on the same code. */
  flaky: boolean;
  occurrences: number;
  sessions: number;
  firstAt: string;
  lastAt: string;
  /** Where it was first seen. */
  source: { host: string; session: string; step: string };
  /** The failures since its command last worked. Absent while the command works or its cause is gone. */
  streak?: { occurrences: number; sessions: number; lastSession: string; workedAround: boolean };
  /** Its program was on no folder of the hook's own PATH either, when it last failed. */
  wasOffPath?: boolean;
  /** When its command last worked as it stood. */
  retiredAt?: string;
}

/** The part of a failure that one session's episode has too. */
export type Story = Pick<Failure, "command" | "problem" | "trigger" | "fix" | "flaky">;

/** One moment in a failure's history. */
export interface FailureEvent {
  what: "failed" | "resolved" | "retired";
  at: string;
  /** The session's key, and the step in its journal. */
  session: string;
  step: number;
  /** What had been done before that step: an attempt if it failed, and the fix if it was resolved. */
  change?: Moment & { fix: Fix };
}

/** A failure that other sessions met before. */
export interface Recognition {
  failure: Failure;
  /** The error of this run by which it was recognised. Absent when the output names no cause, and only the command is known. */
  problem?: Problem;
  /** How many other sessions met it. */
  sessions: number;
  /** What ended that error. */
  fix?: Fix;
  /** The file that the error was in then, if it may be in another now. */
  elsewhere?: string;
  /** This run has other errors too, which the fix would leave. */
  isPartial?: boolean;
  /** None of its errors has ever been seen to end in a known way. */
  isUnsolved?: boolean;
  /** Some of those sessions saw the same word refused in other terms. */
  saidOtherwise?: boolean;
  /** Of a test that failed before: whether it then failed in another way, or in a way that was not seen. */
  complaint?: "other" | "unknown";
}
