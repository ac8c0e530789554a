import { join } from "node:path";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import { readText } from "../../project/files.ts";
import type { Tree } from "../tree.ts";

const LAUNCHERS = ["npx", "bunx", "bun x", "npm exec", "pnpm exec", "yarn exec"];
/** With these, the author means the tool to be fetched. */
const FETCHES = /^(?:-y|--yes|-p|--package(?:=.*)?)$/;
const LOCK_FILES = ["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"];

/** A project that depends on one of these does not fetch another to run its tests. */
const TEST_RUNNERS = ["jest", "vitest", "mocha", "ava", "jasmine"];

/** The tool that a command expects among the project's packages: `jest` for `npx jest`. */
export function launchedTool({ wrappers, words, args }: SimpleCommand): string | undefined {
  const launch = words.slice(0, words.length - args.length);
  const isLaunched = LAUNCHERS.includes(wrappers.at(-1) ?? "") && !launch.some((word) => FETCHES.test(word));
  return isLaunched ? launch.at(-1) : undefined;
}

/** Whether the project has done away with a tool. One that it never had may well be fetched on purpose. */
export function isDropped(tree: Tree, tool: string): boolean {
  if (!/^[a-z][\w-]*$/.test(tool) || tree.has(`node_modules/.bin/${tool}`)) return false;
  const textsOf = (names: string[]): string[] =>
    names.flatMap((name) => tree.named(name)).map((path) => readText(join(tree.project.root, path)) ?? "");
  const manifests = textsOf(["package.json"]);
  const isListed = (name: string): boolean =>
    manifests.some((text) => new RegExp(`"(?:@${name}/[\\w-]+|(?:@[\\w-]+/)?${name}(?:-cli)?)"\\s*:`).test(text));
  if (isListed(tool)) return false;
  const isReplaced = TEST_RUNNERS.includes(tool) && TEST_RUNNERS.some(isListed);
  // Another package may bring it along, which only a lock file shows.
  const locked = new RegExp(`node_modules/${tool}"|^\\s*["'/]?${tool}(?:@|": \\[)`, "m");
  return (isReplaced || tree.droppedPackages().has(tool)) && !textsOf(LOCK_FILES).some((text) => locked.test(text));
}
