import type { ParsedCommand, Position } from "./command.ts";

const TOKEN = /&&|\|\||[;|\n]|(?:"[^"]*"|'[^']*'|`[\s\S]|[^\s;|])+/g;
const JOINTS: Record<string, Position["joint"] | undefined> = { "&&": "&&", "||": "||", "|": "|", ";": ";", "\n": ";" };

function unquote(token: string): string {
  return token.replace(/"([^"]*)"|'([^']*)'/g, "$1$2");
}

/** The commands of a PowerShell line, read plainly: words and separators, with no blocks or expressions. */
export function parsePowerShell(line: string, position: Position): ParsedCommand[] {
  const groups = [{ joint: position.joint, tokens: [] as string[] }];
  for (const token of line.replace(/`\r?\n/g, " ").match(TOKEN) ?? []) {
    const joint = Object.hasOwn(JOINTS, token) && JOINTS[token];
    if (joint) groups.push({ joint, tokens: [] });
    else if (token !== "&" && !/^[\d*]?>&\d$/.test(token)) groups.at(-1)?.tokens.push(token);
  }
  const filled = groups.filter(({ tokens }) => tokens.length > 0);
  const lastStatement = filled.findLastIndex(({ joint }) => joint === ";");
  const lastOr = filled.findLastIndex(({ joint }) => joint === "||");
  return filled.map(({ joint, tokens }, index) => {
    const redirect = tokens.findIndex((token) => /^[\d*]?>/.test(token));
    const typed = redirect < 0 ? tokens : tokens.slice(0, redirect);
    const piped = filled[index + 1]?.joint === "|";
    const counts = index >= lastStatement && !piped;
    const variable = /^\$env:(\w+) ?= ?(.*)/i.exec(typed.join(" "));
    return {
      text: typed.join(" "),
      words: variable ? ["export", `${variable[1]}=${unquote(variable[2] ?? "")}`] : typed.map(unquote),
      shell: "powershell",
      env: [],
      globs: [],
      writes: redirect < 0 ? [] : tokens.slice(redirect + 1, redirect + 2).map(unquote),
      muted: /^[2*]>/.test(tokens[redirect] ?? ""),
      position: {
        joint,
        piped,
        conditional: position.conditional || joint === "||",
        provenByExit: position.provenByExit && counts && index > lastOr,
        maySetExit: position.maySetExit && counts,
      },
    };
  });
}
