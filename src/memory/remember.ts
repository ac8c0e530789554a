import { isDeepStrictEqual } from "node:util";
import { redactionNotice } from "../journal/redact.ts";
import { CarryoverError, oneOf } from "../project/errors.ts";
import { projectPath } from "../project/project.ts";
import { currentBranch } from "../project/refs.ts";
import { anchorTo, presentPath } from "./anchors.ts";
import { share } from "./curate.ts";
import { type Enforce, parseEnforce } from "./enforce.ts";
import { movedFrom } from "./moves.ts";
import {
  type Basis,
  KINDS,
  type Kind,
  type MemoryRecord,
  MOMENTS,
  type Moment,
  SCOPES,
  type Scope,
  type StoredRecord,
} from "./record.ts";
import { MAX_RECORD_BYTES } from "./record-format.ts";
import { anchorBase, twinKeyOf } from "./record-index.ts";
import { getRecord, recordsByKeys, selectRecords } from "./records.ts";
import { completeRecord, saveRecord } from "./save.ts";
import { standingOf } from "./state.ts";
import type { Store } from "./store.ts";
import { wordingOf } from "./wording.ts";

export interface RememberOptions {
  text: string;
  /** Default: `fact`, or `constraint` when it has a rule. */
  kind?: Kind;
  /** Default: `project`, which writes a file in the working tree. */
  scope?: Scope;
  /** Files, folders or globs that it is about. It turns stale when they change. */
  paths?: string[];
  /** The id of the record that it replaces. That one's kind, scope and paths become the defaults. */
  supersedes?: string;
  /** Why a decision was taken. */
  reason?: string;
  /** The alternatives that a decision ruled out. */
  rejected?: string[];
  /** The user's words on which it rests. A whole clause that they typed in this session or the last makes it theirs. */
  quote?: string;
  /** The moments at which it is told. Default: in the brief, and whenever it matches. */
  when?: Moment[];
  /** What a program can check of it, as an object or as JSON text. */
  enforce?: Enforce | string;
}

export interface Remembered {
  id: string;
  file: string;
  /** Present when something that looked like a secret was left out. */
  redacted?: string;
  /** These come with a `quote`: whose word it is taken as, whether it waits for review, and anything else of note. */
  basis?: Basis;
  suggested?: boolean;
  note?: string;
}

const MOST_OLDER_VERSIONS = 10;

function bodyOf({ text, reason, rejected = [] }: RememberOptions): string {
  if (!/[\p{L}\p{N}]/u.test(text)) {
    throw new CarryoverError("USAGE", "There is no text to remember. Give a sentence or two.");
  }
  const notes = [...(reason ? [`Why: ${reason}`] : []), ...rejected.map((option) => `Rejected: ${option}`)];
  // A brief shows a record on one line, where only a full stop keeps the parts apart.
  const parts = [text, ...notes].map((part, index) =>
    index < notes.length ? part.trim().replace(/(?<![.!?:;。`])$/, ".") : part.trim(),
  );
  const body = parts.join("\n\n");
  if (body.length <= MAX_RECORD_BYTES) return body;
  throw new CarryoverError("TOO_LARGE", `A record holds at most ${MAX_RECORD_BYTES / 1024} KB. Split it up.`);
}

/** The records that say the same as a draft, those that know its files by an earlier name included. */
function twinsOf(store: Store, draft: MemoryRecord): StoredRecord[] {
  const key = twinKeyOf(draft);
  const bases = draft.paths.map(({ path }) => anchorBase(path));
  const keys = movedFrom(store, bases).map((path) => `path:${path}`);
  const moved = [...recordsByKeys(store, keys)].filter((record) => {
    const paths = record.paths.map((anchor) => ({ path: presentPath(store, anchor) }));
    return twinKeyOf({ ...record, paths }) === key;
  });
  return [...selectRecords(store, "twin = ?", [key]), ...moved];
}

/** These records and what they replaced, so that one which is forgotten or was never shared leaves no gap. */
function lineOf(records: readonly StoredRecord[]): string[] {
  const older = records.flatMap(({ supersedes }) => supersedes).slice(0, MOST_OLDER_VERSIONS);
  return [...new Set([...records.map(({ id }) => id), ...older])];
}

interface Asked {
  draft: MemoryRecord;
  scope: Scope;
  replaced?: StoredRecord;
}

/** The record that the options describe. Throws if any of them is wrong. */
export function readOptions(store: Store, options: RememberOptions, basis: Basis, cwd?: string): Asked {
  const { project } = store;
  const replaced = options.supersedes ? getRecord(store, options.supersedes) : undefined;
  // Rewording a private note must not publish it, nor rewording a constraint drop the paths that it guards.
  const model = replaced && !["failure", "task", "handoff"].includes(replaced.kind) ? replaced : undefined;
  const scope = oneOf("scope", options.scope ?? model?.scope ?? "project", SCOPES);
  const paths =
    options.paths?.map((path) => projectPath(project, path, cwd)) ??
    model?.paths.map((anchor) => presentPath(store, anchor));
  const isDecision = options.reason || options.rejected?.length;
  const enforce = options.enforce === undefined ? undefined : parseEnforce(options.enforce);
  const moments = [...new Set(options.when?.map((moment) => oneOf("when", moment, MOMENTS)))];
  const usualKind = isDecision ? "decision" : enforce ? "constraint" : moments.length > 0 ? "preference" : "fact";
  const kind = oneOf("kind", options.kind ?? model?.kind ?? usualKind, KINDS);
  const branch = kind === "decision" && scope !== "global" ? currentBranch(project) : undefined;
  const draft = completeRecord(store, {
    kind,
    source: branch ? { branch } : undefined,
    when: moments.length > 0 ? moments : model?.when,
    enforce,
    basis,
    text: bodyOf(options),
    paths: [...new Set(paths)].map((path) => anchorTo(project, path)),
    applies: model?.applies,
  });
  return { draft, scope, replaced };
}

/** Saves what someone asked to keep. Saying the same thing again returns the record that already says it. */
export function remember(store: Store, options: RememberOptions, basis: Basis, cwd?: string): Remembered {
  const { draft, scope, replaced } = readOptions(store, options, basis, cwd);
  const { enforce } = draft;
  const redacted = redactionNotice(draft.text);
  const twins = twinsOf(store, draft).filter((twin) => twin.scope === scope);
  const same = twins.find((twin) => twin.basis === basis && standingOf(store, twin).state === "current");
  const addsKeys =
    same && (["when", "enforce"] as const).some((key) => draft[key] && !isDeepStrictEqual(draft[key], same[key]));
  if (same?.file && !same.origin.startsWith("library:") && !options.supersedes && !addsKeys) {
    if (scope === "project") share(store, [same.id]);
    return { id: same.id, file: getRecord(store, same.id).file ?? same.file, redacted };
  }
  // Saying a stale thing again confirms it for the present content.
  const stale = twins.filter((twin) => standingOf(store, twin).state === "stale");
  const earlier = [replaced ?? [], addsKeys ? same : [], stale].flat();
  const successor = {
    ...draft,
    when: draft.when ?? same?.when,
    enforce: enforce ?? same?.enforce,
    // The same text with a new rule or moment still rests on the same words.
    quotes: same?.quotes,
    // A rule is about the text that it was given with, and goes if a person rewords that.
    source: enforce ? { ...draft.source, wording: wordingOf(draft) } : draft.source,
    supersedes: lineOf(earlier),
    pinned: earlier.some(({ pinned }) => pinned),
  };
  const { id, file = "" } = saveRecord(store, successor, { scope, share: true });
  return { id, file, redacted };
}
