import { marksOf } from "../../evidence/episodes/workaround.ts";
import { triggersOf } from "../../evidence/triggers.ts";
import type { Failure } from "../../failures/failure.ts";
import { describeFailure, subjectOf } from "../../failures/wording.ts";
import { count } from "../../project/text.ts";
import type { AuditFinding } from "../finding.ts";
import type { InstructionFile } from "../loads.ts";
import { codeIn, type MarkdownLine, proseIn } from "../markdown.ts";
import { commandsIn, warnsAgainst } from "../mentions.ts";

const BLANKET = /\b(?:prefix|prepend|wrap)\w*\b|\b(?:every|all|each|any)\b.{0,30}\bcommands?\b/i;
const DIRECTIVE = /\b(?:always|use|prefer|must)\b/i;

/** The line gives a command that has the very part on which the trap turns, and no mark of the working form. */
function givesCommand(line: MarkdownLine, { command: failed, trigger, unless }: Failure): boolean {
  return commandsIn(line, (code) => code.includes(failed.program)).some(
    (command) =>
      triggersOf(command).some(({ key }) => key === trigger.key) &&
      !marksOf(command).some((mark) => unless.includes(mark)),
  );
}

/** The line asks for a program in general, and the trap is ended by doing without that program. */
function demandsProgram(line: MarkdownLine, { command, trigger, fix }: Failure): boolean {
  const [program = ""] = command.words;
  const isToBlame = fix?.kind === "command" ? !fix.command.split(/\s+/).includes(program) : trigger.role === "program";
  if (!isToBlame || !line.text.includes(program) || warnsAgainst(line, program)) return false;
  const prose = proseIn(line);
  const isQuoted = codeIn(line).some((code) => code.trim() === program);
  const isNamed = isQuoted || prose.split(/[^\w-]+/).includes(program);
  // "Use npm" in general is not disproved by one missing script, as "prefix every command" is.
  return (isNamed && BLANKET.test(prose)) || (isQuoted && DIRECTIVE.test(prose) && trigger.role === "program");
}

/** The file already makes an exception for the trap. */
function knowsOf(file: InstructionFile, trap: Failure): boolean {
  const names = [subjectOf(trap), trap.trigger.word];
  return file.lines.some((line) => codeIn(line).some((code) => names.includes(code) && warnsAgainst(line, code)));
}

/** Lines that send agents into a proven trap. A line is reported once, with the trap that has cost most sessions. */
export function findContradictions(traps: readonly Failure[], files: readonly InstructionFile[]): AuditFinding[] {
  const reported = new Set<MarkdownLine>();
  return traps
    .toSorted((a, b) => b.sessions - a.sessions)
    .flatMap((trap) =>
      files.flatMap((file) => {
        const demand = knowsOf(file, trap) ? undefined : file.lines.find((line) => demandsProgram(line, trap));
        const example = file.lines.find((line) => givesCommand(line, trap));
        return [demand, example].flatMap((line): AuditFinding[] => {
          if (!line || reported.has(line)) return [];
          reported.add(line);
          const message = `Following this went wrong in ${count(trap.sessions, "session")}: ${describeFailure(trap)}.`;
          return [{ file: file.path, line: line.number, rule: "contradicted", message }];
        });
      }),
    );
}
