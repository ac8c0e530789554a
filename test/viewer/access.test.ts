import { request } from "node:http";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startViewer } from "../../src/viewer/server.ts";
import { createRepo } from "../support/scratch.ts";
import { found, keep } from "../support/store.ts";
import { clientOf, runView } from "./client.ts";

const repo = createRepo();
const { id } = await keep(repo, "Prices are in cents");
const viewer = await startViewer({ cwd: repo.root });
const { origin, port } = new URL(viewer.url);
afterAll(() => viewer.close());

/** Unlike fetch, this sends whatever Host it is given. */
function statusOf(url: string, headers: Record<string, string> = {}, body?: string): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    request(url, { headers, method: body ? "POST" : "GET" }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(body);
  });
}

test("nothing is served without this run's token", async () => {
  const other = await startViewer({ cwd: repo.root });
  await other.close();
  for (const path of ["/", "/page.js", "/api/memory", `${new URL(other.url).pathname}api/memory`]) {
    expect(await statusOf(origin + path)).toBe(401);
  }
  for (const path of ["", "page.js", "page.css", "api/memory"]) expect(await statusOf(viewer.url + path)).toBe(200);
  expect(await statusOf(`${viewer.url}..%2fcli.js`)).toBe(404);
});

test("another host's name or another origin is refused, even with the token", async () => {
  expect(await statusOf(viewer.url, { host: `localhost:${port}` })).toBe(200);
  expect(await statusOf(viewer.url, { host: `rebound.example:${port}` })).toBe(403);
  expect(await statusOf(`${viewer.url}api/memory`, { origin: "http://other.example" })).toBe(403);
  for (const headers of [{}, { origin: "null" }, { origin: "http://127.0.0.1:1" }] as Record<string, string>[]) {
    expect(await statusOf(`${viewer.url}api/memory/${id}`, headers, '{"action":"forget"}')).toBe(403);
  }
  expect(await found(repo)).toHaveLength(1);
});

test("the page may load only itself, and is neither cached nor named to others", async () => {
  const { headers } = await fetch(viewer.url);
  expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(headers.get("referrer-policy")).toBe("no-referrer");
  expect(headers.get("cache-control")).toBe("no-store");
});

test("a bad request gets an answer that names the cause", async () => {
  const { get, post } = clientOf(viewer.url);
  await expect(get("memory?kind=poem")).rejects.toThrow(/^400 "kind" must be one of: fact, .*\.$/);
  await expect(get("now?budget=0")).rejects.toThrow("400 The budget must be more than 0.");
  await expect(get("now?budget=1.5")).rejects.toThrow("400 The budget must be a whole number.");
  await expect(get(`search?q=${"a".repeat(10_001)}`)).rejects.toThrow("The search must be at most 10,000 characters.");
  await expect(get("memory/0000000000")).rejects.toThrow(/^404 No record/);
  await expect(get("sessions/..%2F..%2Fconfig")).rejects.toThrow(/^404 There is no session/);
  await expect(post(`memory/${id}`)).rejects.toThrow(/^400/);
  await expect(post(`memory/${id}`, { action: "edit", was: "", text: "x".repeat(1_100_000) })).rejects.toThrow(/^413/);
});

test("the command serves on loopback until it is interrupted", async () => {
  const { url, stop } = await runView(repo);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  expect((await clientOf(url).get("memory")).records).toMatchObject([{ id }]);
  expect(await stop()).toBe(0);
  await expect(fetch(url)).rejects.toThrow();
});

test("a port that is taken or impossible is named", async () => {
  await expect(startViewer({ cwd: repo.root, port: Number(port) })).rejects.toThrow(`Port ${port} is in use`);
  expect(repo.run(["view", "--no-open", "--port", "70000"]).status).toBe(2);
});

test("the address for the browser's command line is good for one visit", async () => {
  // Its own viewer, since a connection that the tests above left idle may be closing just now.
  const viewer = await startViewer({ cwd: repo.root });
  onTestFinished(viewer.close);
  expect(viewer.oneTimeUrl).not.toContain(new URL(viewer.url).pathname);
  expect(await fetch(viewer.oneTimeUrl)).toMatchObject({ status: 200, url: viewer.url });
  for (const path of ["", "api/memory"]) expect(await statusOf(viewer.oneTimeUrl + path)).toBe(401);
});
