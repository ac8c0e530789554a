import { expect, test } from "vitest";
import { createRepo } from "../support/scratch.ts";

test("of two tools that end at once, one brings the brief, in bytes that any code page reads alike", async () => {
  const repo = createRepo({ ".carryover/memory/rule.md": "---\nkind: fact\n---\nThe café rounds half to even\n" });
  const read = { tool_name: "read_file", tool_input: { file_path: "a.js" }, tool_response: {} };
  const input = JSON.stringify({ session_id: "one", hook_event_name: "AfterTool", ...read });
  const replies = await Promise.all([1, 2].map(() => repo.runAsync(["hook", "gemini"], { input })));
  expect(replies.map(({ stdout }) => stdout).sort()).toEqual(["", expect.stringContaining("caf\\u00e9 rounds")]);
});
