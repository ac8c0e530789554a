// The parts of a user's message that someone or something else wrote.

/** A longer message is a plan or a paste, which belongs to its own task. */
export const LONGEST_MESSAGE = 800;
const LONGEST_QUOTATION = 280;
const MOST_LINES = 10;

const FENCED = /^```.*\n([^`]*)^```/gm;

/** Indented lines, and the boxes and ticks that programs draw. */
const PRINTED = /^(?: {2}|\t)(?![-*] )|[\u2300-\u27bf]/m;

/** A line that opens with a time, a log level, a tag or a slash command. */
const LOGGED =
  /^(?:\[?\d{4}-\d\d-\d\d[T ]\d\d:|\[?\d\d:\d\d:\d\d|\[?(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL)\b|<[a-z][\w-]*>$|<([a-z][\w-]*)>.*<\/\1>$|\/[\w:-]+$)/m;

/** "From their wiki:", and the page on the lines below. */
const INTRODUCED = /\b(?:from|found|says?|said|wrote|sent|reads|printed|log|output|page)\b.{0,60}: *\r?\n\s*[^>\s]/i;

export function isPaste(message: string): boolean {
  if (message.length > LONGEST_MESSAGE) return true;
  const lines = message.split("\n").filter((line) => line.trim());
  const unfenced = message.replace(FENCED, ">");
  return lines.length > MOST_LINES || [PRINTED, LOGGED, INTRODUCED].some((sign) => sign.test(unfenced));
}

/** The short text that the user set apart as someone else's, marked as such. */
export function quotationIn(message: string): string {
  const quoted = [
    ...message.split("\n").filter((line) => line.startsWith(">")),
    ...[...message.matchAll(FENCED)].map(([, text]) => `> ${text}`),
  ].join(" ");
  return quoted.length <= LONGEST_QUOTATION ? quoted : "";
}
