import { describe, expect, test } from "vitest";
import { readSettings } from "../../src/learning/settings.ts";
import { LiveSession } from "../support/live-session.ts";
import { CAN_OPEN_TERMINAL, onTerminal } from "../support/terminal.ts";
import { author, configure, fakeProgram, LESSON, learningRepo, reading, record, says } from "./support.ts";

const SAID = { step: 1, quote: "Preise sind Cent", text: "Preise sind ganze Cent.", op: "add", sure: true };
const INIT = "init --host generic";

describe.runIf(CAN_OPEN_TERMINAL)("on a terminal, init", () => {
  test.each([
    ["is off", false, /Turn this on\?/],
    ["uses no model", true, /uses no model.*Have each session read\?/s],
  ])("offers the agent's own model where learning %s, then reads the history", async (_, isOn, question) => {
    const repo = learningRepo();
    if (isOn) configure(repo, { automatic: [repo.root] });
    const env = fakeProgram(
      repo,
      "copilot",
      `console.log(${JSON.stringify(JSON.stringify(reading({ statements: [SAID] })))})`,
    );
    record(repo, [says(SAID.quote)], { host: "copilot" });
    const { status, screen } = await onTerminal(repo, INIT, [[question, "\r"]], env);
    expect(status).toBe(0);
    expect(screen).toMatch(/copilot: about [\d,]+ tokens a session, its own prompt included.*premium requests/);
    expect(screen).toMatch(/The cap is 200 calls.*Estimate: 1 call.*█ 1\/1.*kept 1 thing.*Preise sind ganze Cent/s);
    expect(readSettings()).toMatchObject({ model: "auto", readEverySession: [repo.root] });
  });

  test("asks again those who agreed only to bad sessions, and a no sends nothing", async () => {
    const repo = learningRepo();
    const model = await author(LESSON);
    configure(repo, { ...model.options, automatic: [repo.root] });
    record(repo, [says(SAID.quote)]);
    const { screen } = await onTerminal(repo, INIT, [[/went badly\. Have each session read\?/, "n"]]);
    expect(screen).toContain("To have each session read: carryover learn --auto on");
    expect(readSettings().readEverySession).toEqual([]);
    expect(model.readings).toEqual([]);
  });

  test("--yes calls no model, and leaves learning off", async () => {
    const repo = learningRepo();
    const model = await author(LESSON);
    configure(repo, model.options);
    record(repo, [says(SAID.quote)]);
    expect((await onTerminal(repo, `${INIT} --yes`, [])).screen).toContain("To turn it on");
    expect(readSettings().automatic).toEqual([]);
    expect(model.readings).toEqual([]);
  });
});

test("a session's start tells those who agreed only to bad sessions of the reader, once", () => {
  const repo = learningRepo();
  const start = () => new LiveSession(repo).start().notice ?? "";
  const settings = { model: "claude", automatic: [repo.root] };
  configure(repo, { ...settings, readEverySession: [repo.root] });
  expect(start()).not.toContain("read every session");
  configure(repo, settings);
  expect(start()).toContain("read every session");
  expect(start()).not.toContain("read every session");
});
