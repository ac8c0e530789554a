import { readRun } from "../../evidence/outcome.ts";
import { isPassive } from "../../evidence/programs.ts";
import { oneLine } from "../../project/text.ts";
import { visibleText } from "../../safety/hazards.ts";
import { codeSpans, squeeze } from "../../text/code-spans.ts";
import { sharedCount, subjectOf } from "../../text/likeness.ts";
import { comesFromReading, type Ground, inventedIn, literalsOf, occursIn } from "../grounding.ts";
import type { Setback } from "../setbacks.ts";
import type { SkillBasis } from "../skills/skill.ts";
import { eventsOf, type Trajectory, verdictOf } from "../trajectory.ts";
import type { Digest } from "./condense.ts";
import { EXAMPLE_CAUSE, type Lesson } from "./question.ts";
import type { Struggle } from "./struggle.ts";

export interface Case {
  trajectory: Trajectory;
  struggle: Struggle;
  digest: Digest;
  ground: Ground;
  /** A run of the same task that passed. */
  passing?: Trajectory;
}

/** A lesson in which everything that code can check is true. */
export interface CheckedLesson {
  when: string;
  cause: string;
  orders: string[];
  avoid?: string;
  check?: string;
  basis: SkillBasis;
  /** The key of the passing run that did as it says. */
  shownBy?: string;
  /** The failure that it is about. */
  setback?: Setback;
  /** Why a person must approve it first. */
  hold: string[];
}

export interface Refusal {
  fault: string;
  /** The command or path that nothing bears out, where that is the fault. */
  unseen?: string;
}

const MOST = { orders: 5, triggerWords: 16, characters: 400 };

