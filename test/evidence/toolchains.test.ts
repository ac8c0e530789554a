import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { linesOf } from "../../src/evidence/toolchains/lines.ts";
import { readOutput } from "../../src/evidence/toolchains/read-output.ts";
import { READERS } from "../../src/evidence/toolchains/table.ts";
import { HISTORIES } from "../failures/histories.ts";
import { FIXTURES, RECORDED, recorded } from "./recorded-output.ts";
import { EMPTY_RUNS, FAILING, HARMLESS, PASSING } from "./written-output.ts";

const SAMPLES = [
  ...RECORDED.map((run) => run.output),
  ...FAILING.map(([, , output]) => output),
  ...PASSING,
  ...HISTORIES.flatMap(({ sessions }) =>
    sessions.flatMap(({ events }) => events.flatMap((event) => (event.kind === "command" ? event.output : []))),
  ),
];
const RULES = READERS.flatMap((reader) =>
  [...reader.rules, ...(reader.passes ?? [])].map((rule) => ({ reader, rule })),
);
const SAMPLE_LINES = SAMPLES.flatMap(linesOf);

describe("real runs", () => {
  test.each(RECORDED)("$name: the text agrees with the exit status", ({ name, failed, output }) => {
    // npm adds nothing of its own when a script fails in silence.
    expect(readOutput(output).conclusive).toBe(failed && name !== "npm/exit");
  });

  test("each gives its kind, message, code, file, failing tests and pass summary", async () => {
    const lines = RECORDED.flatMap(({ name, output }) => {
      const { problems, passSummary } = readOutput(output);
      const rows = problems.map(({ toolchain, kind, message, code, file, failingTests }) =>
        [`  ${toolchain}`, kind, message, code, file, ...failingTests].filter(Boolean).join(" | "),
      );
      return [passSummary ? `${name} passed: ${passSummary}` : name, ...rows];
    });
    await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(join(FIXTURES, "expected.txt"));
  });

  test("CRLF, colour and a task runner's prefix change nothing", () => {
    const wrappings = [
      (line: string) => `${line}\r`,
      (line: string) => `\x1b[31m${line}\x1b[0m`,
      (line: string) => `@shop/web:test: ${line}`,
      (line: string) => `packages/web build: ${line}`,
      (line: string) => `#12 3.141 ${line}`,
    ];
    for (const { name, output } of RECORDED)
      for (const wrap of wrappings)
        expect(readOutput(output.split("\n").map(wrap).join("\n")), name).toEqual(readOutput(output));
  });

  test("no head or tail of a passing run reads as a failure", () => {
    for (const { name, output } of RECORDED.filter((run) => !run.failed)) {
      const lines = output.split("\n");
      for (const cut of lines.keys())
        for (const part of [lines.slice(0, cut), lines.slice(cut)])
          expect(readOutput(part.join("\n")).conclusive, name).toBe(false);
    }
  });

  test("no tail of a failing run reads as a pass", () => {
    for (const { name, output } of RECORDED.filter((run) => run.failed)) {
      const lines = output.split("\n");
      for (const cut of lines.keys()) expect(readOutput(lines.slice(cut).join("\n")).passSummary, name).toBeUndefined();
    }
  });

  test("a Node assertion is Node's, even beside Rust's output", () => {
    const { problems } = readOutput(recorded("cargo/pass-warnings").output + recorded("node/assertion").output);
    expect(new Set(problems.map((problem) => problem.toolchain))).toEqual(new Set(["node"]));
  });

  test("a failed check comes before an earlier check's log lines, and voids its pass", () => {
    const reading = readOutput(recorded("vitest/pass").output + recorded("eslint/errors").output);
    expect(reading.problems[0]?.code).toBe("no-unused-vars");
    expect(reading.passSummary).toBeUndefined();
  });
});

