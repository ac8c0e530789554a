// The one tokeniser: how text in any script is cut into words.

/** Scripts in which a space does not mark the end of a word. */
const UNSPACED = `${["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"].map((script) => `\\p{sc=${script}}`).join("")}ー`;

/** Words that say nothing about a subject: English ones, then those of other languages that are not also words of code. */
const STOP_WORDS = new Set(
  `a about after again all also am an and any are as at be because been before being but by can could did do does doing
  don for from had has have he her here him his how i if in into is it its just let ll me might more most much must my no
  nor not now of off on once only or other our out over own please re s same shall she should so some such t than that the
  their them then there these they this those through to too under until up us ve very was we were what when where which
  while who whom why will with would you your
  aber auch auf bitte dem den der das dass ein eine einen für ich ist nicht oder sind und von wir zu zum zur
  au aux avec ce cette dans de du elle et je la le les mais ne nous pas pour que qui sont sur un une vous
  al como con el en es esta este las lo los para pero por se una y da em na não um uma che della di il nel
  а в во для же за и из или к как мы на не но о по с то что это я`.split(/\s+/),
);

let unicode: { words: RegExp; unspaced: RegExp } | undefined;

/** Compiling Unicode classes costs a hook several milliseconds, so plain ASCII goes without them. */
function unicodePatterns(): NonNullable<typeof unicode> {
  unicode ??= {
    words: new RegExp(`[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+(?:\\+\\+|#)?`, "gu"),
    unspaced: new RegExp(`^[${UNSPACED}]`, "u"),
  };
  return unicode;
}

function wordsOf(text: string): string[] {
  // Dashes, curly quotes and arrows are no letters, so English that has them still takes the quick way.
  if (!/[^\t-~\u2010-\u206f\u2190-\u23ff\u2500-\u27bf]/.test(text)) return text.match(/[A-Za-z0-9]+(?:\+\+|#)?/g) ?? [];
  return text.normalize("NFKC").match(unicodePatterns().words) ?? [];
}

function isUnspaced(word: string): boolean {
  return word.charCodeAt(0) > 0xdff && unicodePatterns().unspaced.test(word);
}

/** Scripts that are written without spaces are cut into overlapping pairs; the index holds single characters too. */
function unspacedTerms(run: string, forIndex: boolean): string[] {
  const characters = [...run];
  const pairs = characters.slice(1).map((character, index) => characters[index] + character);
  return forIndex || pairs.length === 0 ? [...characters, ...pairs] : pairs;
}

/** A word in lower case, then its parts if it is a name such as `parseConfig`. */
function formsOf(word: string): string[] {
  const whole = word.endsWith("+") || word.endsWith("#") ? word.replace("++", "plusplus").replace("#", "sharp") : word;
  const lowerCase = whole.toLowerCase();
  const parts = whole === lowerCase ? [] : whole.split(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/);
  return parts.length > 1 ? [lowerCase, ...parts.map((part) => part.toLowerCase())] : [lowerCase];
}

/** A text's words in order, each with its parts. */
export function namesOf(text: string, forIndex = false): string[][] {
  const names: string[][] = [];
  for (const word of wordsOf(text)) {
    if (isUnspaced(word)) for (const term of unspacedTerms(word, forIndex)) names.push([term]);
    else names.push(formsOf(word));
  }
  return names;
}

/** The same in one list. `flat` would take several times as long, and an import reads millions of words. */
export function termsIn(text: string, forIndex = false): string[] {
  const terms: string[] = [];
  for (const forms of namesOf(text, forIndex)) for (const term of forms) terms.push(term);
  return terms;
}

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** Text as the full-text index takes it: `parseConfig` is also `parse` and `config`. */
export function indexText(text: string): string {
  return termsIn(text, true).join(" ");
}

/** The distinct words that carry a text's subject. They hold letters and digits only, so they are never query syntax. */
export function keywords(text: string): string[] {
  return [...new Set(termsIn(text))].filter((term) => !STOP_WORDS.has(term));
}

/** The text's words in lower case with single spaces between, to compare wording whatever its case and punctuation. */
export function plainWords(text: string): string {
  return wordsOf(text)
    .flatMap((word) => (isUnspaced(word) ? [...word] : word.toLowerCase()))
    .join(" ");
}

/** Every run of `length` words in the text, in the form of `plainWords`. */
export function phrasesOf(text: string, length: number): string[] {
  const words = plainWords(text).split(" ");
  return words.slice(length - 1).map((_, index) => words.slice(index, index + length).join(" "));
}

/** Whether the text has these words, whole and in this order. Case and punctuation may differ. */
export function containsWords(text: string, words: string): boolean {
  const wanted = plainWords(words);
  return wanted !== "" && ` ${plainWords(text)} `.includes(` ${wanted} `);
}
