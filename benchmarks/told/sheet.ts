// What a judge reads: a project's whole history in short, with the briefs and notes to judge at their places in it.
import { readRun } from "../../src/evidence/outcome.ts";
import { headOf, isPassive } from "../../src/evidence/programs.ts";
import type { Event } from "../../src/journal/event.ts";
import { listSome, oneLine } from "../../src/project/text.ts";
import type { ReadSession } from "../../src/transcripts/read.ts";

export const INSTRUCTIONS = `# Judging what a coding agent was told

A memory tool gives a coding agent a BRIEF when a session starts, and sometimes a NOTE on a prompt. Each other .md file in
this folder is one project's real history, shortened, in the order in which its sessions began (they may overlap). The
agents never saw these briefs and notes. Judge them with hindsight: you can see what came before, and what the session
went on to do. Some sessions show two briefs, from two versions of the tool: judge each by itself.

Write one line for every id in square brackets to \`verdicts-PROJECT.txt\`: the id, a space, and one word.

| Id ends in | Question | Words |
|---|---|---|
| a line's number (\`12a.3\`), or \`n\` and a number (\`12n2\`) | Would this line, or this note as a whole, have helped this session? \`useful\`: it bears on what the session went on to do, and would have saved a search, a question or a mistake. \`harmless\`: true, but of no help here. \`wrong\`: false, or likely to mislead | useful, harmless, wrong |
| \`.title\` | Does the title that opens the first line about earlier work describe that work, so that a colleague would know what it was? | yes, no |
| \`.continues\` | Does this session carry on, fix, review or build directly on the work of a particular earlier session? | yes, no |
| \`.orients\` | If it does: could the agent tell from this brief, with any note of the same version on its first prompt, what that work was and where it stood? Otherwise write no | yes, no |

Commits that the person made outside a session are not shown. Do not hold it against a line that it cannot know of them.
`;

function describeCommands(events: readonly Event[], root: string): string[] {
  const [ran, failed] = [new Set<string>(), new Set<string>()];
  for (const event of events) {
    if (event.kind !== "command") continue;
    const { commands, outcome, problems, culprit } = readRun(event, root);
    for (const command of commands) if (!isPassive(command)) ran.add(oneLine(headOf(command), 40));
    const error = oneLine(problems[0]?.message ?? event.output, 80);
    if (outcome === "failed") failed.add(`${oneLine(culprit?.text ?? event.command, 50)} (${error})`);
  }
  return [
    ...(ran.size > 0 ? [`Ran: ${listSome([...ran], 14)}`] : []),
    ...(failed.size > 0 ? [`Failed at some point: ${listSome([...failed], 5)}`] : []),
  ];
}

/** One session in short. `notesOn` gives what is to be judged below a prompt, by the prompt's index. */
export function describeSession(
  { events, session }: ReadSession,
  inFull: boolean,
  notesOn: (index: number) => string[],
): string[] {
  const lines: string[] = [];
  let edited = new Set<string>();
  let prompts = 0;
  const add = (...more: string[]): void => {
    if (edited.size > 0)
      lines.push(
        `  edits ${listSome(
          [...edited].map((path) => path.split("/").at(-1) ?? path),
          7,
        )}`,
      );
    edited = new Set();
    lines.push(...more);
  };
  for (const event of events) {
    if (event.kind === "edit") for (const path of event.paths) edited.add(path);
    if (event.kind === "start" && event.branch) add(`On branch ${event.branch}`);
    if (event.kind === "feedback") add(`User refuses: ${oneLine(event.text, 120)}`);
    if (event.kind === "prompt") {
      const notes = notesOn(prompts);
      add(`User: ${oneLine(event.text, notes.length > 0 || (inFull && prompts === 0) ? 600 : 170)}`, ...notes);
      prompts++;
    }
    const landmark = event.kind === "command" && /(?:git commit|gh pr create).*/s.exec(event.command)?.[0];
    if (landmark) add(`  $ ${oneLine(landmark, 120)} (${event.status})`);
  }
  const last = events.findLast(({ kind, agent }) => !agent && /^(?:turn-end|prompt|edit|command)$/.test(kind));
  const ending =
    last?.kind === "turn-end" ? `Agent's last words: ${oneLine(last.text ?? "", 260)}` : "Ends in mid-turn";
  add(...describeCommands(events, session.root), ending);
  return lines;
}
