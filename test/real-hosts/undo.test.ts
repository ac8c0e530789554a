import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { cleanEnv } from "../support/scratch.ts";
import { texts } from "../support/store.ts";
import { DRIVERS } from "./support/drivers.ts";
import { startModel } from "./support/model.ts";
import { shop } from "./support/session.ts";

const PATIENCE = { timeout: 120_000, interval: 500 };
const PASSWORD = "scratch";

// A headless run cannot undo, so these are the requests that each version's own terminal sends to its server.
const APIS = {
  opencode: {
    root: "session",
    say: "message",
    undo: "revert",
    body: (text: string) => ({ parts: [{ type: "text", text }] }),
  },
  opencode2: { root: "api/session", say: "prompt", undo: "revert/stage", body: (text: string) => ({ text }) },
};

test.each(["opencode", "opencode2"] as const)("%s: an order that was undone is not kept", async (name) => {
  const repo = shop([name]);
  const model = await startModel(() => ({ text: "Done." }));
  const { command, env } = await DRIVERS[name].launch({
    url: model.url,
    home: repo.home,
    root: repo.root,
    prompt: "",
    resume: false,
  });
  const server = spawn(command[0]!, ["serve", "--hostname", "127.0.0.1", "--port", "0"], {
    cwd: repo.root,
    env: { ...cleanEnv(repo.home), ...env, OPENCODE_SERVER_PASSWORD: PASSWORD },
  });
  onTestFinished(async () => {
    model.close();
    if (server.kill("SIGKILL")) await once(server, "exit");
  });
  let printed = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (printed += text));
  await expect.poll(() => printed, PATIENCE).toContain("http://127.0.0.1:");
  const api = APIS[name];
  async function post(path: string, body: object): Promise<any> {
    const reply = await fetch(`${/http:\S+\d/.exec(printed)![0]}/${path}`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Basic ${btoa(`opencode:${PASSWORD}`)}` },
      body: JSON.stringify(body),
    });
    const text = await reply.text();
    expect(reply.ok, text).toBe(true);
    const json = JSON.parse(text || "{}");
    return json.data ?? json;
  }
  const { id } = await post(api.root, {});
  async function say(text: string): Promise<string> {
    const reply = await post(`${api.root}/${id}/${api.say}`, api.body(text));
    if (name === "opencode2") await post(`api/experimental/session/${id}/wait`, {});
    return reply.info?.parentID ?? reply.id;
  }

  await say("Never stub the database");
  const messageID = await say("Always indent with tabs");
  expect(await texts(repo)).toContain("Always indent with tabs");
  await post(`${api.root}/${id}/${api.undo}`, { messageID });
  await say("Always sort the imports");
  await expect.poll(() => texts(repo), PATIENCE).toEqual(["Always sort the imports", "Never stub the database"]);
});
