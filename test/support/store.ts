import { type RecallOptions, recall } from "../../src/context/recall.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { resume } from "../../src/lifecycle/resume.ts";
import { type RememberOptions, remember } from "../../src/memory/remember.ts";
import type { Scratch } from "./scratch.ts";

// The memory operations in this process, each on a freshly opened store, as a command would run them.

export function keep(repo: Scratch, text: string, options: Partial<RememberOptions> = {}) {
  return withStore(repo.root, (store) => remember(store, { text, ...options }, "user"));
}

export async function found(repo: Scratch, options: RecallOptions = {}) {
  return (await withStore(repo.root, (store) => recall(store, options))).results;
}

export async function texts(repo: Scratch, query?: string) {
  return (await found(repo, { query })).map(({ text }) => text);
}

export async function briefOf(repo: Scratch, task?: string) {
  return (await withStore(repo.root, (store) => resume(store, { task }))).text;
}
