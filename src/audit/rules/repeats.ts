import { count } from "../../project/text.ts";
import { plainWords } from "../../text/terms.ts";
import type { AuditFinding } from "../finding.ts";
import { filesOf, type HostLoads, type InstructionFile, loadsAtStart } from "../loads.ts";
import type { MarkdownLine } from "../markdown.ts";

/** Shorter lines recur by chance. */
const SHORTEST_LINE = 36;

/** A line's words, whatever its bullet, emphasis and case. Headings and code may rightly recur, and give none. */
function wordsOf({ kind, heading, text }: MarkdownLine): string {
  return kind === "prose" && !heading ? plainWords(text.replace(/^\s*\d+[.)]/, "")) : "";
}

interface Run {
  file: InstructionFile;
  line: number;
  lines: number;
  original: string;
}

/** Text that one host is given twice. Neighbouring repeated lines are one finding. */
export function findRepeats(hosts: readonly HostLoads[]): AuditFinding[] {
  const readers = hosts.map((reader) => new Set(filesOf([reader], loadsAtStart)));
  const firstLines = new Map<string, Map<InstructionFile, number>>();
  const runs: Run[] = [];
  for (const file of filesOf(hosts, loadsAtStart)) {
    let run: Run | undefined;
    for (const line of file.lines) {
      const words = wordsOf(line);
      if (words.length < SHORTEST_LINE) continue;
      const places = firstLines.get(words) ?? new Map<InstructionFile, number>();
      const earlier = [...places].find(([other]) => readers.some((files) => files.has(file) && files.has(other)));
      if (!places.has(file)) firstLines.set(words, places.set(file, line.number));
      if (!earlier) run = undefined;
      else if (run) run.lines++;
      else {
        run = { file, line: line.number, lines: 1, original: `${earlier[0].path}:${earlier[1]}` };
        runs.push(run);
      }
    }
  }
  return runs.map(({ file, line, lines, original }) => ({
    file: file.path,
    line,
    rule: "repeated-text",
    message: `Repeats ${count(lines, "line")} from ${original}, which is loaded with it. Keep one copy.`,
  }));
}
