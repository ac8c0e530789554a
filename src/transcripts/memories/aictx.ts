import { existsSync } from "node:fs";
import { join } from "node:path";
import { CarryoverError } from "../../project/errors.ts";
import { listFolder } from "../../project/files.ts";
import { asArray, asObject, asString, asStrings, type JsonObject, parseObject } from "../../project/json.ts";
import { oneLine } from "../../project/text.ts";
import { timeOf } from "../reading.ts";
import { recordsOnLine } from "../salvage.ts";
import { type MemoryFormat, type Note, readMemoryFile } from "./memory-format.ts";

/** Items are strings, or in later versions objects that hold one. */
function listOf(value: unknown): string[] {
  const textOf = (item: unknown): unknown =>
    asString(item) ?? asObject(item).hypothesis ?? asObject(item).text ?? asObject(item).summary;
  return asStrings([value].flat().map(textOf)).filter((text) => text.trim() !== "");
}

/** A statement, then a labelled line for each list that has anything in it. */
function bodyOf(statement: string, details: Record<string, unknown>): string {
  const lines = Object.entries(details).flatMap(([label, value]) =>
    listOf(value).length > 0 ? `${label}: ${listOf(value).join("; ")}` : [],
  );
  return [statement, ...lines].join("\n\n");
}

function withContent(fields: Record<string, string | string[] | undefined>): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value?.length));
}

function decision(row: JsonObject): Note[] {
  const [statement] = listOf([row.decision, row.title]);
  if (!statement) return [];
  const text = bodyOf(statement, {
    Why: row.rationale,
    Rejected: row.alternatives,
    Constraints: row.constraints,
    Risks: row.risks,
  });
  return [{ key: statement, kind: "decision", text, paths: listOf(row.related_paths ?? row.paths) }];
}

function failure(row: JsonObject): Note[] {
  const [error] = listOf([row.error_text, row.signature]);
  if (!error) return [];
  const [command] = listOf(row.failed_command);
  const text = bodyOf(`${command ? `\`${command}\` failed` : "Failure"}: ${oneLine(error, 300)}`, {
    Tried: row.failed_attempts ?? row.attempted_fix_summary,
    // Most hints are stock sentences that say to look at the failure.
    Hint: listOf(row.resolution_hint).filter((hint) => !/^(?:Inspect|Check|Review|Avoid) .*\bbefore\b/.test(hint)),
    "Said to be": row.status === "resolved" ? "resolved" : undefined,
  });
  return [
    {
      key: asString(row.failure_id) ?? error,
      kind: "failure",
      text,
      paths: listOf(row.related_paths ?? row.files_involved),
    },
  ];
}

function strategy(row: JsonObject): Note[] {
  const [task] = listOf(row.task_text);
  const commands = listOf(row.commands_executed);
  if (
    !task ||
    row.is_failure === true ||
    row.success === false ||
    commands.length + listOf(row.files_edited).length === 0
  )
    return [];
  const text = bodyOf(`To ${task}`, { Edited: row.files_edited, Ran: commands });
  return [{ key: task, kind: "recipe", text, paths: listOf(row.files_edited) }];
}

const SHARED_STATUSES = ["abandoned", "blocked", "paused"];

function task(row: JsonObject): Note[] {
  const [goal] = listOf(row.goal);
  if (!goal) return [];
  const extra = withContent({
    status: row.status === "resolved" ? "done" : (SHARED_STATUSES.find((status) => status === row.status) ?? "active"),
    branch: asString(asObject(row.git_context).branch),
    updated: timeOf(row.updated_at),
    next: asString(row.next_action),
    hypothesis: asString(row.current_hypothesis),
    discarded: [...listOf(row.discarded_hypotheses), ...listOf(row.discarded_paths)],
    files: listOf(row.active_files),
    risks: listOf(row.risks),
    questions: [
      ...[row.uncertainties, row.unverified, row.contract_gaps].flatMap(listOf),
      ...listOf(row.verified).map((claim) => `Claimed, not seen: ${claim}`),
    ],
  });
  return [{ key: asString(row.task_id) ?? goal, kind: "task", text: goal, extra }];
}

function handoff(row: JsonObject): Note[] {
  const [summary] = listOf(row.summary);
  if (!summary) return [];
  const extra = withContent({
    next: listOf(row.next_steps).join("; "),
    steps: listOf(row.open_items),
    files: listOf(row.recommended_starting_points),
    risks: [row.risks, row.blocked].flatMap(listOf),
  });
  return [{ key: "latest", kind: "handoff", text: summary, extra }];
}

/** One document lists the subsystems, or each has a file of its own. */
function subsystems(document: JsonObject): Note[] {
  return asArray(document.subsystems ?? [document.subsystem ?? document]).flatMap((entry) => {
    const row = asObject(entry);
    const [name, description] = listOf([row.name, row.description]);
    if (!name || !description) return [];
    const text = bodyOf(`Subsystem ${name}: ${description}`, {
      "Entry points": row.entry_points,
      Tests: row.relevant_tests,
      Fragile: row.fragile_areas,
    });
    return { key: name, kind: "fact", text, paths: listOf(row.key_paths) };
  });
}

/** By the end of a file's path. Its area memory holds only counters, and older handoffs are overtaken. */
const READERS: [path: RegExp, read: (row: JsonObject) => Note[]][] = [
  [/decisions\.jsonl$/, decision],
  [/failure_patterns\.jsonl$/, failure],
  [/strategies\.jsonl$/, strategy],
  [/threads[\\/][^\\/]+\.json$/, task],
  [/handoffs?\.jsonl?$/, handoff],
  [/semantic_repo(?:[\\/][^\\/]+)?\.json$/, subsystems],
];
const FOLDERS = ["continuity", "continuity/semantic_repo", "failure_memory", "strategy_memory", "tasks/threads"];

function rowsOf(file: string): JsonObject[] {
  const text = readMemoryFile(file);
  if (file.endsWith(".jsonl")) return text.split("\n").flatMap(recordsOnLine);
  const document = parseObject(text);
  if (!document) throw new CarryoverError("INVALID_FILE", "It is not valid JSON. Look for conflict markers, or a cut.");
  return [document];
}

export const aictx: MemoryFormat = {
  name: "aictx",
  title: "AICTX's .aictx",
  recognises: (_names, folder) => aictx.files(folder).length > 0,

  files(folder) {
    const hasLatest = existsSync(join(folder, "continuity/handoff.json"));
    return FOLDERS.flatMap((name) => listFolder(join(folder, name)).map((file) => join(folder, name, file)))
      .filter((file) => READERS.some(([path]) => path.test(file)) && !(hasLatest && file.endsWith("handoffs.jsonl")))
      .sort();
  },

  read(file) {
    const [, read] = READERS.find(([path]) => path.test(file)) ?? [];
    const notes = rowsOf(file)
      .flatMap(
        (row) =>
          read?.(row).map((note) => ({
            ...note,
            created: timeOf(row.timestamp ?? row.created_at ?? row.updated_at),
          })) ?? [],
      )
      .sort((a, b) => (a.created ?? "").localeCompare(b.created ?? ""));
    // A row is written again when it recurs, and union merges repeat rows: the latest stands.
    return [...new Map(notes.map((note) => [note.key, note])).values()];
  },

  discover: (roots) => roots.slice(0, 1).map((root) => ({ path: join(root, ".aictx") })),
};
