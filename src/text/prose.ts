/** Longer than this, a "sentence" is a pasted log or data. */
const MAX_SENTENCE = 400;

/** What the writer says in their own voice: no code blocks, quoted lines or Markdown decoration. */
export function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  let inCode = false;
  for (const line of text.split("\n").map((raw) => raw.trim())) {
    if (/^(?:```|~~~)/.test(line)) inCode = !inCode;
    else if (!inCode && !line.startsWith(">")) {
      const plain = line
        .replaceAll("’", "'")
        .replace(/^(?:[-*+•]|\d{1,2}[.)]|#{1,6}) /, "")
        .replace(/(?<![\w/*])\*\*(\w[^*]{0,200})\*\*/g, "$1");
      sentences.push(...plain.split(/(?<=[.!?;]) (?<!\b(?:e\.g|i\.e|vs)\. )/).map((sentence) => sentence.trim()));
    }
  }
  return sentences.filter((sentence) => sentence && sentence.length <= MAX_SENTENCE);
}

/** Words in double quotes are someone else's, or text for the product. A quoted single word, such as a path, stays. */
export function withoutQuotations(sentence: string): string {
  return sentence.replace(/["“]([^"”]*)(?:["”]|$)/g, (_, inner: string) => (/\s/.test(inner) ? "…" : inner));
}

export function isQuestion(sentence: string): boolean {
  return (
    sentence.endsWith("?") || /^(?:why|what|how|which|where|who|is|are|does|did|should (?:we|i))\b/i.test(sentence)
  );
}

/** A question that wants an answer. "Can you add retries?" wants work. */
export function isInquiry(sentence: string): boolean {
  const wantsWork =
    /^(?:\w+,? )?(?:can|could|would|will) (?:you|we) (?!(?:please )?(?:explain|show|tell|describe|print|list|summari[sz]e|clarify))/i;
  return isQuestion(sentence) && !wantsWork.test(sentence);
}

/** The files, folders and globs that a text names. */
export function pathsIn(text: string): string[] {
  const paths = text.split(/\s+/).flatMap((token) => {
    if (token.length > 200 || token.includes("://")) return [];
    const word = token.replace(/^[`'"(@]+|[`'"),.;:!?]+$/g, "").replaceAll("\\", "/");
    const isPath = /^[^\s()<>|=`'"]*(?:\/[^\s()<>|=`'"]*|\.[a-z][a-z\d]{0,7})$/.test(word) && /[a-z]{2}/i.test(word);
    const isKnownName = /^(?:Make|Docker|Gem|Rake|Jenkins|Proc|Just|Pip)file$/.test(word);
    return (isPath || isKnownName) && word !== "and/or" ? word.replace(/^\.\/|(?<=.)\/$/g, "") : [];
  });
  return [...new Set(paths)];
}
