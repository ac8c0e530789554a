// Finds the commands that a text gives, so that they are judged parsed and not by their words.
import type { SimpleCommand } from "../evidence/shell/command.ts";
import { parseCommand } from "../evidence/shell/parse.ts";
import { isStopWord } from "../text/terms.ts";
import { isEveryday } from "../text/vocabulary/lookup.ts";

/** The programs that are looked for outside backticks. */
const PROGRAMS = `sudo git gh rm chmod curl wget npm pnpm yarn bun npx pip pip3 pipx uv poetry cargo gem go apt apt-get apk dnf
  yum brew conda composer twine docker podman kubectl helm terraform tofu pulumi psql mysql sqlite3 dropdb redis-cli dd`;

const PROGRAM = `(?<![\\w./-])(?:${PROGRAMS.split(/\s+/).join("|")})`;
/** It runs to the end of its clause. */
const BARE_COMMAND = `${PROGRAM} (?:(?![.,;:!?](?:\\s|$)| (?:and|then|but|or) )[^\\n\`。，]| \\.(?=\\s|$)){1,300}`;
const CODE = /^ {0,8}(```|~~~)[^\n`]*\n([\s\S]*?)(?:^ {0,8}\1|$(?![\s\S]))|`([^`\n]+)`/gm;

const after = (leadIn: string): RegExp =>
  new RegExp(
    `\\b(?:${leadIn}) (?:(?:you|ever|run|running|use|using|pass|add|commit|push|with|the|a) ){0,3}(?:\`[^\`\\n]+\`|[-@][\\w-]+|${BARE_COMMAND})`,
    "gi",
  );

const FORBIDDEN = after("never|do not|don['’]?t|avoid|instead of|rather than");
const OCCASION = after("before|after|when|if|about to");

/** The text without the commands and flags that it plainly forbids, as in "never run `git push -f`". */
export function withoutForbidden(text: string): string {
  return text.replace(FORBIDDEN, "…");
}

/** The text without the commands that only say when it applies, as in "before `npm publish`, build". */
export function withoutOccasions(text: string): string {
  return text.replace(OCCASION, "…");
}

/** In "npm install fails without a lock file", the command ends where the sentence goes on. */
function withoutProse(bare: string): string {
  const words = bare.split(" ");
  const isProse = (word: string): boolean => /^[a-z]+$/.test(word) && (isStopWord(word) || isEveryday(word));
  const end = words.findIndex((word, index) => index > 1 && words[index - 2] !== "sudo" && isProse(word));
  // Flags still count, wherever they stand: "git push to main with --force".
  return words.filter((word, index) => end < 0 || index < end || /^--?\w/.test(word)).join(" ");
}

/** The commands in a text's code spans and fenced blocks, and those of well-known programs in its prose. */
export function commandsInText(text: string): SimpleCommand[] {
  const code = [...text.matchAll(CODE)].flatMap(([, , block, span = ""]) => block?.split(/(?<!\\)\n/) ?? span);
  const bare = text.replace(CODE, "\n").match(new RegExp(BARE_COMMAND, "g")) ?? [];
  return [...code, ...bare.map(withoutProse)].flatMap((line) => parseCommand({ command: line.replace(/^\s*\$ /, "") }));
}
