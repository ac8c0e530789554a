import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import * as z from "zod";
import { withStore } from "../lifecycle/open.ts";
import { BASES, KINDS } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { CarryoverError, type ErrorCode, messageOf } from "../project/errors.ts";
import { shapeProblems } from "../project/shape-problems.ts";
import { review } from "../review/review.ts";
import { changeRecord, forgetInPage, keepInPage, RECORD_CHANGE } from "./changes/records.ts";
import { decideInPage, REVIEW_CHANGE } from "./changes/review.ts";
import { changeSkill, SKILL_CHANGE } from "./changes/skills.ts";
import { UndoStack } from "./changes/undo-stack.ts";
import { failuresView, failureView } from "./views/failures.ts";
import { memoryView, recordView } from "./views/memory.ts";
import { nowView } from "./views/now.ts";
import { projectView } from "./views/project.ts";
import { remarksView } from "./views/remarks.ts";
import { replayView } from "./views/replay.ts";
import { searchView } from "./views/search.ts";
import { sessionsView } from "./views/sessions.ts";
import { skillsView, skillView } from "./views/skills.ts";
import { trendsView } from "./views/trends.ts";

const MAX_BODY_BYTES = 1024 * 1024;
const STATUS_OF_CODE: Partial<Record<ErrorCode, 404 | 409 | 413>> = { NOT_FOUND: 404, REFUSED: 409, TOO_LARGE: 413 };

const text = z.string().max(2_000).optional();
const whole = z.coerce.number().int().positive().max(1_000_000);
// A pasted command may be long.
const list = z.object({ q: z.string().max(10_000).optional(), limit: whole.default(50) });
const oneOf = <const Names extends readonly string[]>(names: Names) => z.enum(names).optional();

const QUERIES = {
  now: z.object({ task: text, budget: whole.optional() }),
  sessions: list.extend({ host: text, branch: text }),
  replay: z.object({ step: whole.optional(), only: oneOf(["failures", "edits", "told"]) }),
  failures: list.extend({ only: oneOf(["open", "resolved", "repeated"]) }),
  memory: list.extend({
    kind: oneOf(KINDS),
    basis: oneOf(BASES),
    state: oneOf(["current", "suggested", "stale", "contradicted", "superseded", "archived"]),
    only: oneOf(["pinned", "shared", "local", "team", "library"]),
  }),
};

const FIELD_NAMES = { q: "The search", task: "The task", budget: "The budget", step: "The step", text: "The text" };

function answerError(error: Error, context: Context): Response {
  if (error instanceof z.ZodError)
    return context.json({ error: shapeProblems(error, "The request", FIELD_NAMES) }, 400);
  const status = error instanceof CarryoverError ? (STATUS_OF_CODE[error.code] ?? 400) : 500;
  return context.json({ error: messageOf(error) }, status);
}

function tooLarge(): never {
  throw new CarryoverError("TOO_LARGE", `A change holds at most ${MAX_BODY_BYTES / 1024} KB. Shorten the text.`);
}

async function bodyOf<Shape>(context: Context, schema: z.ZodType<Shape>): Promise<Shape> {
  return schema.parse(await context.req.json().catch(() => undefined));
}

/** Each request opens the store afresh, so it sees what hooks and editors have written since the last. */
export function createApi(cwd: string): Hono {
  const undos = new UndoStack();
  const answer = async (context: Context, work: (store: Store) => unknown): Promise<Response> =>
    context.json((await withStore(cwd, work)) as object);
  const api = new Hono().onError(answerError).use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge }));
  const read = (path: string, view: (store: Store, query: unknown, id: string) => unknown): void => {
    api.get(path, (context) =>
      answer(context, (store) => view(store, context.req.query(), context.req.param("id") ?? "")),
    );
  };

  api.get("/project", (context) => context.json(projectView(cwd, undos)));
  read("/now", (store, query) => nowView(store, QUERIES.now.parse(query)));
  read("/sessions", (store, query) => sessionsView(store, QUERIES.sessions.parse(query)));
  read("/sessions/:id", (store, query, id) => replayView(store, id, QUERIES.replay.parse(query)));
  read("/search", (store, query) => searchView(store, QUERIES.sessions.parse(query)));
  read("/failures", (store, query) => failuresView(store, QUERIES.failures.parse(query)));
  read("/failures/:id", (store, _, id) => failureView(store, id));
  read("/memory", (store, query) => memoryView(store, QUERIES.memory.parse(query)));
  read("/memory/:id", (store, _, id) => recordView(store, id));
  read("/remarks", (store, query) => remarksView(store, list.parse(query)));
  read("/review", (store) => review(store));
  read("/skills", skillsView);
  read("/skills/:id", (store, _, id) => skillView(store, id));
  read("/trends", trendsView);

  api.post("/memory/:id", async (context) => {
    const change = await bodyOf(context, RECORD_CHANGE);
    return answer(context, (store) => undos.make(() => changeRecord(store, context.req.param("id"), change)));
  });
  api.post("/review/:id", async (context) => {
    const change = await bodyOf(context, REVIEW_CHANGE);
    return answer(context, (store) => undos.make(() => decideInPage(store, context.req.param("id"), change)));
  });
  api.post("/skills/:id", async (context) => {
    const change = await bodyOf(context, SKILL_CHANGE);
    return answer(context, (store) => undos.make(() => changeSkill(store, context.req.param("id"), change)));
  });
  api.post("/remarks/:id", async (context) => {
    const { action } = await bodyOf(context, z.object({ action: z.enum(["keep", "forget"]) }));
    const change = action === "keep" ? keepInPage : forgetInPage;
    return answer(context, (store) => undos.make(() => change(store, context.req.param("id"))));
  });
  api.post("/undo", (context) => answer(context, (store) => undos.undo(store)));
  return api;
}
