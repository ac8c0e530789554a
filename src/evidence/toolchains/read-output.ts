import { oneLine } from "../../project/text.ts";
import { Recent } from "../recent.ts";
import { comparedAfter, isStockMessage } from "./compared.ts";
import { kindOf } from "./kinds.ts";
import { linesOf } from "./lines.ts";
import { matchRule } from "./match.ts";
import { mergeProblems } from "./merge.ts";
import type { Problem, Reading } from "./problem.ts";
import type { Details, Reader, Rule, Strength } from "./reader.ts";
import { READERS } from "./table.ts";

export const MOST_PROBLEMS = 20;
const MESSAGE_LENGTH = 240;

/** A hook judges a result to reply to it, and again when it reads it back from the journal. */
const recent = new Recent<Reading>(64);

interface ReaderRule {
  reader: Reader;
  rule: Rule;
}

interface Finding {
  problem: Problem;
  strength: Strength;
  index: number;
  used: number[];
}

/** What a command's output says went wrong, or right. It looks at the text alone, never at the command. */
export function readOutput(output: string): Reading {
  return recent.get(output, () => readLines(linesOf(output)));
}

function readLines(lines: string[]): Reading {
  const text = `\n${lines.join("\n")}\n`;
  const isCued = ({ cues }: Reader | Rule): boolean => !cues || cues.some((cue) => text.includes(cue));
  const readers = READERS.filter(isCued);
  const rules = readers.flatMap((reader) => reader.rules.filter(isCued).map((rule) => ({ reader, rule })));
  const pass = findLastPass(
    lines,
    readers.flatMap(({ passes = [] }) => passes.filter(isCued)),
  );
  const findings = findAll(lines, rules).map((finding): Finding => {
    const isExcused = finding.strength === "stray" && pass && finding.index < pass.index;
    return isExcused ? { ...finding, strength: "hint" } : finding;
  });
  const ranked = findings
    .sort((a, b) => rank(a) - rank(b))
    .map(({ problem, strength }): Problem => (strength === "hint" ? { mayBeNoise: true, ...problem } : problem));
  const problems = mergeProblems(ranked, MOST_PROBLEMS);
  const conclusive = findings.some((finding) => finding.strength !== "hint");
  return { problems, conclusive, ...(pass && !conclusive && { passSummary: pass.summary }) };
}

function findLastPass(lines: string[], rules: Rule[]): { index: number; summary: string } | undefined {
  for (let index = lines.length - 1; index >= 0; index--)
    for (const rule of rules) {
      const match = matchRule(rule, lines, index);
      if (match) return { index, summary: oneLine(match.details.message ?? lines[index] ?? "") };
    }
  return undefined;
}

function findAll(lines: string[], rules: ReaderRule[]): Finding[] {
  const used = new Set<number>();
  const findings: Finding[] = [];
  for (const [index, line] of lines.entries()) {
    const finding = line && !used.has(index) && findAt(lines, index, rules);
    if (!finding) continue;
    findings.push(finding);
    for (const other of finding.used) used.add(other);
  }
  // A line may have been reported before a later one turned out to own it.
  return findings.filter((finding) => !used.has(finding.index));
}

function findAt(lines: string[], index: number, rules: ReaderRule[]): Finding | undefined {
  for (const { reader, rule } of rules) {
    const match = matchRule(rule, lines, index);
    if (!match) continue;
    const { details, used } = match;
    const strength = details.strength ?? rule.strength ?? reader.strength ?? "proof";
    const problem = toProblem(reader, rule, details, lines[index] ?? "");
    if (details.test && isStockMessage(problem.message)) problem.values = comparedAfter(lines, used.at(-1) ?? index);
    return { problem, strength, index, used };
  }
  return undefined;
}

function toProblem(reader: Reader, rule: Rule, details: Details, line: string): Problem {
  const test = details.test && oneLine(details.test, MESSAGE_LENGTH);
  const message = oneLine(details.message ?? test ?? line, MESSAGE_LENGTH);
  return {
    toolchain: reader.name,
    kind: details.kind ?? rule.kind ?? (test ? "test" : (kindOf(message) ?? reader.kind ?? "other")),
    message,
    ...(details.code && { code: details.code }),
    ...(details.file && { file: details.file }),
    failingTests: test ? [test] : [],
  };
}

/** Within a rank the order of printing stands, since a tool's first error usually causes its later ones. */
function rank({ problem, strength }: Finding): number {
  if (problem.kind === "summary") return 3;
  return ["proof", "stray", "hint"].indexOf(strength);
}
