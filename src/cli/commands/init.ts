import type { Command } from "commander";
import { HOST_NAMES, hostTitle } from "../../hosts/names.ts";
import { learningOffer, turnLearningOn } from "../../learning/automatic.ts";
import { exclusively } from "../../learning/exclusive.ts";
import { openModels } from "../../learning/models/model.ts";
import { type HistoryReading, planHistory, readHistory } from "../../learning/reader/history.ts";
import { withoutSettled } from "../../learning/settled.ts";
import { fromJournals } from "../../learning/sources.ts";
import type { Trajectory } from "../../learning/trajectory.ts";
import { type ImportReport, importHistory } from "../../lifecycle/import.ts";
import { catchUp, withStore } from "../../lifecycle/open.ts";
import { share } from "../../memory/curate.ts";
import { treeFolder } from "../../memory/places.ts";
import type { Store } from "../../memory/store.ts";
import { shortPath } from "../../project/paths.ts";
import { locateProject } from "../../project/project.ts";
import { count } from "../../project/text.ts";
import { review } from "../../review/review.ts";
import { type WireReport, wire } from "../../setup/wire.ts";
import { NOT_A_ROUTE, selectSessions } from "../../work/sessions.ts";
import { tuneForOnePass } from "../engine.ts";
import { describeImport, warnOfSkipped } from "../import-report.ts";
import { confirm, withProgress } from "../interaction.ts";
import { describeEstimate, notedLines } from "../learning.ts";
import { collect, type JsonFlag, reporting } from "../options.ts";
import { hasTerminal, print } from "../output.ts";
import { describeRepeated } from "../review-report.ts";
import { describeFiles, reportProblems } from "../setup-report.ts";

interface Flags extends JsonFlag {
  host?: string[];
  team?: boolean;
  yes?: boolean;
  import: boolean;
  dryRun?: boolean;
}

/** A call takes some seconds and the user is waiting, so older sessions are left to `dream`. */
const FIRST_READING_SESSIONS = 50;

interface Conversation {
  canAsk: boolean;
  say(text: string): void;
  /** No, where there is no one to ask. */
  ask(question: string, suggested: boolean): Promise<boolean>;
}

function describeWiring({ hosts, files, problems }: WireReport, { dryRun }: Flags): string {
  const names = new Intl.ListFormat("en").format(
    hosts.map(({ name }) => (name === "generic" ? "agents without hooks" : hostTitle(name))),
  );
  if (files.length === 0) return problems.length > 0 ? "No file was changed." : `Already set up for ${names}.`;
  return `${dryRun ? "Would set up" : problems.length > 0 ? "Partly set up" : "Set up"} ${names}:\n${describeFiles(files, ({ personal }) => (personal ? "(personal: hidden from git)" : ""))}`;
}

function describeNextSteps({ hosts, notes }: WireReport): string {
  const owed = hosts.flatMap(({ name, approvals }) => approvals.map((what) => `  ${hostTitle(name)}: ${what}`));
  const approvals = owed.length > 0 ? ["\nApprovals that only you can give:", ...owed] : [];
  const hasHooks = hosts.some(({ name }) => name !== "generic");
  const check = hasHooks ? ["\nAfter a first session, `carryover doctor` shows whether the hooks fire."] : [];
  return [...notes.map((note) => `\n${note}`), ...approvals, ...check].join("\n");
}

function conversation({ yes, json }: Flags): Conversation {
  const canAsk = !yes && !json && hasTerminal();
  return {
    canAsk,
    say: (text) => print({}, json ? "" : text, String),
    ask: async (question, suggested) => canAsk && confirm(question, suggested),
  };
}

/** What is learned stays local until the user has seen it, so `--yes` does not share it. */
async function learnFromHistory(store: Store, talk: Conversation): Promise<ImportReport> {
  tuneForOnePass();
  const report = await withProgress("Reading past sessions", (onProgress) => importHistory(store, { onProgress }));
  warnOfSkipped(report);
  talk.say(`\n${describeImport(report)}`);
  const ids = report.learned.flatMap(({ id, shareable }) => (shareable ? id : []));
  if (ids.length === 0) return report;
  const records = count(ids.length, "record");
  if (await talk.ask(`Write ${records} about the project to the working tree, for you to review and commit?`, true)) {
    share(store, ids);
    talk.say(`Shared ${records} in ${shortPath(treeFolder(store.project))}.`);
  } else {
    talk.say(`This stays in your clone. To give your team what is about the project (${records}): carryover share`);
  }
  return report;
}

