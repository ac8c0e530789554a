function hex(value: number): string {
  return (value >>> 16).toString(16).padStart(4, "0") + (value & 0xffff).toString(16).padStart(4, "0");
}

function hashHalves(text: string): [low: number, high: number] {
  let low = 0x811c9dc5 | 0;
  let high = 0x2545f491;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return [low, high];
}

/** A short, stable, non-cryptographic digest. Loading `node:crypto` would cost a hook more than the work it does. */
export function fingerprint(text: string): string {
  const halves = hashHalves(text);
  return hex(halves[0]) + hex(halves[1]);
}

/** 52 bits of the same digest, as a number. */
export function hashOf(text: string): number {
  const halves = hashHalves(text);
  return (halves[0] >>> 12) * 2 ** 32 + (halves[1] >>> 0);
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: spelt out, since `\p{Cc}` is slow to compile
const BLANKS = /[\s\x00-\x1f\x7f-\x9f]+/g;

/** The text on one line, cut to at most `length` characters. */
export function oneLine(text: string, length = 200): string {
  const line = text
    .slice(0, length * 8)
    .replace(BLANKS, " ")
    .trim();
  return line.length <= length
    ? line
    : `${line
        .slice(0, length - 1)
        .replace(/[\ud800-\udbff]$/, "")
        .trimEnd()}…`;
}

/** Keeps the start and the end of a long text, where tools print their first error and their summary. */
export function clipMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  const marker = "\n[…]\n";
  const half = Math.floor((length - marker.length) / 2);
  // Whole words only: half of a secret would no longer match its pattern.
  const isInWord = (index: number): boolean => /[!-~\ud800-\udfff]/.test(text.charAt(index));
  const slack = Math.min(half, 200);
  let headEnd = half;
  let tailStart = text.length - half;
  while (headEnd > half - slack && isInWord(headEnd)) headEnd--;
  while (tailStart < text.length - half + slack && isInWord(tailStart - 1)) tailStart++;
  return text.slice(0, headEnd) + marker + text.slice(tailStart);
}

/** "1 file", "2 files". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** "42,167 tokens". */
export function tokensText(amount: number): string {
  return `${amount.toLocaleString("en")} ${amount === 1 ? "token" : "tokens"}`;
}

/** "a, b and 3 more". */
export function listSome(items: readonly string[], most: number): string {
  const rest = items.length - most;
  return items.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** Lower-case words joined by hyphens, safe as a file name on every platform. */
export function slugify(text: string, length = 48): string {
  const words =
    text
      .slice(0, 400)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, length).join("").replace(/-$/, "");
}
