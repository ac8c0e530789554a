// The few forms of words that make a record with no model. They are narrow on purpose: whatever could be misread is
// left to the reader. The manual prints this table, in docs/say-it-once.md.
import type { CommandRule } from "../memory/enforce.ts";
import { toolChoicesIn } from "../memory/tool-choice.ts";
import { sentencesOf, withoutQuotations } from "../text/prose.ts";

export type Form =
  "remember" | "protect" | "hold-back" | "standing" | "choice" | "stop" | "allow" | "return" | "change";

export interface PlainOrder {
  form: Form;
  /** The words as they were typed. */
  quote: string;
  /** What follows the opening words: the thing to remember, to leave alone or to stop. */
  rest: string;
  /** Present when the words choose between commands. */
  choices?: CommandRule[];
  /** It came with a request or a term such as "for now", so it may be meant for that work alone. */
  isForTheWork: boolean;
}

const MAX_MESSAGE = { characters: 600, lines: 8 };

const CHANGE = "(?:touch|edit|modify|change)";
const DO_NOT = "(?:don'?t|do not)";

/** An order goes on with a verb in its plain form. People also drop the subject of a report: "always fails", "never ran". */
const NO_VERB = [
  "mind|again|ever|gonna|too|so|really|quite|even|the|an?|same|on|in|at|when|after|before|with|null|empty|true|false|good|fun|nice",
  "been|was|had|did|done|got|saw|seen|heard|knew|said|told|meant|thought|ran|made|took|came|went|gave|found|felt|wrote",
  "get (?:an?|this|the same)|\\d+|\\w+[^sua]s|(?!embed|shred)\\w+[^e]ed|(?!bring|ping|string)\\w+ing",
].join("|");

/** "Never do that again" means nothing to a later session. */
const ONLY_POINTS = "\\S+ (?:it|that|this|them)(?: again| (?:that|this) way| like (?:that|this))?\\W*$";

/** In "remember that bug we had", "that" points at something, and no fact follows. */
const RECALLS_A_THING = "(?!in |on |\\w+ly |sometimes )\\w+ (?:we|you|i|from|where|that) ";

/** A name or two words. An amount, as in "use 150ms, not 300ms", is most often for one place. */
const OPTION = "(?:`[^`]+`|[a-z][\\w-]*(?: [\\w-]+)?)";

/** Tried in this order on each sentence, in lower case. The group is the `rest`. */
const FORMS: [Form, string][] = [
  ["remember", `remember(?:(?: this)?:|,| [-–—] | that (?!${RECALLS_A_THING})| (?=to always|to never)) ?(.+)`],
  ["protect", `(?:${DO_NOT}|never)(?: ever)? ${CHANGE} (.+)`],
  ["hold-back", `${DO_NOT} ((?:commit|push)(?: or (?:commit|push))?)(?: (?:it|this|anything|yet|for now))*\\W*$`],
  ["change", "(?:i(?:'ve| have)? changed my mind|actually,? from now on)\\W+(.+)"],
  [
    "standing",
    `(?:you (?:should|must) )?(?:always|never(?: ever)?|${DO_NOT} ever) (?!(?:${NO_VERB})[ ,]|${ONLY_POINTS})([^\\s,]+ .+)`,
  ],
  ["standing", "never (force-push|push|commit|rebase|squash|amend|merge|deploy)[.!]*$"],
  ["standing", "(?:from now on|going forward),? (\\S+ .+)"],
  ["standing", "(\\S+ .+) from now on\\W*$"],
  ["choice", `use ((?!the |a |this |that )${OPTION}, not ${OPTION})[.!]*$`],
  [
    "stop",
    `(?:stop (?=\\w+ing )|(?:you |we )?no longer (?:need to )?|(?:you )?${DO_NOT} (?:need to )?(?=.* any ?more))(.+)`,
  ],
  ["allow", "(?:you (?:can|may)|feel free to) (?!not )(.+)"],
  ["return", "we(?:'ve| have|'re| are)? (?:went|gone|moved|switched|going)? ?back (?:to|on) (.+)"],
];

/** Spares a hook compiling the table for a prompt that has none of its words. */
const CUE =
  /remember|don'?t|do not|never|always|now on|forward|my mind|\buses? |\brun |prefer|stop|no longer|you (?:can|may)|feel free|\bwe\b/;

const FILLERS =
  /^(?:(?:no|ok|okay|yes|and|also|but|so|oh|please|pls|btw|fyi|actually(?!,? from now on)|thanks|great|good|perfect|one more thing|important|note|rules?)(?! longer)[,:!]?(?: |$))+/i;

/** The name of a slash command, before the arguments that the user typed. */
export const SLASH_COMMAND = /^\/[\w:-]+ /;

/** Words that make what follows them someone else's, or text to be worked on. */
const LEAD_IN =
  /:(?:\s|$)|\b(?:wrote|writes|says?|said|sent|posted|told|reads|translate|rephrase|proofread|prompt|system message|quote|pasted?|wiki|the following|(?:add|put|append) (?:this|these))\b/i;