function describeReading({ noted, read, failure }: HistoryReading): string {
  const latest = [...new Map(noted.map((one) => [one.id ?? one.text, one])).values()];
  const kept = latest.filter(({ result, suggested }) => !suggested && result !== "refused" && result !== "withdrawn");
  const suggestions = latest.filter(({ suggested }) => suggested).length;
  return [
    read > 0 && `Read what you said in ${count(read, "session")}, and kept ${count(kept.length, "thing")}.`,
    ...kept.map(({ text, id }) => `  ${text} [${id}]`),
    kept.length > 0 && "To take one back: carryover forget ID",
    suggestions > 0 &&
      `Unsure of ${suggestions} more. Each is kept once you say it again, or accept it in: carryover review`,
    ...notedLines(latest.filter(({ result }) => result === "refused")),
    failure && `${failure.message}\nTo go on from here: carryover dream`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** It spends the user's money, so `--yes` is not consent. */
async function offerLearning(store: Store, talk: Conversation, flags: Flags): Promise<void> {
  const { project } = store;
  const { isOn, isAccepted, readsOnlyBadSessions, model, terms } = learningOffer(project);
  if (isAccepted) return;
  const models = talk.canAsk && flags.import ? openModels({ model }) : undefined;
  const sessions = selectSessions(store, `${NOT_A_ROUTE} and session ->> 'task' is null`, [], FIRST_READING_SESSIONS);
  const history = (): Iterable<Trajectory> => withoutSettled(store, fromJournals(store, sessions.toReversed()));
  const plan = models && planHistory(store, history(), models);
  const first = plan?.sessions
    ? `\nIt starts with your latest ${count(plan.sessions, "session")}. ${describeEstimate({ ...plan.estimate, billing: undefined })}`
    : "";
  const state = readsOnlyBadSessions
    ? "The model reads only sessions that went badly."
    : isOn
      ? "Automatic learning uses no model, so of what you say it keeps only plain orders."
      : "Automatic learning, which keeps what you say and writes skills from your sessions, is off.";
  if (talk.canAsk) talk.say(`\n${terms}${first}`);
  if (!(await talk.ask(isOn ? `${state} Have each session read?` : "Turn this on?", true))) {
    return talk.say(`\n${state} To ${isOn ? "have each session read" : "turn it on"}: carryover learn --auto on`);
  }
  turnLearningOn(project, { model });
  talk.say("Automatic learning is on. To turn it off: carryover learn --auto off");
  if (!models || !plan?.sessions) return;
  const reading = await withProgress("Reading what you said", (onProgress) => {
    onProgress(0, plan.sessions);
    return exclusively(project, () => readHistory(store, history(), models, (done) => onProgress(done, plan.sessions)));
  });
  catchUp(store);
  talk.say(describeReading(reading));
  if (sessions.length === FIRST_READING_SESSIONS) talk.say("To read the older sessions too: carryover dream");
}

export function define(command: Command): void {
  reporting(
    command,
    "Connect your coding agents to this project, and learn from their past sessions",
    "init",
    "init --host codex --team",
  )
    .option("--host <name>", `wire this host, not those that are found: ${HOST_NAMES.join(", ")} (repeatable)`, collect)
    .option("--team", "write wiring that is fit to commit")
    .option("--yes", "ask nothing: share nothing, and leave automatic learning off")
    .option("--no-import", "do not read past sessions")
    .option("--dry-run", "show what would change, and change nothing")
    .action(async (flags: Flags) => {
      const project = locateProject(process.cwd());
      const talk = conversation(flags);

      const wiring = wire(project, { hosts: flags.host, team: flags.team, dryRun: flags.dryRun });
      talk.say(describeWiring(wiring, flags));
      reportProblems(wiring.problems);
      if (flags.dryRun) return print(flags, wiring, () => "");
      const imported = flags.import
        ? await withStore(project.root, (store) => learnFromHistory(store, talk))
        : undefined;
      await withStore(project.root, (store) => offerLearning(store, talk, flags));
      print(flags, { ...wiring, imported }, describeNextSteps);
      if (flags.import && !flags.json) talk.say(describeRepeated((await withStore(project.root, review)).suggestions));
    });
}
