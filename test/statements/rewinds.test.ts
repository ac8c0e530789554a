// Claude Code's rewinds are among the cases of say-it-once.test.ts. OpenCode's hook is tested on the real host.
import { appendFileSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { ADAPTERS } from "../../src/hosts/adapters.ts";
import { respond } from "../../src/lifecycle/respond.ts";
import { locateProject } from "../../src/project/project.ts";
import { createRepo } from "../support/scratch.ts";
import { texts } from "../support/store.ts";
import { fileOf, importInto } from "../transcripts/support.ts";

const SESSION = "019c5a10-7b1e-7c52-9d0e-3f6a2b8c4d11";
const [KEPT, UNDONE, LATER] = ["Never stub the database", "Always indent with tabs", "Always sort the imports"];

/** The rows that a host writes. `id` names a prompt, and `parent` the row that it follows. */
interface Writer {
  promptHook?: string;
  header(cwd: string): object;
  prompt(text: string, id: string, parent: string): object;
  rewindTo?(id: string): object;
}

const WRITERS: Record<string, Writer> = {
  codex: {
    promptHook: "UserPromptSubmit",
    header: (cwd) => ({ type: "session_meta", payload: { id: SESSION, cwd, source: "cli" } }),
    prompt: (message) => ({ type: "event_msg", payload: { type: "user_message", message } }),
    rewindTo: () => ({ type: "event_msg", payload: { type: "thread_rolled_back", num_turns: 1 } }),
  },
  gemini: {
    promptHook: "BeforeAgent",
    header: () => ({ sessionId: SESSION, projectHash: "0" }),
    prompt: (text, id) => ({ id, type: "user", content: [{ text }] }),
    rewindTo: (id) => ({ $rewindTo: id }),
  },
  pi: {
    header: (cwd) => ({ type: "session", version: 3, id: SESSION, cwd }),
    prompt: (content, id, parentId) => ({ type: "message", id, parentId, message: { role: "user", content } }),
  },
};

afterEach(() => vi.useRealTimers());

describe.each(Object.entries(WRITERS))("%s", (host, writer) => {
  test.each(writer.promptHook ? ["hook", "import"] : ["import"])("a rewound order is not kept, by %s", async (way) => {
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 600_000 });
    const [repo, file] = [createRepo(), fileOf("")];
    const write = (row: object): void => {
      vi.setSystemTime(Date.now() + 1_000);
      appendFileSync(file, `${JSON.stringify({ timestamp: new Date().toISOString(), ...row })}\n`);
    };
    const say = (prompt: string, id: string, parent: string): void => {
      vi.setSystemTime(Date.now() + 1_000);
      const payload = { session_id: SESSION, cwd: repo.root, transcript_path: file, prompt };
      const call =
        way === "hook" && ADAPTERS[host]?.parse({ ...payload, hook_event_name: writer.promptHook }, undefined);
      if (call) respond(locateProject(repo.root), call);
      write(writer.prompt(prompt, id, parent));
    };
    write(writer.header(repo.root));
    say(KEPT, "first", "start");
    say(UNDONE, "second", "first");
    if (writer.rewindTo) write(writer.rewindTo("second"));
    say(LATER, "third", "first");
    if (way === "import") await importInto(repo, [file]);
    expect(await texts(repo)).toEqual([LATER, KEPT]);
  });
});
