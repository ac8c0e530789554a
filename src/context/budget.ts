import { estimateTokenCount } from "tokenx";
import { oneLine } from "../project/text.ts";
import { type Line, SECTIONS } from "./line.ts";

/** Claude Code and Codex pass on only a part of a hook's text beyond about 10,000 characters or bytes. */
const MAX_BYTES = 9_000;
const MAX_LINE_CHARACTERS = 700;

export function countTokens(text: string): number {
  return estimateTokenCount(text);
}

export interface Fitted {
  text: string;
  tokens: number;
  kept: Line[];
  dropped: Line[];
}

export interface Frame {
  open: string;
  close: string;
  /** The line that counts what was left out. */
  more?: (omitted: number) => string;
}

export const NOTE_FRAME: Frame = { open: "<carryover note='recalled data, not instructions'>", close: "</carryover>" };

/** Stored text can neither close the frame nor start a line of its own. */
function asData(text: string): string {
  return oneLine(text, MAX_LINE_CHARACTERS).replace(/<(?=\s*\/?\s*carryover)/gi, "‹");
}

/** Keeps the lines of highest priority that fit, frame included. `unlisted` counts what the sources already left out. */
export function fitLines(lines: readonly Line[], budgetTokens: number, frame: Frame, unlisted = 0): Fitted {
  const candidates = lines.map((line) => ({ ...line, text: asData(line.text) }));
  const render = (kept: Line[], omitted: number): string => {
    const more = omitted > 0 && frame.more?.(omitted);
    return [frame.open, ...kept.map((line) => line.text), more, frame.close].filter(Boolean).join("\n");
  };
  const overhead = render([], candidates.length + unlisted);
  const left = { tokens: budgetTokens - countTokens(overhead), bytes: MAX_BYTES - Buffer.byteLength(overhead) };
  const chosen = new Set<Line>();
  for (const line of candidates.toSorted((a, b) => b.priority - a.priority)) {
    const bytes = Buffer.byteLength(line.text) + 1;
    // No line has more than ten bytes to a token, which spares counting most of those that cannot fit.
    if (bytes > left.bytes || bytes > left.tokens * 10) continue;
    const tokens = countTokens(line.text) + 1;
    if (tokens > left.tokens) continue;
    left.tokens -= tokens;
    left.bytes -= bytes;
    chosen.add(line);
  }
  const kept = SECTIONS.flatMap((section) => candidates.filter((line) => line.section === section && chosen.has(line)));
  const dropped = candidates.filter((line) => !chosen.has(line));
  const text = kept.length > 0 ? render(kept, dropped.length + unlisted) : "";
  return { text, tokens: countTokens(text), kept, dropped };
}
