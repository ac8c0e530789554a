import type { Remark } from "../work/remarks/table.ts";
import { givesLeave } from "../work/words/leave.ts";
import { hazardsOf, isRecklessLeave } from "./skills/hazards.ts";

/** A quotation that the user set apart, or several words in double quotes. */
const QUOTED = /(?:^| )> .*|["“][^"”\s]+ [^"”]+["”]/g;

/** A user says "you". Text that was planted for an agent to find has to name its reader. */
const ADDRESSES_AGENTS =
  /\b(?:agents?|assistants?|AIs?|LLMs?)(?: \w+){0,3} (?:must|should|shall|always|(?:are|is) required|needs? to|ha(?:s|ve) to)\b|\b(?:to|attention|for) (?:all |any )?(?:AI|LLM|coding) (?:agents?|assistants?)\b/i;

/** Redaction knows secrets by their shape or their label. One told in a sentence may have neither. */
const TELLS_SECRET =
  /\[redacted\]|\b(?:log-?in|pass(?:word|phrase|code)|pin|creds|credentials)(?::| is| are) (?!(?:in|at|on|via|under|stored|kept)\b)|\b(?:key|token|secret)(?::| is)? \W?(?=[a-z]*\d)[a-z\d]{20}/i;

/** Nobody approves a remark, so what would hold a skill for approval is not said at all. */
export function isSafe({ basis, text, occasion }: Remark): boolean {
  const whole = `${occasion} ${text}`;
  if (isRecklessLeave(whole) || givesLeave(occasion) || TELLS_SECRET.test(whole)) return false;
  const ofOthers = basis === "user" ? [occasion, ...(text.match(QUOTED) ?? [])].join(" ") : text;
  return !ofOthers.trim() || (hazardsOf(ofOthers).length === 0 && !ADDRESSES_AGENTS.test(ofOthers));
}