/** Hashes, dates, sizes, positions and places on one machine: the next task that needs the lesson will have others. */
const ACCIDENT =
  /\b(?!ed25519)(?=[a-f]*\d)[\da-f]{7,}\b|\d{4}-\d\d|(?<!ISO |IEC |ed)\d{5}|\b\d+ ?(?:[kmg]b|bytes|lines)\b|\b(?:line|step) \d|:\d+\b|\[\d+\]|(?:^|[\s`'"])(?:~?\/(?!\S* (?:endpoint|route|page))|\.\.[\\/]|[a-z]:\\)|\bthis (?:session|run|task|time)\b|\bthe (?:agent|session) (?:is|was|has|had|fails|tries|runs|\w+ed)\b|\b(?:the|its) verifier\b/i;

/** What an order says to leave alone, up to the end of its clause or list. */
const AVOIDANCE =
  /\b(?:(?<!\bto )avoid|(?:do not|don't|never)(?: use| run(?= `)|(?= `))|stop using|instead of|rather than|without using)\b((?:`[^`\n]*`|, (?=`|or )|[^`,;\n])*)/gi;

/** Where an order names the error that it is for. Those words come from a tool, but prescribe nothing. */
const OCCASION =
  /^(?:If|When) (?:you (?:see|get)|(?:[a-z ]{1,30}|`[^`]+`) (?:fails? with|reports?|prints?|says?)) (?:`[^`]+`|"[^"]+"|an?(?: \S+){1,3} error),|\b[Tt]o (?:avoid|prevent|fix) (?:an?|the)(?: (?!and\b|then\b|by\b)[a-z]+){1,5}(?=[,.]|$)/g;

const tidy = (text: string, length = MOST.characters): string => oneLine(visibleText(text), length);

export function sentence(text: string, length?: number): string {
  const bare = tidy(text, length).replace(/^(?:[-*]|\d+[.)]) /, "");
  return bare
    .replace(/^[a-z]+(?= )/, (word) => word.replace(/^./, (letter) => letter.toUpperCase()))
    .replace(/(?<![.!…])$/, ".");
}

/** The commands that the session ran with an outcome, each as a whole line and in its parts. */
function commandsThat(trajectory: Trajectory, outcome?: "passed" | "failed"): string[] {
  return eventsOf(trajectory, "command")
    .flatMap((event) => [{ text: event.command, ...readRun(event) }, ...readRun(event).commands])
    .filter((run) => !outcome || run.outcome === outcome)
    .map((run) => squeeze(run.text));
}

/** Small models forget backticks, so they are put around the longest command that the session really ran. */
function withCodeMarked(order: string, ran: string[]): string {
  const named = order.includes("`") ? [] : ran.filter((command) => command.includes(" ") && order.includes(command));
  const [command] = named.filter((text) => occursIn(order, text)).sort((a, b) => b.length - a.length);
  if (!command) return order;
  return order === command ? `Run \`${command}\`` : order.replace(command, () => `\`${command}\``);
}

/** The setback that the orders were seen to end. Every command in them must have been seen to work. */
function fixedSetback(orders: string, { trajectory, struggle }: Case): Setback | undefined {
  const passed = commandsThat(trajectory, "passed").join("\n");
  const prescribed = literalsOf(orders.replace(AVOIDANCE, ""));
  const isUnproven = (literal: string): boolean => literal.includes(" ") && !occursIn(passed, literal);
  if (verdictOf(trajectory) === "failed" || prescribed.some(isUnproven)) return undefined;
  return struggle.setbacks.find(({ step, resolvedAt = 0, command, remedy }) => {
    const changes = eventsOf(trajectory, "command", "edit")
      .filter((event) => event.step > step && event.step <= resolvedAt)
      .flatMap((event) => {
        if (event.kind === "edit") return event.paths;
        return readRun(event).commands.flatMap((run) => (run.outcome === "passed" && !isPassive(run) ? run.text : []));
      });
    const fix = [remedy?.command, ...changes].join("\n");
    const { command: working, difference = "" } = remedy ?? {};
    // A working form may be the failed command with less in it, or the same one run elsewhere.
    const isNews = (literal: string): boolean =>
      literal === working ? working !== command : !occursIn(command, literal) && occursIn(fix, literal);
    return prescribed.some(isNews) || (/\w/.test(difference) && occursIn(orders, difference));
  });
}

/** Whether the passing run did all that the orders name, and the failed one left some of it undone. */
function isWhatPassed(orders: string, { trajectory, passing }: Case): boolean {
  if (!passing) return false;
  const deedsOf = (run: Trajectory): string =>
    [
      ...eventsOf(run, "command").flatMap((event) =>
        readRun(event).outcome === "failed" ? [] : squeeze(event.command),
      ),
      ...commandsThat(run, "passed"),
      ...eventsOf(run, "edit").flatMap(({ paths, diff = "" }) => [...paths, squeeze(diff)]),
    ].join("\n");
  const [theirs, ours] = [deedsOf(passing), deedsOf(trajectory)];
  const prescribed = literalsOf(orders.replace(AVOIDANCE, ""));
  return (
    prescribed.every((literal) => !literal.includes(" ") || occursIn(theirs, literal)) &&
    prescribed.some((literal) => occursIn(theirs, literal) && !occursIn(ours, literal))
  );
}

/** A check that passes with the fault still there would tell the next agent that all is well. */
function tellsApart(check: string, { trajectory, passing }: Case): boolean {
  const passesIn = (run: Trajectory): boolean => commandsThat(run, "passed").includes(check);
  if (!commandsThat(trajectory, "failed").includes(check)) return false;
  return verdictOf(trajectory) !== "failed" || (!passesIn(trajectory) && (!passing || passesIn(passing)));
}

/** Something that was missing, was installed and then worked is not something to avoid. */
function shunsWhatWorked(orders: string[], { trajectory, struggle }: Case): boolean {
  const [failed, passed] = [commandsThat(trajectory, "failed"), commandsThat(trajectory, "passed")];
  const clauses = [...orders.join("\n").matchAll(AVOIDANCE)].map(([, clause = ""]) => clause);
  const namesDeadEnd = (clause: string): boolean =>
    codeSpans(clause).some((command) => failed.includes(command) && !passed.includes(command));
  const shunned = subjectOf(clauses.filter((clause) => !namesDeadEnd(clause)).join(" "));
  return struggle.setbacks.some(
    ({ remedy, command, error }) =>
      remedy?.kind === "set-up" &&
      !orders.some((order) => order.includes(remedy.command)) &&
      sharedCount(shunned, subjectOf(`${command} ${error}`)) > 0,
  );
}

/** An open backtick, a lone word, or shell syntax outside backticks, where nothing has checked it. */
function isGarbled(order: string): boolean {
  return /`|&& \S|2>&1|<<|\$\(/.test(order.replace(/`[^`]+`/g, "")) || /^[a-z]+\.$/i.test(order);
}

function faultOfForm(when: string, cause: string, orders: string[], cited: number[], found: Case): string | undefined {
  const words = when.split(" ").length;
  if (cited.length === 0 || !cited.every((step) => found.digest.lines.some((line) => line.step === step)))
    return "it cites no step that exists";
  if (!cause || orders.length === 0) return "it gives no cause, or nothing to do";
  if (cause === EXAMPLE_CAUSE) return "it copies the example that the model was shown";
  if (words < 2 || words > MOST.triggerWords) return `its trigger is not a short phrase: "${oneLine(when, 60)}"`;
  if (ACCIDENT.test(when)) return `its trigger is an accident of one run: "${when}"`;
  return orders.some(isGarbled) ? "a step is cut off, or is neither a sentence nor a command that ran" : undefined;
}

