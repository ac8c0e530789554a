import { existsSync } from "node:fs";
import { join } from "node:path";
import { installs } from "../../../evidence/checks.ts";
import { familyOf, membersOf } from "../../../evidence/families.ts";
import { SCRIPT_RUNNERS, subcommandsOf } from "../../../evidence/programs.ts";
import type { SimpleCommand } from "../../../evidence/shell/command.ts";
import { recordsByKeys } from "../../../memory/records.ts";
import { isInForce, standingOf } from "../../../memory/state.ts";
import type { Store } from "../../../memory/store.ts";
import { isAbsolutePath } from "../../../project/paths.ts";
import { filesOfEpisode } from "../../../work/episode.ts";
import { selectEpisodes } from "../../../work/episodes.ts";
import { type Locked, lockedManagers, lockedTestRunner } from "../../../work/lock-files.ts";
import type { Candidate } from "../../candidate.ts";

/** What an agent reaches for when nothing tells it otherwise. */
const HABIT: Partial<Record<Locked["family"], string>> = { node: "npm", python: "pip" };

const SOURCE_FILES: Partial<Record<Locked["family"], RegExp>> = {
  node: /\.(?:[cm]?[jt]sx?|vue|svelte)$/,
  python: /\.py$/,
};
const OTHER_MANIFESTS = [
  "go.mod",
  "Cargo.toml",
  "pom.xml",
  "build.gradle",
  "build.gradle.kts",
  "mix.exs",
  "Gemfile",
  "composer.json",
  "Package.swift",
  "CMakeLists.txt",
];
const EPISODES_READ = 8;

function lockedLine({ use, file }: Locked, not: string): Candidate {
  const body = `use \`${use}\`, not \`${not}\``;
  return {
    kind: "lock-file",
    body,
    basis: "inferred",
    attribution: `inferred from ${file}`,
    terms: [use, not],
    id: `locked:${use}:${not}`,
  };
}

/** The user's word outranks a lock file, and is delivered with the other records. */
function isSettled(store: Store, tool: string): boolean {
  const family = familyOf(tool);
  const keys = (family ? membersOf(family) : []).map((member) => `rule:run:${member}`);
  return [...recordsByKeys(store, keys)].some((record) => {
    const rule = record.enforce && "command" in record.enforce ? record.enforce : undefined;
    return [rule?.command, rule?.instead].includes(tool) && isInForce(standingOf(store, record));
  });
}

/** A Go project may have a lock file for its website. The latest edits show the language, or else its manifest does. */
function isWorkedIn(store: Store, { family }: Locked): boolean {
  const edited = selectEpisodes(store, "true", [], EPISODES_READ).flatMap(filesOfEpisode);
  const isOwn = (path: string): boolean => SOURCE_FILES[family]?.test(path) ?? true;
  if (edited.some(isOwn)) return true;
  return !OTHER_MANIFESTS.some((name) => existsSync(join(store.project.root, name)));
}

export function lockFileBrief(store: Store): Candidate[] {
  return lockedManagers(store.project).flatMap((locked) => {
    const habit = HABIT[locked.family];
    return habit && habit !== locked.use && isWorkedIn(store, locked) && !isSettled(store, habit)
      ? lockedLine(locked, habit)
      : [];
  });
}

function lockFileAdvice(store: Store, command: SimpleCommand, tool: string): Candidate[] {
  const { folder, args } = command;
  const family = familyOf(tool);
  // Another manager runs a script well enough; it is installing that leaves a second lock file behind.
  const isInstall =
    (installs(command) || args.length === 0) && !args.some((word) => /^(?:-g|--global|--user)$/.test(word));
  if (!family || isAbsolutePath(folder) || /^[~?]|^\.\./.test(folder) || (HABIT[family] && !isInstall)) return [];
  const locked = [...new Set([folder, "."])]
    .flatMap((place) =>
      HABIT[family] ? lockedManagers(store.project, place) : (lockedTestRunner(store.project, place) ?? []),
    )
    .find((candidate) => candidate.family === family);
  return locked && locked.use !== tool && !args.includes(locked.use) ? [lockedLine(locked, tool)] : [];
}

/** Advice on a command that runs another tool than the project's files name. `yarn jest` runs jest too. */
export function lockFileLines(store: Store, command: SimpleCommand): Candidate[] {
  const [script = ""] = SCRIPT_RUNNERS.has(command.program) ? subcommandsOf(command) : [];
  const tools = new Set([command.program.replace(/^pip3[\d.]*$/, "pip"), command.words[0] ?? "", script]);
  return [...tools].flatMap((tool) => lockFileAdvice(store, command, tool).filter(() => !isSettled(store, tool)));
}
