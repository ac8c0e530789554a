import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { purposeOf } from "../evidence/checks.ts";
import { readRun } from "../evidence/outcome.ts";
import { isOutside } from "../evidence/shell/parse.ts";
import { selectorsOf } from "../evidence/whole-command.ts";
import type { CommandEvent, Session } from "../journal/event.ts";
import { appendEvents } from "../journal/journal.ts";
import type { StoredRecord } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { decodeText, readBytes, statOf } from "../project/files.ts";
import { askGit } from "../project/git.ts";
import { asObject, parseObject } from "../project/json.ts";
import { pathsDownTo } from "../project/paths.ts";
import type { Failure } from "./failure.ts";
import { hasChanged, packageFoldersOf, placesOf, placesOfModule } from "./installed.ts";
import { isOfOtherSandbox } from "./reach.ts";
import { isAboutMachine, isTrap } from "./traps.ts";

const LARGEST_MANIFEST = 256 * 1024;
export const GIT_TIMEOUT_MS = 400;
/** The first part of the name that an error quotes: `yaml` of 'yaml.parser'. */
const MODULE_NAME = /['"](@?\w[\w-]*)[\w./-]*['"]/;
const EVER = "1970-01-01T00:00:00.000Z";

/** Where each runner keeps its scripts. The others read package.json. */
const MANIFESTS: Record<string, string[] | undefined> = {
  make: ["Makefile", "makefile", "GNUmakefile"],
  just: ["justfile", "Justfile"],
  task: ["Taskfile.yml", "Taskfile.yaml"],
  mise: ["mise.toml", ".mise.toml"],
  composer: ["composer.json"],
};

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

/** The nearest file in which a runner that is started in this folder looks for its scripts. */
function scriptsFileOf(root: string, folder: string, program: string): string | undefined {
  const folders = MANIFESTS[program] || isOutside(folder) ? [folder] : [...pathsDownTo(folder).reverse(), "."];
  return folders.flatMap((one) => manifestsOf(program).map((name) => resolve(root, one, name))).find(existsSync);
}

/** A makefile or justfile may take its targets from other files. */
export function withIncluded(file: string): string[] {
  const lines = decodeText(readBytes(file, 0, LARGEST_MANIFEST)).matchAll(/^(?:-?include|import\??) +(.+)/gm);
  const names = [...lines].flatMap(([, list = ""]) => list.match(/[^\s'"]+/g) ?? []);
  return [file, ...names.map((name) => resolve(dirname(file), name)).filter((one) => statOf(one)?.isFile())];
}

function hasBranch(root: string, name: string): boolean {
  const refs = [`refs/tags/${name}`, `refs/heads/${name}`, `refs/remotes/${name}`, `refs/remotes/*/${name}`];
  return Boolean(askGit(root, ["for-each-ref", "--count=1", ...refs], { timeoutMs: GIT_TIMEOUT_MS }));
}

/** Looks at this machine to see whether what a command lacked has turned up since a given time. */
function hasTurnedUp(root: string, { trigger, command }: Pick<Failure, "trigger" | "command">, since: string): boolean {
  const { role, word, key, needs } = trigger;
  if (needs) return hasChanged(resolve(root, needs), since);
  if (role === "ignored") return hasChanged(resolve(root, ".gitignore"), since);
  if (role === "script") {
    const file = selectorsOf(command).length === 0 && scriptsFileOf(root, command.folder, command.program);
    const files = file ? withIncluded(file) : [];
    return files.some((one) => hasChanged(one, since)) && files.some((one) => definesScript(one, word));
  }
  return role === "program" && placesOf(root, command, word, key.includes(" ")).some((file) => hasChanged(file, since));
}

/** Whether the cause is absent here and now, though it may stand in another worktree or come back with a branch. */
function isAbsentHere(root: string, failure: Failure): boolean {
  const { trigger, problem, command, lastAt } = failure;
  if (trigger.role === "branch") return hasBranch(root, trigger.key.slice("branch:".length));
  // The hook's PATH may hold a program that the agent's shell does not find.
  const isInTree = trigger.role !== "program" || trigger.needs !== undefined || trigger.key.includes(" ");
  if (isInTree && problem.kind.startsWith("missing-") && hasTurnedUp(root, failure, EVER)) return true;
  // A newer version may know the word, and so may a plug-in or another manifest.
  const isOfWord = /^(?:flag|value|subcommand|surplus)$/.test(trigger.role);
  const isOfPackages = problem.kind === "missing-module" || (isOfWord && purposeOf(command) !== undefined);
  const module = problem.kind === "missing-module" && MODULE_NAME.exec(problem.message)?.[1];
  // Interpreters and other packages are updated all the time, and none of that supplies a module.
  if (module && !isOfWord) return placesOfModule(root, command, module).some((file) => hasChanged(file, lastAt));
  const files = [
    ...(isOfWord || isOfPackages ? placesOf(root, command, command.program, command.wrappers.length > 0) : []),
    ...(isOfPackages ? packageFoldersOf(root, command) : []),
    ...(trigger.role === "value" && isOfPackages ? [resolve(root, command.folder, "Cargo.toml")] : []),
    ...(trigger.role === "module" ? [resolve(root, command.folder, `${trigger.word}.py`)] : []),
  ];
  return files.some((file) => hasChanged(file, lastAt));
}

/**
 * Journals that the hook cannot find a missing program either. When it later can, the PATH has changed, as it does for
 * a host that is started in an activated environment, and the age of the program's file says nothing.
 */
export function noteOffPath(store: Store, event: CommandEvent, session: Session): void {
  if (session.origin !== "live") return;
  const { blame } = readRun(event, session.root);
  if (blame?.problem.kind !== "missing-command" || blame.trigger.key !== `program:${blame.trigger.word}`) return;
  if (hasTurnedUp(store.project.root, blame, EVER)) return;
  const at = store.now().toISOString();
  appendEvents(store.project, session, [{ kind: "probe", at, subject: blame.trigger.key, exists: false }]);
}

/** The same for a record from elsewhere, which has only its triggers: whether the script that it misses exists here. */
export function isRecordCauseGone(root: string, { triggers }: StoredRecord): boolean {
  return triggers.some((key) => {
    const [, folder, program, word] = /^script:([^:]+):(\w+) ([\w:-]+)$/.exec(key) ?? [];
    if (!folder || !program || !word) return false;
    const file = scriptsFileOf(root, folder, program);
    return file !== undefined && withIncluded(file).some((one) => definesScript(one, word));
  });
}

/**
 * Whether a failure can happen to this session, or with none, on this machine. A cause that is found to be gone is
 * journalled, which retires its trap. A replayed session ran on a machine that we cannot look at.
 */
export function canBite(store: Store, failure: Failure, session?: Session): boolean {
  const { trigger, lastAt, wasOffPath } = failure;
  const platform = session ? session.platform : process.platform;
  if (platform && failure.platform && platform !== failure.platform && isAboutMachine(failure)) return false;
  if (session && isOfOtherSandbox(failure, session)) return false;
  if (session?.origin === "imported" || !isTrap(failure)) return true;
  const { root, worktree } = store.project;
  if (!hasTurnedUp(root, failure, wasOffPath ? EVER : lastAt)) return !isAbsentHere(root, failure);
  const at = store.now().toISOString();
  // What one worktree has gained, the one where it failed may still lack.
  const isGoneForAll = (failure.worktree ?? "") === worktree || trigger.key === `program:${trigger.word}`;
  if (session && isGoneForAll)
    appendEvents(store.project, session, [{ kind: "probe", at, subject: trigger.key, exists: true }]);
  return false;
}
