// The current request outranks a rule. Code cannot know what a request means, so it only asks whether the request
// names the thing that the rule is about. If it does, the rule advises and does not stop.
import { posix } from "node:path";
import { isFlag } from "../evidence/shell/command.ts";
import type { Enforce } from "../memory/enforce.ts";
import { anchorBase } from "../memory/record-index.ts";
import type { Turn } from "../statements/turns.ts";
import { containsWords, plainWords } from "../text/terms.ts";
import type { Breach } from "./breach.ts";

/** Each of these turns round what follows it in its clause, so "don't commit without lint" asks for lint. */
const NEGATION = /\b(?:no|not|never|don ?t|without|skip|avoid|stop|forget|instead of|rather than)\b/g;

/** "Why did you run npm install?" asks for nothing. */
const COMPLAINT = /^why (?!not|don ?t)/;

/** A reply this short, such as "yes, go ahead", takes its meaning from the agent's question. */
const MAX_WORDS_OF_REPLY = 5;

/** People say "commit this" and "open a PR", without the program's name. */
const IMPLIED_PROGRAMS = ["git", "gh"];

function namesOfCommand(written: string): string[] {
  const [program = "", ...args] = written.split(/\s+/);
  return IMPLIED_PROGRAMS.includes(program) && args[0] && !isFlag(args[0]) ? args : [program, ...args];
}

/** The ways to name what was matched. All the words of one way must stand in one clause. */
function waysToName(enforce: Enforce, { path = "", command }: Breach): string[][] {
  if ("passes" in enforce) return [[enforce.passes], [enforce.passes.split(" ").at(-1) ?? ""]];
  if ("command" in enforce) return [namesOfCommand(enforce.command), [command?.text ?? ""]];
  if ("text" in enforce) return [[enforce.text]];
  return [[posix.basename(path)], [anchorBase(enforce.edit)]];
}

function clausesOf(text: string): string[] {
  return text.split(/[.,;!?](?:\s|$)|\n| (?:but|so|then) /);
}

/** Whether a clause asks for the thing that it names in these words, or rules it out. */
function stanceOn(clause: string, words: string[]): "for" | "against" | undefined {
  const plain = plainWords(clause);
  if (COMPLAINT.test(plain) || !words.every((word) => containsWords(clause, word))) return undefined;
  const start = Math.min(...words.map((word) => ` ${plain} `.indexOf(` ${plainWords(word)} `)));
  return (plain.slice(0, start).match(NEGATION)?.length ?? 0) % 2 === 0 ? "for" : "against";
}

/** Whether the request asks for what the rule forbids or, for `passes`, does without the check. */
export function outranks(request: Turn, enforce: Enforce, breach: Breach): boolean {
  const typed = plainWords(request.text);
  const isReply = typed.split(" ").length <= MAX_WORDS_OF_REPLY && !typed.match(NEGATION);
  const question = isReply ? (request.answers?.match(/[^\n]{0,200}\?(?=[^?]{0,200}$)/)?.[0] ?? "") : "";
  const ways = waysToName(enforce, breach);
  const waives = "passes" in enforce ? "against" : "for";
  return [...clausesOf(request.text), question].some((clause) => ways.some((way) => stanceOn(clause, way) === waives));
}
