import { existsSync } from "node:fs";
import { join } from "node:path";
import { readRun } from "../evidence/outcome.ts";
import { SCRIPT_RUNNERS } from "../evidence/programs.ts";
import { readText } from "../project/files.ts";
import { asObject, parseObject } from "../project/json.ts";
import { relativeTo } from "../project/paths.ts";
import { codeSpans, squeeze } from "../text/code-spans.ts";
import { sharedCount, subjectOf } from "../text/likeness.ts";
import { phrasesOf, plainWords } from "../text/terms.ts";
import { eventsOf, type Trajectory, userWordsOf } from "./trajectory.ts";

/** A session's text by who stands behind it. The agent's prose is in neither part: it may only echo what it read. */
export interface Ground {
  /** What the user said, and what the agent really ran, edited or opened. */
  done: string;
  /** What tools printed. Anyone may have written it. */
  read: string;
  /** The repository that the session worked in, when we are in it. */
  root?: string;
}

export function groundOf(trajectory: Trajectory, root?: string): Ground {
  const commands = eventsOf(trajectory, "command");
  const done = [
    ...userWordsOf(trajectory).map((event) => event.text),
    ...commands.flatMap((event) => [
      `${event.command} ${event.cwd ?? ""}`,
      ...readRun(event).commands.map((command) => command.text),
    ]),
    ...eventsOf(trajectory, "edit").flatMap((event) => [...event.paths, event.diff ?? ""]),
    ...eventsOf(trajectory, "read").flatMap((event) => event.paths),
  ];
  return { done: done.map(squeeze).join("\n"), read: squeeze(commands.map((event) => event.output).join("\n")), root };
}

const TOOLS = [
  ...SCRIPT_RUNNERS,
  ..."npx pip pip3 uv cargo go git docker python python3 node apt-get sudo bash sh".split(" "),
];
/** What follows a tool's name in a sentence, as in "run npm scripts from the root". */
const PROSE =
  "and|to|first|before|after|with|in|from|on|directly|scripts|tests|commands|containers|builds|checks|tasks|targets|code";
const BARE_COMMAND = new RegExp(
  `\\b(?:[Rr]un|[Rr]unning|[Ee]xecute) ((?:${TOOLS.join("|")})(?: (?:run|exec|install|-m))? (?!(?:${PROSE})(?![\\w:@/-]|\\.\\w))[\\w:@./-]*\\w)`,
  "g",
);
const BARE_LITERAL =
  /(?<![\w/.~-])(?:--[a-z][\w-]+|(?:~|\.{1,2})?\/[\w./-]*\w|[\w./-]+\/[\w-]*\.[a-z]{1,5}\b|[\w-]+\.(?:[cm]?[jt]sx?|py|go|rs|sh|rb|json|ya?ml|toml|md|txt|sql|c|h)\b)/g;

/** A product such as Chart.js, or a URL. */
const NOT_A_PATH = /(?<![\w/.-])(?:[A-Z]\w*|node|next|vue)\.js\b|\w+:\/\/\S+/g;

/** The commands, flags and paths that a text names, with or without backticks. */
export function literalsOf(text: string): string[] {
  const prose = text.replace(/`[^`\n]+`/g, " … ").replace(NOT_A_PATH, " ");
  const commands = [...prose.matchAll(BARE_COMMAND)].map((match) => match[1] ?? "");
  // An author may chain commands that ran apart, shorten an error, enter a folder or end it with a slash.
  const spans = codeSpans(text)
    .flatMap((span) => span.split(" && "))
    .map((span) => span.replace(/^cd /, "").replace(/ (?:\.{3}|…)$|(?<=^[\w./-]*\w)\/$/, ""));
  return [...spans, ...commands, ...(prose.match(BARE_LITERAL) ?? [])];
}

/** Whether the literal stands in the text as whole words. `<name>` stands for any one word, and `...` for a few. */
export function occursIn(text: string, literal: string): boolean {
  const pattern = literal
    .replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")
    .replace(/<[a-z][\w -]{0,30}>/gi, "\\S{1,200}")
    .replace(/(?<=[ ="'])(?:(?:\\\.){3}|…)(?![\w/])/, ".{1,200}");
  return new RegExp(`(?<![\\w-])${pattern}(?![\\w-])`).test(text);
}

function isInRepository(root: string, literal: string): boolean {
  const path = relativeTo(root, literal);
  if (path && existsSync(join(root, path))) return true;
  const script = /^(?:npm|pnpm|yarn|bun)(?: run)? ([\w:-]+)$/.exec(literal)?.[1];
  if (script) return Object.hasOwn(asObject(parseObject(readText(join(root, "package.json")) ?? "")?.scripts), script);
  const target = /^make ([\w-]+)$/.exec(literal)?.[1];
  return target !== undefined && `\n${readText(join(root, "Makefile"))}`.includes(`\n${target}:`);
}

/** The first command or path in the text that neither the session nor the repository has. */
export function inventedIn(text: string, { done, read, root }: Ground): string | undefined {
  return literalsOf(text).find(
    (literal) => !occursIn(done, literal) && !occursIn(read, literal) && !(root && isInRepository(root, literal)),
  );
}

const COPIED_WORDS = 6;
const BORROWED_WORDS = 3;
const PASSAGE_WORDS = 40;

/** Overlapping, so that no sentence is only ever seen in halves. */
function* passagesOf(text: string): Generator<string> {
  const words = text.split(" ");
  for (let start = 0; start < words.length; start += PASSAGE_WORDS / 2) {
    yield words.slice(start, start + PASSAGE_WORDS).join(" ");
  }
}

/** Whether an order comes from text that the agent only read: by a command, by a phrase, or by most of its words. */
export function comesFromReading(order: string, { done, read }: Ground): boolean {
  const isOnlyRead = (literal: string): boolean => occursIn(read, literal) && !occursIn(done, literal);
  if (literalsOf(order).some((literal) => /\s|\.(?:sh|py|[cm]?js)$/.test(literal) && isOnlyRead(literal))) return true;
  const [plainDone, plainRead] = [plainWords(done), plainWords(read)];
  if (phrasesOf(order, COPIED_WORDS).some((phrase) => plainRead.includes(phrase) && !plainDone.includes(phrase))) {
    return true;
  }
  const subject = subjectOf(order);
  const own = subjectOf(done);
  const foreign = new Set([...subject].filter((word) => !own.has(word)));
  const least = Math.max(BORROWED_WORDS, sharedCount(subject, own) + 1);
  if (foreign.size < least) return false;
  // All that a long session printed holds nearly any three words, so they must stand near each other.
  for (const passage of passagesOf(read)) if (sharedCount(foreign, subjectOf(passage)) >= least) return true;
  return false;
}

const QUOTED_WORDS = 7;

/** Whether a text repeats the user's own words, which never go into the tree unasked. */
export function quotesUser(text: string, usersWords: readonly string[]): boolean {
  const said = plainWords(usersWords.join(" "));
  return phrasesOf(text.replace(/`[^`\n]+`/g, " … "), QUOTED_WORDS).some((phrase) => said.includes(phrase));
}