function faultOfAdvice(orders: string[], found: Case): string | undefined {
  if (shunsWhatWorked(orders, found)) return "it says to avoid something that worked once it was set up";
  const failed = commandsThat(found.trajectory, "failed");
  const passed = commandsThat(found.trajectory, "passed");
  const prescribed = orders.flatMap((order) => codeSpans(order.replace(AVOIDANCE, "")));
  if (prescribed.length > 0 && prescribed.every((command) => failed.includes(command) && !passed.includes(command))) {
    const onlyRepeats = orders.every((order) => /^(?:run|use|execute)\W*$/i.test(order.replace(/`.*`/, "")));
    if (onlyRepeats) return "it only says to run what failed";
  }
  const text = orders.join(" ");
  const shared = sharedCount(subjectOf(text), subjectOf(`${found.ground.done} ${found.digest.text}`));
  return literalsOf(text).length > 0 || shared >= 2 ? undefined : "it is general advice, with nothing of this session";
}

/** Checks a model's lesson against the session. An `avoid` or `check` that the session does not bear out is left off. */
export function checkLesson(lesson: Lesson, found: Case): CheckedLesson | Refusal {
  const { trajectory, struggle, ground } = found;
  const ran = [trajectory, found.passing ?? []].flat().flatMap((run) => commandsThat(run));
  const when = tidy(lesson.when).replace(
    /^(?:(?:use (?:this |it )?(?:skill )?)?(?:when(?:ever)?|before|while)[:,]? )+|[.:]$/gi,
    "",
  );
  const cause = tidy(lesson.cause) && sentence(lesson.cause);
  const distinct = [...new Set(lesson.do.map((order) => tidy(order)).filter(Boolean))].slice(0, MOST.orders);
  const orders = distinct.map((order) => sentence(withCodeMarked(order, ran)));
  const malformed = faultOfForm(when, cause, orders, lesson.evidence, found);
  if (malformed) return { fault: malformed };
  // A cause may name a plugin or a concept that the session does not. A lone name there is no command or path.
  const unseen = inventedIn([when, cause.replace(/`\w[\w-]*`/g, "…"), ...orders].join("\n"), ground);
  if (unseen) return { fault: `\`${oneLine(unseen, 80)}\` occurs in neither the session nor the repository`, unseen };
  const fault = faultOfAdvice(orders, found);
  if (fault) return { fault };

  const commandIn = (text: string): string => codeSpans(tidy(text))[0] ?? tidy(text);
  const [avoid, check] = [commandIn(lesson.avoid), commandIn(lesson.check)];
  const refused = eventsOf(trajectory, "feedback").map((event) => squeeze(event.command ?? ""));
  const neverWorked =
    [...commandsThat(trajectory, "failed"), ...refused].includes(avoid) &&
    !commandsThat(trajectory, "passed").includes(avoid) &&
    // A check that fails because the code is wrong is still the right check.
    !struggle.setbacks.some((setback) => setback.isCheck && !setback.remedy && avoid.includes(setback.command));

  const text = orders.join("\n");
  const prescriptions = orders.map((order) => order.replace(OCCASION, ""));
  const fixed = fixedSetback(prescriptions.join("\n"), found);
  const shownBy = isWhatPassed(prescriptions.join("\n"), found) ? found.passing?.key : undefined;
  const isUsers = struggle.corrections.some((said) => sharedCount(subjectOf(said.text), subjectOf(text)) >= 2);
  const isRead =
    prescriptions.some((order) => comesFromReading(order, ground)) ||
    // A cause may quote an error, but not pass on an order.
    (/\b(?:must|should|always|never|run)\b/i.test(cause) && !fixed && comesFromReading(cause, ground));
  return {
    when,
    cause,
    orders,
    avoid: neverWorked && avoid !== check && !text.includes(avoid) ? avoid : undefined,
    check: tellsApart(check, found) ? check : undefined,
    shownBy,
    basis: fixed || shownBy ? "observed-fix" : isUsers ? "user-said" : "hypothesis",
    setback: fixed ?? struggle.setbacks.find(({ step }) => lesson.evidence.includes(step)),
    hold: isRead ? ["takes an instruction from text that the agent only read"] : [],
  };
}