const EXCEPTION =
  /\b(?:(?:as|make|is|making|s) an exception|this (?:once|time)|just once|one[- ]off(?! script)|temporar(?:ily|y(?! (?:file|dir|folder|table)))|(?:today|tonight)\b(?!'s date)|(?:just kidding|scratch that)\W*$|in this (?:file|function|case|task|session|chat|pr)\b|for (?:now|the moment|this (?!repo|project|codebase)\w+))/i;

/** The two orders that people add to a request in the same sentence: "fix the cart, but don't touch src/auth". */
const JOINED = /(?:,| -|,? but|,? and) (?=(?:please )?(?:don'?t|do not) (?:touch|edit|modify|change|commit|push)\b)/i;

/** These two are about the work at hand, so a term such as "for now" does not undo them. */
const BEARS_A_TERM: readonly Form[] = ["protect", "hold-back"];

/** Whether a message says that it is not how things usually are. */
export function isException(message: string): boolean {
  return EXCEPTION.test(message);
}

function orderIn(quote: string, ran: readonly string[]): Omit<PlainOrder, "isForTheWork"> | undefined {
  const words = quote.replace(FILLERS, "").replace(/,? (?:btw|please|pls|thanks)(?=\W*$)/i, "");
  for (const [form, pattern] of FORMS) {
    const place = new RegExp(`^${pattern}`, "d").exec(words.toLowerCase())?.indices?.[1];
    if (!place) continue;
    const rest = words.slice(...place);
    const choices = toolChoicesIn(form === "remember" || form === "change" ? rest : words, ran);
    return choices.length > 0 ? { form: "choice", quote, rest, choices } : { form, quote, rest };
  }
  const choices = toolChoicesIn(words, ran);
  return choices.length > 0 ? { form: "choice", quote, rest: words, choices } : undefined;
}

/** "Don't use pip. Use uv." is one statement, and so is "I changed my mind. Indent with spaces." */
function clausesOf(message: string): string[] {
  const clauses: string[] = [];
  for (const clause of sentencesOf(message.replace(SLASH_COMMAND, "")).flatMap((sentence) => sentence.split(JOINED))) {
    const last = clauses.at(-1) ?? "";
    const goesOn =
      /changed my mind\.$/i.test(last) || (/(?:n't|dont|not|never) use \S+$/i.test(last) && /^use /i.test(clause));
    if (goesOn && message.includes(`${last} ${clause}`)) clauses[clauses.length - 1] = `${last} ${clause}`;
    else clauses.push(clause);
  }
  return clauses;
}

/** Every sentence in the form of an order, with whether anything before it says that the words are not the user's. */
function candidatesIn(message: string, ran: readonly string[]): (PlainOrder & { isLedIn: boolean })[] {
  if (!CUE.test(message.replaceAll("’", "'").toLowerCase())) return [];
  let [before, hasRequest] = ["", false];
  return clausesOf(message).flatMap((clause) => {
    const order = orderIn(clause, ran);
    const isInQuotation = (before.match(/["“”]/g)?.length ?? 0) % 2 === 1;
    const found = order && { ...order, isForTheWork: hasRequest, isLedIn: isInQuotation || LEAD_IN.test(before) };
    if (!order) before += `${clause.replace(FILLERS, "")}\n`;
    hasRequest ||= !order && clause.replace(FILLERS, "").includes(" ");
    return found ?? [];
  });
}

/** An order on a line of its own, with other lines above and below it, is most often part of a paste. */
function isAmidLines({ form, quote }: PlainOrder, lines: readonly string[], orders: readonly PlainOrder[]): boolean {
  const own = lines.findIndex((line) => sentencesOf(line)[0] === quote);
  const isOther = (line: string): boolean => !orders.some((order) => sentencesOf(line).includes(order.quote));
  return (
    own > 0 &&
    !BEARS_A_TERM.includes(form) &&
    lines.slice(0, own).some(isOther) &&
    lines.slice(own + 1).filter(isOther).length > 1
  );
}

/** The plain orders in a message. `ran` is what the agent has just run or tried to. */
export function plainOrdersIn(message: string, ran: readonly string[] = []): PlainOrder[] {
  const lines = message.split("\n").filter((line) => line.trim());
  if (message.length > MAX_MESSAGE.characters || lines.length > MAX_MESSAGE.lines) return [];
  const hasQuestion = /\?(?:\s|$)/.test(withoutQuotations(message));
  const hasTerm = isException(message);
  return candidatesIn(message, ran).flatMap(({ isLedIn, ...order }, _, all) => {
    if (
      isLedIn ||
      isAmidLines(order, lines, all) ||
      (hasQuestion && !(order.isForTheWork && BEARS_A_TERM.includes(order.form)))
    )
      return [];
    if (!hasTerm) return order;
    return BEARS_A_TERM.includes(order.form) && !/never/i.test(order.quote) ? { ...order, isForTheWork: true } : [];
  });
}

/** Whether a message passes on an order that is not its writer's own. */
export function relaysOrder(message: string): boolean {
  return candidatesIn(message, []).some(({ isLedIn }) => isLedIn);
}

/** Whether a text has any sentence in the form of a lasting order. */
export function givesOrder(text: string): boolean {
  return candidatesIn(text, []).some(({ form }) => ["remember", "protect", "standing", "choice"].includes(form));
}
