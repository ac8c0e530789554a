import type { Problem } from "./problem.ts";

/** Each problem once, up to `most`. Runners name a failing test as it runs, in its report and in their summary. */
export function mergeProblems(problems: readonly Problem[], most: number): Problem[] {
  const merged: Problem[] = [];
  for (const problem of problems) {
    const index = merged.findIndex((earlier) => isSame(earlier, problem));
    const earlier = merged[index];
    if (earlier) merged[index] = combine(earlier, problem);
    else if (merged.length < most) merged.push(problem);
  }
  return merged;
}

function isSame(a: Problem, b: Problem): boolean {
  const [first, second] = [a.failingTests[0], b.failingTests[0]];
  if (a.file && b.file && !a.file.endsWith(b.file) && !b.file.endsWith(a.file)) return false;
  if (!first || !second) return !first && !second && a.message === b.message && a.code === b.code;
  // A progress line may give the test's own name alone, where the report puts its suites in front.
  return first === second || (isBare(a) && second.endsWith(` ${first}`)) || (isBare(b) && first.endsWith(` ${second}`));
}

function combine(earlier: Problem, later: Problem): Problem {
  return isBare(earlier) && !isBare(later) ? { ...earlier, ...later } : { ...later, ...earlier };
}

/** Whether only the test's name is known. */
function isBare(problem: Problem): boolean {
  return problem.message === problem.failingTests[0];
}
