// Holds a model's answer against the session, and proposes what the session bears out.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isOutside } from "../../evidence/shell/parse.ts";
import { type Enforce, parseEnforce } from "../../memory/enforce.ts";
import { anchorBase } from "../../memory/record-index.ts";
import type { Store } from "../../memory/store.ts";
import { messageOf } from "../../project/errors.ts";
import { oneLine } from "../../project/text.ts";
import { visibleText } from "../../safety/hazards.ts";
import type { Proposal } from "../../statements/proposal.ts";
import { propose } from "../../statements/propose.ts";
import type { Turn } from "../../statements/turns.ts";
import { sharedCount, stemsOf } from "../../text/likeness.ts";
import { comesFromReading, type Ground, inventedIn, literalsOf } from "../grounding.ts";
import type { Noted } from "../operations.ts";
import type { Listed } from "./background.ts";
import type { Excerpt } from "./excerpt.ts";
import type { Answer, Finding, Statement } from "./question.ts";
import { findQuote, tallyQuotes } from "./quotes.ts";

const MAX_STATEMENTS_PER_TURN = 4;
const MAX_FINDINGS = 2;
const MAX_TEXT_CHARACTERS = 2_000;

/** What the model was shown, and all that the session holds. */
export interface Evidence {
  excerpt: Excerpt;
  known: Listed;
  ground: Ground;
  model: string;
}

const UNRELIABLE = "most of this model's quotes were not the user's words, so a person must accept it";

type Judged = Evidence & { isReliable: boolean };

const refused = (text: string, reason: string): Noted => ({ result: "refused", text: oneLine(text, 300), reason });

/** Proposes it, and reports what came of that. `doubt` is why it is at most suggested, or what was left off it. */
export function offer(store: Store, proposal: Proposal, doubt?: string): Noted {
  const outcome = propose(store, proposal);
  if (outcome.result === "refused") return refused(proposal.text, outcome.reason);
  const { id, text, suggested } = outcome.record;
  return { result: outcome.result, id, text, quote: proposal.quote, suggested, reason: doubt };
}

function pathsInProject({ project }: Store, paths: string[]): string[] {
  return paths.filter((path) => path && !isOutside(path) && existsSync(join(project.root, anchorBase(path))));
}

/** A rule may name only what the session names. */
function ruleOf(json: string, seen: string): { enforce?: Enforce; fault?: string } {
  if (!json.trim()) return {};
  try {
    const enforce = parseEnforce(json);
    const words = Object.entries(enforce).flatMap(([key, value]) => (key === "before" ? [] : value.split(/[\s*/]+/)));
    const unseen = words.find((word) => !seen.includes(word));
    return unseen ? { fault: `its rule was left off, as the session does not show "${unseen}"` } : { enforce };
  } catch (error) {
    return { fault: `its rule was left off: ${messageOf(error)}` };
  }
}

function hasWordsOf(text: string, { text: said, answers = "", refused: call }: Turn): boolean {
  return sharedCount(stemsOf(text), stemsOf(`${said} ${answers} ${call?.command ?? ""}`)) > 0;
}

function keepStatement(store: Store, statement: Statement, { excerpt, known, ground, isReliable }: Judged): Noted {
  const { op } = statement;
  // A quote that is in no turn goes on to be refused at the gate.
  const { turn, quote } = findQuote(statement, excerpt.turns) ?? {
    turn: excerpt.turns[0] as Turn,
    quote: statement.quote,
  };
  const target = op === "add" ? undefined : known.get(statement.id.trim());
  const text = oneLine(visibleText(statement.text), MAX_TEXT_CHARACTERS) || (op === "again" && target?.text) || quote;

  const seen = `${ground.done}\n${excerpt.text}\n${target?.text ?? ""}`;
  const invented = inventedIn(text, { ...ground, done: seen });
  const subject = target ? [target.text, ...(target.quotes ?? []).map((said) => said.text)].join(" ") : text;
  const doubt =
    (!isReliable && UNRELIABLE) ||
    (invented && `the session does not show \`${invented}\``) ||
    (hasWordsOf(subject, turn) ? undefined : "it has no word in common with the turn that it quotes");
  const { enforce, fault } = ruleOf(statement.enforce, seen);
  const proposal: Proposal = {
    ...{ by: "reader", basis: "user", operation: op, target: target?.id, text, quote, turn, enforce },
    sure: statement.sure && !doubt,
    // What is known must not change on a doubtful reading.
    needsReview: !isReliable || Boolean(doubt && target),
    kind: statement.kind,
    when: [statement.when],
    paths: pathsInProject(store, statement.paths),
  };
  return offer(store, proposal, doubt ?? fault);
}

function keepFinding(store: Store, finding: Finding, { excerpt, ground, isReliable }: Judged): Noted {
  const text = oneLine(visibleText(finding.text), MAX_TEXT_CHARACTERS);
  const steps = finding.steps.filter((step) => excerpt.shown.includes(step));
  if (steps.length === 0) return refused(text, "it cites no step that the model was shown");
  const invented = inventedIn(text, { ...ground, done: `${ground.done}\n${excerpt.text}` });
  if (invented) return refused(text, `the session does not show \`${invented}\``);
  const stems = stemsOf(text);
  if (sharedCount(stems, stemsOf(excerpt.text)) * 3 < stems.size) return refused(text, "the session does not say it");

  const turn = excerpt.turns.findLast((one) => one.step <= Math.max(...steps)) ?? (excerpt.turns[0] as Turn);
  const doubt =
    (!isReliable && UNRELIABLE) ||
    (comesFromReading(text, ground) ? "it may repeat text that the agent only read" : undefined);
  const proposal: Proposal = {
    ...{ by: "reader", basis: "claimed", operation: "add", text, turn, sure: true, when: ["subject"] },
    needsReview: doubt !== undefined,
    paths: pathsInProject(store, literalsOf(text)),
    extra: { steps: steps.map(String) },
  };
  return offer(store, proposal, doubt);
}

/** Every statement and finding of the answer is in the result, kept or refused. */
export function keepAnswer(store: Store, { statements, findings }: Answer, given: Evidence): Noted[] {
  const quotes = statements.map((statement) => findQuote(statement, given.excerpt.turns));
  const evidence = { ...given, isReliable: tallyQuotes(store.project, given.model, quotes) };
  const maxStatements = MAX_STATEMENTS_PER_TURN * (evidence.excerpt.turns.length + 1);
  const tooMany = "the model gave too many for one session";
  return [
    ...statements
      .toSorted((a, b) => a.step - b.step)
      .map((one, index) => (index < maxStatements ? keepStatement(store, one, evidence) : refused(one.text, tooMany))),
    ...findings.map((one, index) =>
      index < MAX_FINDINGS ? keepFinding(store, one, evidence) : refused(one.text, tooMany),
    ),
  ];
}