describe("written samples", () => {
  test.each(FAILING)("%s reports %s: %j", (toolchain, kind, output) => {
    const { problems, conclusive } = readOutput(output);
    expect({ ...problems[0], conclusive }).toMatchObject({ toolchain, kind, conclusive: true });
  });

  test.each(PASSING)("passes: %j", (output) => {
    expect(readOutput(output).passSummary).toBeDefined();
  });

  test.each(HARMLESS)("is no failure: %j", (output) => {
    expect(readOutput(output)).toMatchObject({ problems: [], conclusive: false });
  });

  test.each(EMPTY_RUNS)("proves nothing: %j", (output) => {
    expect(readOutput(output)).toEqual({ problems: [], conclusive: false });
  });

  test("a log line explains a failure but cannot prove one", () => {
    expect(readOutput("Error: connect ECONNREFUSED 127.0.0.1:5432")).toMatchObject({
      problems: [{ kind: "network" }],
      conclusive: false,
    });
  });
});

test("every rule has a sample", () => {
  const untried = RULES.filter(({ rule }) => !SAMPLE_LINES.some((line) => rule.line.test(line)));
  expect(untried.map(({ reader, rule }) => `${reader.name} ${rule.line}`)).toEqual([]);
});

test("a line that speaks for itself carries a cue, so it is still read after `| grep`", () => {
  const uncued = RULES.filter(({ rule }) => !rule.more && rule.strength !== "hint").flatMap(({ reader, rule }) =>
    SAMPLE_LINES.filter(
      (line) =>
        rule.line.test(line) && [reader, rule].some(({ cues }) => cues?.every((cue) => !`\n${line}\n`.includes(cue))),
    ).map((line) => `${reader.name}: ${line}`),
  );
  expect([...new Set(uncued)]).toEqual([]);
});

describe("hostile output", () => {
  /** A pattern that backtracks never yields to the test runner's timer; only the VM can stop it. */
  function unlessItHangs<T>(work: () => T): T {
    return runInNewContext("work()", { work }, { timeout: 60_000 });
  }

  test("no rule backtracks on a long line that starts like its own", () => {
    const backtrackingLength = 100_000;
    const slow = RULES.filter(({ rule }) => {
      const sample = SAMPLE_LINES.find((line) => rule.line.test(line)) ?? "";
      const cuts = [...sample.slice(0, 80).matchAll(/\b/g)].map((edge) => edge.index);
      const attack = (): void => {
        for (const cut of cuts)
          for (const piece of [sample.charAt(cut), sample.slice(cut, cut + 4)])
            rule.line.test(`${sample.slice(0, cut)}${"".padEnd(backtrackingLength, piece)}\0`);
      };
      try {
        runInNewContext("attack()", { attack }, { timeout: 5_000 });
        return false;
      } catch {
        return true;
      }
    });
    expect(slow.map(({ rule }) => String(rule.line))).toEqual([]);
  });

  test.each([
    " ",
    "a",
    "0",
    "a:1:",
    "/",
    "(1,1)",
    "\r",
    "\x1b[;",
    "\n",
    "  1) a\n",
    "--- FAIL: a (0s)\n",
    "Error: a\n",
  ])("the error after 10 MB of %j is found", (piece) => {
    const cues = READERS.flatMap((reader) => [reader, ...reader.rules].flatMap(({ cues = [] }) => cues)).join("|");
    const output = `${cues}\n${"".padEnd(10_000_000, piece)}\n\n\nbash: rg: command not found\n`;
    const { problems, conclusive } = unlessItHangs(() => readOutput(output));
    expect(conclusive).toBe(true);
    expect(problems.map((problem) => problem.kind)).toContain("missing-command");
  });

  test("thousands of errors give the first twenty", () => {
    const output = Array.from({ length: 5_000 }, (_, n) => `a.ts(1,1): error TS2304: Cannot find name 'v${n}'.`);
    const { problems } = readOutput(output.join("\n"));
    expect(problems).toHaveLength(20);
    expect(problems[0]?.message).toContain("'v0'");
  });
});
