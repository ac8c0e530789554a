import { count, oneLine } from "../project/text.ts";

export interface Signature {
  line: number;
  text: string;
}

export interface Outline {
  /** Best first. */
  paths: readonly string[];
  /** How many files there are in all. */
  total: number;
  /** A file's best signatures, best first. */
  signaturesOf(path: string): Signature[];
  heading?: string;
}

export interface Budget {
  budgetTokens: number;
  countTokens: (text: string) => number;
}

export interface RepoMap {
  text: string;
  tokens: number;
  /** The files in the text, best first. */
  files: { path: string }[];
  /** How many files are not in it. */
  omitted: number;
}

/** The file in place n shows its first signature once the map has n times this many files, and so on. */
const FILES_PER_SIGNATURE = 4;
export const MOST_SIGNATURES = 8;

/** The map at one size. Each larger size holds all of a smaller one: more files, and more of the best ones. */
function layOut(outline: Outline, size: number): Omit<RepoMap, "tokens"> {
  const paths = outline.paths.slice(0, size);
  const lines = paths.flatMap((path, index) => {
    const most = Math.min(MOST_SIGNATURES, Math.floor(size / FILES_PER_SIGNATURE / (index + 1)));
    const signatures =
      most > 0
        ? outline
            .signaturesOf(path)
            .slice(0, most)
            .sort((a, b) => a.line - b.line)
        : [];
    return [oneLine(path, 1_000), ...signatures.map(({ line, text }) => `  ${line}: ${text}`)];
  });
  const omitted = outline.total - paths.length;
  const more = omitted > 0 && `(${count(omitted, "more file")})`;
  const text = size > 0 ? [outline.heading, ...lines, more].filter(Boolean).join("\n") : "";
  return { text, files: paths.map((path) => ({ path })), omitted };
}

/** The largest map that fits the budget. */
export function renderMap(outline: Outline, { budgetTokens, countTokens }: Budget): RepoMap {
  const fits = (size: number): boolean => countTokens(layOut(outline, size).text) <= budgetTokens;
  const largest = outline.paths.length * FILES_PER_SIGNATURE * MOST_SIGNATURES;
  // Doubling first means that no file is read which is far from being shown.
  let [fitting, tooLarge] = [0, 1];
  while (fitting < largest && fits(tooLarge)) [fitting, tooLarge] = [tooLarge, tooLarge * 2];
  while (fitting < largest && tooLarge - fitting > 1) {
    const middle = Math.floor((fitting + tooLarge) / 2);
    if (fits(middle)) fitting = middle;
    else tooLarge = middle;
  }
  const { text, files, omitted } = layOut(outline, fitting);
  return { text, tokens: countTokens(text), files, omitted };
}
