// Which sessions the dreams so far were given.
import { join } from "node:path";
import { saveRecord } from "../../memory/save.ts";
import type { Store } from "../../memory/store.ts";
import { putFile } from "../../memory/undo.ts";
import { readText } from "../../project/files.ts";
import { asArray, asObject, asString, asStrings, type JsonObject, parseObject } from "../../project/json.ts";
import type { Project } from "../../project/project.ts";

export const dreamFolder = ({ localDir }: Project): string => join(localDir, "learning", "dream");

const stateFile = (project: Project): string => join(dreamFolder(project), "state.json");
const stateOf = (project: Project): JsonObject => parseObject(readText(stateFile(project)) ?? "") ?? {};

export const dreamtSessions = (project: Project): string[] => asStrings(stateOf(project).sessions);

export function saveDreamtSessions(project: Project, sessions: string[]): void {
  putFile(project, stateFile(project), JSON.stringify({ sessions }));
}

/** Version 0.1.0 kept a memory folder's items in this file, and nowhere else. They become records. */
export function migrateItems(store: Store): void {
  for (const item of asArray(stateOf(store.project).items).map(asObject)) {
    const field = (key: string): string => asString(item[key]) ?? "";
    const sessions = asStrings(item.sessions);
    if (item.ended || item.hold) continue;
    const [at, step] = [field("at"), String(item.step)];
    const quotes = sessions.map((session) => ({ text: field("quote"), at, session, step }));
    saveRecord(
      store,
      {
        ...{ id: field("id"), text: field("text"), created: at, source: { session: field("session"), step } },
        ...(item.origin === "user" ? { basis: "user", quotes } : { basis: "inferred" }),
        kind: item.type === "user" ? "preference" : "fact",
        suggested: (item.tentative === true && sessions.length < 2) || undefined,
        extra: { memory: field("type") },
      },
      { scope: "personal" },
    );
  }
}
