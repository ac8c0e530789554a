import { appendFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Event, Session } from "../../src/journal/event.ts";
import { appendEvents, journalFile, readJournal, sessionKey } from "../../src/journal/journal.ts";
import { isEvent } from "../../src/journal/shape.ts";
import { locateProject } from "../../src/project/project.ts";
import { createRepo } from "../support/scratch.ts";

const prompt = (text: string): Event => ({ kind: "prompt", at: "2026-03-04T10:00:00.000Z", text });

function setUp(origin: Session["origin"] = "live") {
  const project = locateProject(createRepo().root);
  const session: Session = { host: "codex", id: "one", origin, root: project.root };
  appendEvents(project, session, [prompt("first")]);
  return { project, session, file: journalFile(project.localDir, sessionKey(session)) };
}

test("a line that a killed writer tore costs only that line", () => {
  const { project, session, file } = setUp();
  appendFileSync(file, '{"kind":"prompt","at":"2026');
  const { offset } = readJournal(file);
  appendEvents(project, session, [prompt("second")]);
  expect(readJournal(file).events).toEqual([prompt("first"), prompt("second")]);
  expect(readJournal(file, offset).events).toEqual([prompt("second")]);
});

test("a journal whose header was lost gets another", () => {
  const { project, session, file } = setUp();
  writeFileSync(file, '\n{"host":"co');
  appendEvents(project, session, [prompt("second")]);
  expect(readJournal(file)).toMatchObject({ session, events: [prompt("second")] });
});

test("a session that was imported while it ran goes on as a live one", () => {
  const { project, session, file } = setUp("imported");
  appendEvents(project, { ...session, origin: "live" }, [prompt("second")]);
  expect(readJournal(file).session?.origin).toBe("live");
});

test("backslashes and slashes name the same file", () => {
  const { project, session } = setUp();
  const paths = ["c:\\work\\shop\\src\\a.ts", "C:/work/shop/src/a.ts", "src\\a.ts", "C:\\work\\shopping\\b.ts"];
  const [stored] = appendEvents(project, { ...session, root: "C:\\work\\shop" }, [{ kind: "edit", at: "", paths }]);
  expect(stored).toMatchObject({ paths: ["src/a.ts", "src/a.ts", "src/a.ts", "C:/work/shopping/b.ts"] });
});

test("a session id cannot leave the journal folder", () => {
  expect(sessionKey({ host: "generic", id: "../../hooks/pre-commit" })).toMatch(/^generic-[0-9a-f]{16}$/);
});

test.each([
  [["dist/"], true],
  [5, false],
])("a snapshot whose unseen paths are %j is read: %s", (unseen, isRead) => {
  expect(isEvent({ kind: "tree", at: "2026-03-04", changed: [], snapshot: { dirty: {}, unseen } })).toBe(isRead);
});
