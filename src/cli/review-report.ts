import { count, oneLine } from "../project/text.ts";
import type { Suggestion } from "../review/suggestion.ts";
import { table } from "./output.ts";

const MAX_SHOWN = 5;

/** What came up in several sessions. Empty when nothing is suggested. */
export function describeRepeated(suggestions: readonly Suggestion[]): string {
  const repeated = suggestions.filter(({ sessions }) => sessions > 1).slice(0, MAX_SHOWN);
  const rows = repeated.map(({ sessions, text }) => [`  ${count(sessions, "session")}`, oneLine(text, 160)]);
  const lines = [
    ...(rows.length > 0 ? ["What you keep having to say, which agents could be told:", table(rows)] : []),
    `To keep or reject ${count(suggestions.length, "suggestion")}: carryover review`,
  ];
  return suggestions.length > 0 ? `\n${lines.join("\n")}` : "";
}
