import { existsSync } from "node:fs";
import type { Client } from "@modelcontextprotocol/client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connectMcp } from "../support/mcp.ts";
import { createRepo, type Scratch } from "../support/scratch.ts";

let repo: Scratch;
let client: Client;
beforeAll(async () => {
  repo = createRepo({ "src/cart.ts": "export function cartTotal() {}\n" });
  client = await connectMcp(repo);
});
afterAll(() => client.close());

async function call(name: string, input: Record<string, unknown> = {}) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  const text = (content[0] as { text: string }).text;
  return isError ? `ERROR ${text}` : text;
}

test("the tool list is small, typed and annotated, and stays as promised", async () => {
  const { tools } = await client.listTools();
  expect(tools.length).toBeLessThanOrEqual(8);
  expect(JSON.stringify({ tools }).length).toBeLessThan(3_600);
  expect(client.getInstructions()!.length).toBeLessThan(300);
  const surface = tools.map(({ name, inputSchema, annotations }) => ({ name, inputSchema, annotations }));
  await expect(`${JSON.stringify(surface, null, 2)}\n`).toMatchFileSnapshot("../fixtures/surface/mcp.json");
});

test("what an agent remembers is a claim, and reaches tools, resources and prompts", async () => {
  const [id] = /[0-9a-f]{10}/.exec(await call("remember", { text: "Totals are in cents", paths: ["src/cart.ts"] }))!;
  expect(await call("recall", { query: "cents" })).toContain(`${id}  fact [claimed]`);
  expect(await call("recall", { id })).toContain("About: src/cart.ts");
  expect(await call("resume")).toContain("Totals are in cents");
  const uris = (await client.listResources()).resources.map(({ uri }) => uri);
  expect(uris).toEqual(["carryover://brief", `carryover://records/${id}`]);
  for (const uri of uris) expect(JSON.stringify(await client.readResource({ uri }))).toContain("Totals are in cents");
  expect(JSON.stringify(await client.getPrompt({ name: "continue", arguments: {} }))).toContain("Totals are in cents");
  expect(JSON.stringify(await client.getPrompt({ name: "finish" }))).toContain("finalize");
});

test("a task can be started, mapped and handed off", async () => {
  expect(await call("task", { action: "start", goal: "Fix the cart total", next: "add a test" })).toContain("active");
  expect(await call("map", { query: "cart total" })).toContain("cartTotal");
  expect(await call("finalize", { summary: "All tests pass" })).toMatch(/handoffs[\s\S]*All tests pass/i);
  expect(await call("log")).toBe("No sessions yet.");
});

test("an argument that a model left blank counts as left out", async () => {
  expect(await call("guard", { command: "", paths: ["src/cart.ts"] })).toBe(
    await call("guard", { paths: ["src/cart.ts"] }),
  );
  expect(await call("recall", { query: "cents", kind: "", path: null, limit: 0 })).toBe(
    await call("recall", { query: "cents" }),
  );
});

test("numbers, lists and flags that a client sends as text are understood, and text stays text", async () => {
  expect(await call("recall", { query: "cents", limit: "5", all: "false" })).toBe(
    await call("recall", { query: "cents", limit: 5 }),
  );
  const [id] = /[0-9a-f]{10}/.exec(await call("remember", { text: '["EUR"]', paths: '["src/cart.ts"]' }))!;
  expect(await call("recall", { id })).toMatch(/\["EUR"\].*About: src\/cart\.ts/s);
  const [other] = /[0-9a-f]{10}/.exec(await call("remember", { text: "Room 731 is locked", paths: "src/cart.ts" }))!;
  expect(await call("recall", { id: other })).toContain("About: src/cart.ts");
  expect(await call("recall", { query: 731 })).toContain("Room 731 is locked");
});

test("remember names the record that it contradicts, and its advice settles that", async () => {
  const [old] = /[0-9a-f]{10}/.exec(await call("remember", { text: "The API port is 8080" }))!;
  expect(await call("remember", { text: "The API port is 9090" })).toContain(`${old} says "The API port is 8080"`);
  expect(await call("remember", { text: "The API port is 9090", supersedes: old })).not.toContain("says");
  expect(await call("recall", { query: "API port" })).toMatch(
    /^\w+ +fact \[claimed\]\n +The API port is 9090\n1 no longer/,
  );
});

test("guard reads a command and never runs it", async () => {
  expect(await call("guard", { command: "touch ran && git reset --hard" })).toMatch(/warn/i);
  expect(existsSync(repo.path("ran"))).toBe(false);
});

test.each([
  [{ text: "x", kind: "rumour" }, /kind/],
  [{ text: "x", paths: ["../outside"] }, /outside the repository/],
  [{ text: "x", supersedes: "missing" }, /No record/],
  [{ text: "x", path: "misspelt" }, /path/],
])("remember %j is a tool error and changes nothing", async (input, message) => {
  const before = repo.git("status", "--porcelain", "-uall");
  const reply = await call("remember", input);
  expect(reply).toMatch(/^ERROR/);
  expect(reply).toMatch(message);
  expect(repo.git("status", "--porcelain", "-uall")).toBe(before);
});

test("read-only mode offers no tool that writes", async () => {
  const reader = await connectMcp(repo, "--read-only");
  expect((await reader.listTools()).tools.map(({ name }) => name)).toEqual(["resume", "recall", "guard", "log", "map"]);
  await reader.close();
});
