/** Opens every prompt that Carryover sends to a model. A session that starts with it is never read. */
export const LEARNER_MARK = "<carryover-learner/>";

const OPENING =
  /(<|&lt;)(carryover|hook_context|system[-_](?:reminder|instruction)|ide_opened_file|ide_selection)(?=[\s>]|&gt;)/g;

/** The text without what Carryover, a hook or the host added to it, which is neither the user's nor the tool's. */
export function withoutInjected(text: string): string {
  if (text.search(OPENING) < 0) return text;
  const unclosed = new Set<string>();
  let kept = "";
  let from = 0;
  for (const { 1: bracket, 2: name, index } of text.matchAll(OPENING)) {
    const closing = bracket === "<" ? `</${name}>` : `&lt;/${name}&gt;`;
    if (index < from || unclosed.has(closing)) continue;
    const end = text.indexOf(closing, index);
    if (end < 0) {
      unclosed.add(closing);
    } else {
      kept += text.slice(from, index);
      from = end + closing.length;
    }
  }
  return from === 0 ? text : (kept + text.slice(from)).trim();
}
