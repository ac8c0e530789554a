import { purposeOf } from "../../evidence/checks.ts";
import { isInterpreter, SCRIPT_RUNNERS } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import { covers } from "../../memory/anchors.ts";
import type { Project } from "../../project/project.ts";
import { type Check, checkOf, includes } from "./check.ts";
import { stepsOf } from "./scripts.ts";

/** Whether two checks may run some of the same things. */
export function mayOverlap(a: Check, b: Check): boolean {
  const isAbove = ({ folder }: Check, other: Check): boolean => folder === "." || covers(folder, other.folder);
  return (a.kind === b.kind || a.kind === "check" || b.kind === "check") && (isAbove(a, b) || isAbove(b, a));
}

/** What a Makefile's target or a shell script runs cannot be seen from here. */
function isOpaque({ program, words }: SimpleCommand): boolean {
  return (SCRIPT_RUNNERS.has(program) && program !== "bun") || words.some((word) => word.endsWith(".sh"));
}

/** Whether a suite runs what another check does. `test:e2e` is a part of `test` only if that script runs it. */
export function isPartOf(project: Project, part: Check, suite: Check): boolean {
  if (suite.narrow || !mayOverlap(part, suite)) return false;
  if (part.name === suite.name) return part.narrow;
  const [inner, outer] = [part, suite].map((check) => stepsOf(project, check));
  const picksTests = part.narrow && !part.namesPart;
  if (!inner || !outer || outer.some(isOpaque)) return picksTests;
  const isRunBy = (step: SimpleCommand, wider: SimpleCommand): boolean => {
    const [narrow, wide] = [checkOf(step), checkOf(wider)];
    if (picksTests && step.program === wider.program && (wide || isInterpreter(wider))) return true;
    return step.text === wider.text || (narrow !== undefined && wide !== undefined && includes(wide, narrow));
  };
  const checks = inner.filter((step) => inner.length === 1 || purposeOf(step));
  return checks.length > 0 && checks.every((step) => outer.some((wider) => isRunBy(step, wider)));
}
