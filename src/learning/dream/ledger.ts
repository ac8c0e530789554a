import { fingerprint } from "../../project/text.ts";
import { hazardsOf } from "../skills/hazards.ts";
import { likeness, plainWords, sharedCount, subjectOf } from "../wording.ts";
import type { Finding, Item } from "./finding.ts";

/** The only ways in which memory changes. Nothing ever rewrites the whole, so detail does not erode. */
export type Edit =
  { op: "add" } | { op: "revise"; item: Item; text?: string } | { op: "supersede" | "retire"; item: Item };

const LIKENESS = { related: 0.2, sameSubject: 0.5, sameWords: 0.85 };

const CHANGE_OF_MIND = /\b(?:no longer|any ?more|instead|changed?|switched|moved|renamed|forget|scratch that|now)\b/i;
const NEGATION = /\b(?:not|never|no|don't|stop|avoid|without)\b/gi;

export function findingId({ session, step, type, text }: Finding): string {
  return fingerprint([session, step, type, text].join("\n")).slice(0, 10);
}

/** Whether a finding may overrule an item: it is no older, and only the user overrules the user. */
export function outranks(finding: Finding, item: Item): boolean {
  const isWeaker = (item.origin === "user" && finding.origin !== "user") || (finding.tentative && !item.tentative);
  return finding.at >= item.at && !isWeaker && !holdOf(finding);
}

function holdOf({ hold, text, origin, inferred }: Finding): string | undefined {
  // "Never push to main" names a hazard, but it is the user's own rule.
  const hazards = origin === "user" && !inferred ? [] : hazardsOf(text);
  return [hold ?? [], hazards].flat().join(", and ") || undefined;
}

/** Memory as a list of items with ids. */
export class Ledger {
  readonly items: Item[];
  readonly #subjects = new Map<string, Set<string>>();

  constructor(items: readonly Item[]) {
    this.items = structuredClone([...items]);
  }

  #subjectOf(text: string): Set<string> {
    const subject = this.#subjects.get(text) ?? subjectOf(text.replace(new RegExp(CHANGE_OF_MIND, "gi"), ""));
    this.#subjects.set(text, subject);
    return subject;
  }

  /** The items in force that are about the same thing, the nearest first. */
  related(finding: Finding): Item[] {
    const subject = this.#subjectOf(finding.text);
    return this.items
      .filter((item) => !item.ended && !item.hold && sharedCount(subject, this.#subjectOf(item.text)) >= 2)
      .map((item) => ({ item, score: likeness(subject, this.#subjectOf(item.text)) }))
      .filter(({ score }) => score >= LIKENESS.related)
      .sort((a, b) => b.score - a.score)
      .map(({ item }) => item);
  }

  /** The item that says just what a finding says, with the same numbers and the same "not". */
  twinOf(finding: Finding): Item | undefined {
    const marks = (text: string): string => `${text.match(/\d+/g)} ${text.match(NEGATION)?.length}`;
    const inOrder = (text: string, other: string): string =>
      [...this.#subjectOf(text)].filter((word) => this.#subjectOf(other).has(word)).join();
    return this.items.find(
      ({ ended, text }) =>
        !ended &&
        (plainWords(text) === plainWords(finding.text) ||
          (likeness(this.#subjectOf(text), this.#subjectOf(finding.text)) >= LIKENESS.sameWords &&
            marks(text) === marks(finding.text) &&
            inOrder(text, finding.text) === inOrder(finding.text, text))),
    );
  }

  /** What code alone makes of a finding: more support for a twin, a newer word on the same subject, or news. */
  suggest(finding: Finding): Edit {
    const twin = this.twinOf(finding);
    if (twin) return { op: "revise", item: twin };
    const rival = this.related(finding).find((item) => {
      const isAlike = likeness(this.#subjectOf(item.text), this.#subjectOf(finding.text)) >= LIKENESS.sameSubject;
      const isSameTurn = item.session === finding.session && item.step === finding.step;
      return !isSameTurn && item.origin === finding.origin && (isAlike || CHANGE_OF_MIND.test(finding.text));
    });
    return rival ? { op: "supersede", item: rival } : { op: "add" };
  }

  apply(finding: Finding, edit: Edit): void {
    const turn = `${finding.session}:${finding.step}`;
    const seen = { sessions: [finding.session], turns: [turn] };
    const added: Item = { ...finding, id: findingId(finding), ...seen, hold: holdOf(finding) };
    if (edit.op === "add" || edit.item.ended) {
      this.items.push(added);
      return;
    }
    const { item } = edit;
    if (edit.op === "revise") {
      const sessions = [...new Set([...item.sessions, finding.session])];
      const reworded = edit.text && outranks(finding, item) && { ...finding, text: edit.text, inferred: true };
      Object.assign(item, reworded, { sessions, tentative: item.tentative && finding.tentative });
      item.turns.push(turn);
      if (finding.at > item.at) item.at = finding.at;
    } else if (!outranks(finding, item)) {
      // An old transcript that arrives late is history, and a weaker word stands beside the stronger.
      this.items.push(finding.at < item.at ? { ...added, ended: `superseded by ${item.id}` } : added);
    } else if (edit.op === "retire") {
      item.turns.push(turn);
      item.ended = `retired by ${finding.session}, step ${finding.step}`;
    } else {
      item.ended = `superseded by ${added.id}`;
      this.items.push({ ...added, supersedes: item.id });
    }
  }
}
