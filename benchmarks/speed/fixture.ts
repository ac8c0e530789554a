import type { Event, Session } from "../../src/journal/event.ts";
import { appendEvents } from "../../src/journal/journal.ts";
import type { Kind, MemoryRecord } from "../../src/memory/record.ts";
import { formatRecord } from "../../src/memory/record-format.ts";
import { locateProject } from "../../src/project/project.ts";
import { fingerprint } from "../../src/project/text.ts";
import { createRepo, type Scratch } from "../../test/support/scratch.ts";
import { distractors } from "../recall/distractors.ts";

export interface Size {
  records: number;
  files: number;
}

const FAILURES_PER_SESSION = 10;

export const sourceFile = (index: number): string => `src/part${index % 250}/module${index}.ts`;
export const missingScript = (name: string): string => `npm error Missing script: "${name}"`;

/** Letters, since signatures ignore numbers. */
const nameOf = (index: number): string =>
  fingerprint(String(index))
    .slice(0, 8)
    .replace(/\d/g, (digit) => "ghijklmnop"[Number(digit)]!);

/** Each session meets ten failures of its own and ends them: two by another command, eight by an edit. */
function sessionEvents(index: number, total: number): Event[] {
  let time = Date.now() - (total - index) * 600_000;
  const at = (): string => {
    time += 1_000;
    return new Date(time).toISOString();
  };
  const command = (text: string, exitCode: number, output: string): Event => {
    return { kind: "command", at: at(), command: text, cwd: ".", status: exitCode ? "error" : "ok", exitCode, output };
  };
  const events: Event[] = [
    { kind: "start", at: at(), branch: "main" },
    { kind: "prompt", at: at(), text: `Tidy up the ${nameOf(index)} module` },
  ];
  for (let n = 0; n < FAILURES_PER_SESSION; n++) {
    const name = nameOf(index * FAILURES_PER_SESSION + n);
    const file = sourceFile(index);
    if (n < 2)
      events.push(command(`npm run ${name}`, 1, missingScript(name)), command(`npm run ${name}:all`, 0, "done"));
    else {
      const error = `${file}(3,7): error TS2304: Cannot find name '${name}'.`;
      events.push(command("npx tsc", 2, error), { kind: "edit", at: at(), paths: [file] }, command("npx tsc", 0, ""));
    }
  }
  return [
    ...events,
    { kind: "turn-end", at: at(), text: "Done." },
    { kind: "tree", at: at(), branch: "main", changed: [] },
    { kind: "end", at: at() },
  ];
}

export function recordOf(kind: Kind, text: string): MemoryRecord {
  const id = fingerprint(text).slice(0, 10);
  return { id, kind, text, basis: "user", paths: [], supersedes: [], pinned: false, triggers: [], extra: {} };
}

/** A committed repository with this many records and source files, and as many known failures as records. */
export function createFixture({ records, files }: Size): { repo: Scratch; trap: string } {
  const repo = createRepo({ "package.json": "{}" });
  repo.git("config", "gc.auto", "0");
  repo.write(
    Object.fromEntries(Array.from({ length: files }, (_, n) => [sourceFile(n), `export const value = ${n % 100};\n`])),
  );
  for (const [index, { kind, text }] of distractors(records).entries()) {
    const created = new Date(Date.now() - index * 3_600_000).toISOString();
    const paths = index % 10 === 0 ? [{ path: sourceFile(index % files) }] : [];
    const record = { ...recordOf(kind, text), created, paths };
    repo.write({ [`.carryover/memory/${kind}s/${record.id}.md`]: formatRecord(record) });
  }
  repo.commit();

  const project = locateProject(repo.root);
  const sessions = records / FAILURES_PER_SESSION;
  for (let index = 0; index < sessions; index++) {
    const session: Session = {
      host: "claude-code",
      id: `past-${index}`,
      origin: "imported",
      root: repo.root,
      platform: process.platform,
    };
    appendEvents(project, session, sessionEvents(index, sessions));
  }
  repo.cli("map");
  return { repo, trap: nameOf(records - FAILURES_PER_SESSION) };
}
