import { oneLine } from "../../project/text.ts";
import { kindOf } from "./kinds.ts";
import { linesOf } from "./lines.ts";
import type { Problem, Reading } from "./problem.ts";
import type { Details, Nearby, Reader, Rule } from "./reader.ts";
import { READERS } from "./table.ts";

const MOST_PROBLEMS = 20;
const NEARBY_LINES = 12;
const MESSAGE_LENGTH = 240;

interface Finding {
  problem: Problem;
  weak: boolean;
}

/** What a command's output says went wrong, or right. It looks at the text alone, never at the command. */
export function readOutput(output: string): Reading {
  const lines = linesOf(output);
  const text = lines.join("\n");
  const readers = READERS.filter((reader) => reader.cues.some((cue) => text.includes(cue)));
  const findings = findAll(lines, readers);
  const problems = findings
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_PROBLEMS)
    .map((finding) => finding.problem);
  if (findings.some((finding) => !finding.weak)) return { problems, conclusive: true };
  const passed = lines.findLast((line) => readers.some((reader) => reader.passed?.test(line)));
  return { problems, conclusive: false, ...(passed && { passSummary: oneLine(passed) }) };
}

function findAll(lines: string[], readers: Reader[]): Finding[] {
  const taken = new Set<number>();
  const findings: Finding[] = [];
  for (const [index, line] of lines.entries()) {
    if (!line || taken.has(index)) continue;
    search: for (const reader of readers)
      for (const rule of reader.rules) {
        const details = apply(rule, line, nearby(lines, index, taken));
        if (!details) continue;
        findings.push({ problem: toProblem(reader, rule, details, line), weak: rule.weak ?? false });
        break search;
      }
  }
  return findings;
}

function apply(rule: Rule, line: string, around: Nearby): Details | undefined {
  const match = rule.line.exec(line);
  if (!match) return undefined;
  const found: Details = { ...match.groups };
  if (!rule.more) return found;
  const more = rule.more(around, found);
  return more && { ...found, ...more };
}

function nearby(lines: string[], index: number, taken: Set<number>): Nearby {
  const seek = (step: number, pattern: RegExp, within = NEARBY_LINES): Details | undefined => {
    for (let distance = 1; distance <= within; distance++) {
      const match = pattern.exec(lines[index + step * distance] ?? "");
      if (!match) continue;
      if (step > 0) taken.add(index + distance);
      return { ...match.groups };
    }
    return undefined;
  };
  return {
    above: (pattern, within) => seek(-1, pattern, within),
    below: (pattern, within) => seek(1, pattern, within),
  };
}

function toProblem(reader: Reader, rule: Rule, details: Details, line: string): Problem {
  const message = oneLine(details.message ?? line, MESSAGE_LENGTH);
  return {
    toolchain: reader.name,
    kind: details.kind ?? rule.kind ?? kindOf(message) ?? "other",
    message,
    ...(details.code && { code: details.code }),
    ...(details.file && { file: details.file }),
    failingTests: details.test ? [details.test] : [],
  };
}

function rank({ problem, weak }: Finding): number {
  if (problem.kind === "summary") return 2;
  return weak ? 1 : 0;
}
