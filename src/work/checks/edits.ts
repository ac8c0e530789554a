import { readRun } from "../../evidence/outcome.ts";
import { shellEdits } from "../../evidence/shell/edits.ts";
import { isOutside } from "../../evidence/shell/parse.ts";
import type { Event } from "../../journal/event.ts";
import type { Batch, Store } from "../../memory/store.ts";

// When an agent last edited each file. A snapshot does not look into ignored folders, so this is how an edit there is seen.

export const AGENT_EDITS_SCHEMA = `
  create table agent_edits(tree text, path text, "order" integer, primary key(tree, path)) without rowid;
  create index agent_edits_by_order on agent_edits(tree, "order")`;

function editedBy(event: Event, root: string): string[] {
  if (event.kind !== "command") return event.kind === "edit" ? event.paths : [];
  if (event.status === "rejected" || event.status === "not-run") return [];
  return shellEdits(readRun(event, root).commands, root).map(({ path }) => path);
}

export function indexEdits({ db }: Store, { session, steps }: Batch): void {
  const sql = `insert into agent_edits values (?, ?, ?3) on conflict do update set "order" = max("order", ?3)`;
  for (const { event } of steps) {
    if (!("order" in event) || event.order === undefined) continue;
    for (const path of editedBy(event, session.root)) {
      if (!isOutside(path)) db.run(sql, session.worktree ?? "", path, event.order);
    }
  }
}

/** The files in this working tree that any agent has edited since. */
export function editedAfter({ db, project }: Store, order: number): string[] {
  const sql = `select path from agent_edits where tree = ? and "order" > ?`;
  return db.all<{ path: string }>(sql, project.worktree, order).map(({ path }) => path);
}
