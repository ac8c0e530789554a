import { programName } from "../shell/command.ts";
import type { Problem } from "../toolchains/problem.ts";
import type { Edits } from "./fix.ts";

const MOST_PATHS = 4;

/** A test that ran out of time passes on the next run more often by luck than by the edit between. */
const RAN_OUT_OF_TIME = /\btime(?:d out|out of|out exceeded)|\bwithin \d|deadline|eventually/;

const PROSE = /\.(?:md|rst|adoc)$/;

/** What a file is about: `cart` for `src/cart.py`, `test_cart.py`, `cart.test.ts` and `CartTest.java`. */
function topicOf(path: string): string {
  return programName(path)
    .replace(/^test_|(?:[_-]?(?:[Tt]ests?|[Ss]pec))?\..*/g, "")
    .toLowerCase();
}

function isPlaceOf({ file }: Problem, path: string): boolean {
  return file !== undefined && (`/${path}`.endsWith(`/${file.replace(/^\.\//, "")}`) || file.endsWith(`/${path}`));
}

/** Whether the error's file, or its test's name, is about the same thing as this file. */
function bearsOn({ file = "", failingTests, message }: Problem, path: string): boolean {
  const topic = topicOf(path);
  const words = failingTests.join(" ").toLowerCase().split(/\W+/);
  return topic === topicOf(file) || words.includes(topic) || message.includes(programName(path));
}

/** Whether an edit to this file is likely to have been meant for this error. */
export function isAimedAt(problem: Problem, path: string): boolean {
  // A compiler or linter points at what is wrong. A test points only at itself.
  const isPointedAt = /^(?:type|compile|lint|format)$/.test(problem.kind);
  return isPlaceOf(problem, path) || (!isPointedAt && bearsOn(problem, path));
}

/** Which of the edits between a failure and a pass were its fix. */
export function editsFor(problem: Problem, edits: Edits[]): Edits | undefined {
  if (problem.kind === "test" && RAN_OUT_OF_TIME.test(problem.message.toLowerCase())) return undefined;
  // A rebase goes on to other conflicts before it passes, so only an edit to the file in conflict is this one's fix.
  const mayBeFix = (path: string): boolean => problem.kind !== "repository" || problem.message.includes(path);
  const all = [...new Set(edits.flatMap(({ paths }) => paths))].filter(mayBeFix);
  const code = all.filter((path) => !PROSE.test(path) || isPlaceOf(problem, path));
  const tied = code.filter((path) => isAimedAt(problem, path));
  // An edit to the test, beside edits to other code, may be the smaller part of the fix.
  const isOnlyTheTest = problem.kind === "test" && tied.every((path) => /[Tt]est|[Ss]pec/.test(path));
  const paths = tied.length > 0 && !isOnlyTheTest ? tied : code.length > 0 ? code : all;
  if (paths.length === 0 || paths.length > MOST_PATHS) return undefined;
  const [only, ...others] = edits.filter((edit) => edit.paths.some((path) => paths.includes(path)));
  const diff = others.length === 0 && only?.paths.length === 1 ? only.diff : undefined;
  return { kind: "edit", paths, diff, unsure: (paths !== tied && paths.length > 1) || undefined };
}
