import { statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { readRun } from "../evidence/outcome.ts";
import type { SimpleCommand } from "../evidence/shell/command.ts";
import type { Trigger } from "../evidence/triggers.ts";
import type { CommandEvent, Session } from "../journal/event.ts";
import { appendEvents } from "../journal/journal.ts";
import type { StoredRecord } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { decodeText, readBytes } from "../project/files.ts";
import { asObject, parseObject } from "../project/json.ts";
import type { Failure } from "./failure.ts";
import { isOfOtherSandbox } from "./reach.ts";
import { isAboutMachine, isTrap } from "./traps.ts";

const LARGEST_MANIFEST = 256 * 1024;
const EVER = "1970-01-01T00:00:00.000Z";

/** Where each runner keeps its scripts. The others read package.json. */
const MANIFESTS: Record<string, string[] | undefined> = {
  make: ["Makefile", "makefile", "GNUmakefile"],
  just: ["justfile", "Justfile"],
  task: ["Taskfile.yml", "Taskfile.yaml"],
  mise: ["mise.toml", ".mise.toml"],
  composer: ["composer.json"],
};

/** A file that was already there when the command failed cannot be what it lacked. */
function hasAppeared(file: string, since: string): boolean {
  try {
    return statSync(file).ctimeMs > Date.parse(since);
  } catch {
    return false;
  }
}

/** The files in which a runner keeps its scripts. */
export function manifestsOf(program: string): string[] {
  return MANIFESTS[program] ?? ["package.json"];
}

export function definesScript(file: string, name: string): boolean {
  const text = decodeText(readBytes(file, 0, LARGEST_MANIFEST));
  if (file.endsWith(".json")) return Object.hasOwn(asObject(parseObject(text)?.scripts), name);
  return new RegExp(`^ {0,4}(?:[\\w./-]{1,40} ){0,8}@?(?:\\[tasks\\.)?"?${name}"?(?: [^:\\n]{0,80})?[:\\]]`, "m").test(
    text,
  );
}

/** Looks at this machine to see whether what a command lacked has turned up since it last failed. */
function isCauseGone(
  root: string,
  trigger: Trigger,
  { folder, program }: Pick<SimpleCommand, "folder" | "program">,
  since: string,
): boolean {
  if (trigger.needs) return hasAppeared(resolve(root, trigger.needs), since);
  if (trigger.role === "ignored") return hasAppeared(resolve(root, ".gitignore"), since);
  if (trigger.role === "script") {
    const files = manifestsOf(program).map((name) => resolve(root, folder, name));
    return files.some((file) => hasAppeared(file, since) && definesScript(file, trigger.word));
  }
  if (trigger.role !== "program") return false;
  const isLaunched = trigger.key.includes(" ");
  const folders = isLaunched
    ? ["node_modules/.bin", ".venv/bin", ".venv/Scripts"].map((bin) => resolve(root, folder, bin))
    : (process.env.PATH ?? "").split(delimiter);
  const extensions = process.platform === "win32" ? [".exe", ".cmd", ".bat"] : [""];
  return folders.some((bin) => extensions.some((extension) => hasAppeared(join(bin, trigger.word + extension), since)));
}

/**
 * Journals that the hook cannot find a missing program either. When it later can, the PATH has changed, as it does for
 * a host that is started in an activated environment, and the age of the program's file says nothing.
 */
export function noteOffPath(store: Store, event: CommandEvent, session: Session): void {
  if (session.origin !== "live") return;
  const { blame } = readRun(event, session.root);
  if (blame?.problem.kind !== "missing-command" || blame.trigger.key !== `program:${blame.trigger.word}`) return;
  if (isCauseGone(store.project.root, blame.trigger, blame.command, EVER)) return;
  const at = store.now().toISOString();
  appendEvents(store.project, session, [{ kind: "probe", at, subject: blame.trigger.key, exists: false }]);
}

/** The same for a record from elsewhere, which has only its triggers: whether the script that it misses exists here. */
export function isRecordCauseGone(root: string, { triggers }: StoredRecord): boolean {
  return triggers.some((key) => {
    const [, folder, program, word] = /^script:([^:]+):(\w+) ([\w:-]+)$/.exec(key) ?? [];
    if (!folder || !program || !word) return false;
    return isCauseGone(root, { role: "script", word, key }, { folder, program }, EVER);
  });
}

/**
 * Whether a failure can happen to this session, or with none, on this machine. A cause that is found to be gone is
 * journalled, which retires its trap. A replayed session ran on a machine that we cannot look at.
 */
export function canBite(store: Store, failure: Failure, session?: Session): boolean {
  const { trigger, command, lastAt, wasOffPath } = failure;
  const platform = session ? session.platform : process.platform;
  if (platform && failure.platform && platform !== failure.platform && isAboutMachine(failure)) return false;
  if (session && isOfOtherSandbox(failure, session)) return false;
  if (session?.origin === "imported" || !isTrap(failure)) return true;
  if (!isCauseGone(store.project.root, trigger, command, wasOffPath ? EVER : lastAt)) return true;
  const at = store.now().toISOString();
  if (session) appendEvents(store.project, session, [{ kind: "probe", at, subject: trigger.key, exists: true }]);
  return false;
}
