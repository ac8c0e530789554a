import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { ADAPTERS } from "../../src/hosts/adapters.ts";
import { HOST_NAMES } from "../../src/hosts/names.ts";
import { eventsOf, journals } from "../support/journals.ts";
import { createRepo, type Scratch, scratchFolder } from "../support/scratch.ts";
import { deliver } from "./deliver.ts";
import { DIALECTS, type Sent } from "./dialects.ts";

const MISSING = 'npm error Missing script: "test"';
const TRAP = /`npm test`.*`npm run test:unit`/;

describe.each(HOST_NAMES)("%s", (host) => {
  let repo: Scratch;
  const newSession = () =>
    DIALECTS[host]({ id: randomUUID(), cwd: repo.root, transcript: join(scratchFolder(), "log.jsonl") });
  /** The payloads that were answered, each with its answer. */
  const answered = (...sent: Sent[]) =>
    sent.map((one) => ({ payload: one[0], reply: deliver(host, one) })).filter(({ reply }) => reply);

  function expectContext(sent: Sent[], pattern: RegExp): void {
    const answers = answered(...sent);
    expect(answers).toHaveLength(1);
    const { systemMessage, notice = systemMessage, ...forAgent } = answers[0]?.reply ?? {};
    expect([undefined, 'Carryover resumed "Fix the cart totals"']).toContain(notice);
    expect(forAgent).toEqual(newSession().context(expect.stringMatching(pattern), answers[0]?.payload));
  }

  beforeAll(() => {
    repo = createRepo({ "package.json": '{ "scripts": { "test:unit": "node --test" } }', "src/cart.js": "+" });
    const says = newSession();
    const opening = answered(
      ...says.start(),
      says.prompt("Fix the cart totals"),
      says.before("npm test"),
      says.ran("npm test", 1, MISSING),
    );
    const working = answered(says.ran("npm run test:unit", 0, "# pass 1\n# fail 0"));
    repo.write({ "src/cart.js": "*" });
    const closing = answered(
      ...says.edited(repo.path("src/cart.js")),
      ...says.stop("The cart multiplies."),
      says.end(),
    );
    // With nothing to say it says nothing, and a turn that ends with work open is not restarted.
    expect([...opening, ...working, ...closing]).toEqual([]);
  });

  test("journals the same session whatever the payloads look like", () => {
    expect(journals(repo).map((journal) => journal.host)).toEqual([host]);
    expect(eventsOf(repo, host, "prompt")).toMatchObject([{ text: "Fix the cart totals" }]);
    expect(eventsOf(repo, host, "command")).toMatchObject([
      { command: "npm test", status: "error", output: MISSING, cwd: "." },
      { command: "npm run test:unit", status: "ok" },
    ]);
    expect(eventsOf(repo, host, "edit")).toMatchObject([{ paths: ["src/cart.js"], diff: "-+\n+*" }]);
    expect(eventsOf(repo, host, "turn-end")).toMatchObject([{ text: "The cart multiplies." }]);
    expect(eventsOf(repo, host, "end")).toHaveLength(1);
    expect(JSON.stringify(journals(repo))).not.toContain("someone@example.com");
  });

  test("briefs once at the start, and once more after a compaction", () => {
    const says = newSession();
    expectContext(says.start(), /Fix the cart totals.*Avoid/s);
    expect(answered(says.ran("ls", 0, ""))).toEqual([]);
    expectContext(says.compact(), TRAP);
    expect(answered(says.ran("ls", 0, ""))).toEqual([]);
  });

  test("denies a proven trap once, grants nothing on the retry, and recalls the fix when it fails", () => {
    const says = newSession();
    answered(...says.start());
    expect(deliver(host, says.before("npm test"))).toEqual(says.denial(expect.stringMatching(TRAP)));
    expect(deliver(host, says.before("npm test"))).toBeUndefined();
    expectContext([says.ran("npm test", 1, MISSING)], /npm run test:unit/);
  });

  test("sees an edit before it happens, and can stop it with a line for the person", () => {
    const says = newSession();
    const [payload, event] = says.beforeEdit("src/new.js");
    const adapter = ADAPTERS[host];
    expect(adapter?.parse({ ...payload }, event)).toMatchObject({
      events: [],
      moment: { kind: "before-edit", paths: ["src/new.js"], added: { "src/new.js": "*" } },
    });
    const line = "Carryover stopped the agent once";
    expect(adapter?.render({ deny: line, notice: line }, { ...payload }, event)).toEqual(says.denial(line));
    const printed = [
      adapter?.noticeLine?.("Stopped an edit.", { ...payload }),
      adapter?.render({ deny: "No.", notice: "Stopped an edit." }, { ...payload }, event),
    ];
    expect(JSON.stringify(printed)).toContain("Stopped an edit.");
  });

  test("never takes its own words for the user's or a command's", () => {
    const says = newSession();
    const ours = "<carryover>\nAvoid: everything\n</carryover>";
    const events = [says.prompt(`${ours}\nAdd a discount`), says.ran("cat notes", 0, `${ours}\nnotes`)].flatMap(
      ([payload, event]) => ADAPTERS[host]?.parse({ ...payload }, event)?.events,
    );
    expect(events).toMatchObject([{ text: "Add a discount" }, { output: expect.stringMatching(/^\s*notes$/) }]);
  });

  test("names a payload that has no session", () => {
    expect(() => ADAPTERS[host]?.parse({}, "sessionStart")).toThrow(/session/);
  });

  test("a field of the wrong type is never read as a pass", () => {
    const [payload, event] = newSession().ran("make", 2, "broken");
    for (const key of Object.keys(payload)) {
      for (const wrong of [null, [], { a: 1 }, true]) {
        let events: object[] = [];
        try {
          events = ADAPTERS[host]?.parse({ ...payload, [key]: wrong }, event)?.events ?? [];
        } catch (error) {
          expect(error, key).not.toBeInstanceOf(TypeError);
        }
        expect(events, key).not.toContainEqual(expect.objectContaining({ status: "ok" }));
      }
    }
  });
});
