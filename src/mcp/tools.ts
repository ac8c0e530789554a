import * as z from "zod";
import { show } from "../context/recall.ts";
import { finalize } from "../lifecycle/finalize.ts";
import { guard } from "../lifecycle/guard.ts";
import { log } from "../lifecycle/log.ts";
import { map } from "../lifecycle/map.ts";
import {
  briefText,
  doubtsAbout,
  finalizeText,
  guardText,
  logText,
  recallText,
  recordText,
} from "../lifecycle/readable.ts";
import { recallWithRemarks } from "../lifecycle/recall.ts";
import { resume } from "../lifecycle/resume.ts";
import { KINDS, MOMENTS, SCOPES } from "../memory/record.ts";
import { rememberQuoted } from "../statements/from-agent.ts";
import { TASK_ACTIONS, task } from "../work/task.ts";
import { TASK_STATUSES } from "../work/tasks.ts";
import { defineTool, type Tool } from "./tool.ts";

const text = z.string().optional();
const texts = z.array(z.string()).optional();
const whole = z.int().nonnegative().optional();
const kind = z.enum(KINDS).optional();

const withNotice = (answer: string, notice?: string): string => (notice ? `${answer}\n${notice}` : answer);

export const TOOLS: Tool[] = [
  defineTool({
    name: "resume",
    description: "Brief: work in progress, what is verified, known traps.",
    readOnly: true,
    input: { task: text, budget: whole },
    run: async (store, options) => briefText(await resume(store, options)),
  }),
  defineTool({
    name: "recall",
    description: "Search memory and past failures, or read one record by id.",
    readOnly: true,
    input: { query: text, id: text, kind, path: text, asOf: text, limit: whole, all: z.boolean().optional() },
    run: (store, { id, ...options }) =>
      id
        ? recordText(store, show(store, id))
        : recallText(recallWithRemarks(store, options), { more: "limit", all: "all=true" }),
  }),
  defineTool({
    name: "remember",
    description: "Keep what later sessions need. quote: the user's exact words.",
    readOnly: false,
    input: {
      text: z.string(),
      kind,
      scope: z.enum(SCOPES).optional(),
      paths: texts,
      supersedes: text,
      reason: text,
      rejected: texts,
      quote: text,
      when: z.array(z.enum(MOMENTS)).optional(),
      enforce: text,
    },
    run(store, options) {
      const { id, redacted, note } = rememberQuoted(store, options, "claimed");
      const advises = show(store, id).rule?.onlyAdvises;
      const power = advises ? [`Its rule only advises, because ${advises.reason}.`] : [];
      return [
        `Remembered ${id}.`,
        ...[redacted, note].filter(Boolean),
        ...power,
        ...doubtsAbout(store, id, "supersedes"),
      ].join("\n");
    },
  }),
  defineTool({
    name: "task",
    description: "Track work that outlasts a session. start needs a goal.",
    readOnly: false,
    input: {
      action: z.enum(TASK_ACTIONS),
      id: text,
      goal: text,
      status: z.enum(TASK_STATUSES).optional(),
      next: text,
      hypothesis: text,
      discarded: texts,
      files: texts,
      risks: texts,
      questions: texts,
      settled: texts,
    },
    run(store, options) {
      const { tasks, redacted } = task(store, options);
      return withNotice(
        JSON.stringify(tasks.map(({ id, status, goal, next }) => ({ id, status, goal, next }))),
        redacted,
      );
    },
  }),
  defineTool({
    name: "finalize",
    description: "Write a handoff for teammates. Names what is unproven.",
    readOnly: false,
    input: { summary: text, next: text },
    run(store, options) {
      const result = finalize(store, options);
      return withNotice(finalizeText(result), result.redacted);
    },
  }),
  defineTool({
    name: "guard",
    description: "Check a command or paths to edit; with neither, finishing. Runs nothing.",
    readOnly: true,
    input: { command: text, paths: texts },
    run: (store, options) => guardText(guard(store, options)),
  }),
  defineTool({
    name: "log",
    description: "List, search or read sessions; recovers what compaction dropped.",
    readOnly: true,
    input: { session: text, search: text, from: whole, to: whole },
    run: (store, options) => logText(log(store, options), "from", options.search),
  }),
  defineTool({
    name: "map",
    description: "The files and symbols that matter most for a query.",
    readOnly: true,
    input: { query: text, budget: whole },
    run: async (store, options) => (await map(store, options)).text || "No files to map.",
  }),
];
