// The parts of a user's message that someone or something else wrote.

/** A longer message is a plan or a paste, which belongs to its own task. */
export const LONGEST_MESSAGE = 800;
const LONGEST_QUOTATION = 280;
const MOST_LINES = 10;

const FENCED = /^```.*\n([^`]*)^```/gm;

/** Indented lines, and the boxes and ticks that programs draw. */
const PRINTED = /^(?: {2}|\t)(?![-*] )|[\u2300-\u27bf]/m;

export function isPaste(message: string): boolean {
  const lines = message.split("\n").filter((line) => line.trim());
  return message.length > LONGEST_MESSAGE || lines.length > MOST_LINES || PRINTED.test(message.replace(FENCED, ""));
}

/** The short text that the user set apart as someone else's, marked as such. */
export function quotationIn(message: string): string {
  const quoted = [
    ...message.split("\n").filter((line) => line.startsWith(">")),
    ...[...message.matchAll(FENCED)].map(([, text]) => `> ${text}`),
  ].join(" ");
  return quoted.length <= LONGEST_QUOTATION ? quoted : "";
}
