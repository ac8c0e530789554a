import { type RanCommand, readRun } from "../evidence/outcome.ts";
import { headOf } from "../evidence/programs.ts";
import type { CommandEvent, Event, PlanEvent, TreeEvent, TreeSnapshot } from "../journal/event.ts";
import { isAbsolutePath } from "../project/paths.ts";
import { TREE_FOLDER } from "../project/project.ts";
import { oneLine } from "../project/text.ts";
import { isSupported, outdateRuns, tieRuns, withRun } from "./checks/ledger.ts";
import { type CheckRun, runsIn } from "./checks/runs.ts";
import { contractAmong, type Route } from "./contract.ts";
import { type Episode, filesOfEpisode, newEpisode, openSteps, withFiles, withPlan } from "./episode.ts";
import { claimsAmong } from "./words/claims.ts";
import { followsUp, isAside, nextStepIn, requestOf } from "./words/goal.ts";
import { sentencesOf } from "./words/prose.ts";

/** Where a session stands. It is folded from the journal, so an agent that is killed still leaves one. */
export interface Progress {
  /** The first thing that was asked of it. */
  goal?: string;
  branch?: string;
  startedAt: string;
  lastAt: string;
  ended: boolean;
  commands: number;
  edited: string[];
  editedAt?: string;
  /** The latest run of each check. */
  checks: CheckRun[];
  closingWords?: string;
  next?: string;
  episode: Episode;
  /** The latest request, until work on it shows whether it is a new goal. */
  request?: { text: string; at: string };
  /** The route that it was last given. */
  route?: Route;
  midTurn: boolean;
  /** The agent has done more than hear a prompt. */
  begun: boolean;
  snapshot?: TreeSnapshot;
  /** The session has run or edited something since its last snapshot. */
  actedSinceSnapshot: boolean;
  editedSinceSnapshot: boolean;
  committedSinceSnapshot: boolean;
  /** When the first turn since the snapshot began. What changed before that, a person changed. */
  turnBeganAt?: string;
  /** Commands whose result the host may still report. */
  unsettled: CommandEvent[];
}

const MOST = { unsettled: 10 };

export function emptyProgress(at: string): Progress {
  const flags = {
    ended: false,
    midTurn: false,
    begun: false,
    actedSinceSnapshot: false,
    editedSinceSnapshot: false,
    committedSinceSnapshot: false,
  };
  const lists = { edited: [], checks: [], unsettled: [] };
  return { startedAt: at, lastAt: at, commands: 0, episode: newEpisode(0, at), ...lists, ...flags };
}

/** Work has begun on the latest request: it builds on the goal, or opens a new episode. */
function takeUpRequest(progress: Progress, isSameWork: boolean): Episode {
  const { request, episode } = progress;
  const hasWork = filesOfEpisode(episode).length + episode.plan.length > 0;
  if (request && hasWork && (isSameWork || followsUp(request.text, episode.goal ?? ""))) {
    episode.followUp = request.text;
  } else if (request && hasWork) {
    episode.midTurn = false;
    progress.episode = { ...newEpisode(episode.number + 1, request.at, progress.branch), goal: request.text };
  } else if (request) Object.assign(episode, { goal: request.text, startedAt: request.at });
  progress.request = undefined;
  return Object.assign(progress.episode, { lastAt: progress.lastAt, midTurn: progress.midTurn });
}

function noteEdits(progress: Progress, paths: string[], how: "edited" | "noticed"): void {
  const inside = paths.filter((path) => !isAbsolutePath(path) && !path.startsWith(`${TREE_FOLDER}/`));
  if (inside.length === 0) return;
  const known = filesOfEpisode(progress.episode);
  const episode = takeUpRequest(progress, !progress.episode.committed && inside.some((path) => known.includes(path)));
  episode[how] = withFiles(episode[how], inside);
  progress.edited = withFiles(progress.edited, inside);
  progress.editedSinceSnapshot = true;
  if (how === "noticed") return;
  episode.committed = false;
  Object.assign(episode, { closingWords: undefined, next: undefined });
  progress.editedAt = progress.lastAt;
  outdateRuns(progress.checks, inside, progress.lastAt);
}

function notePlan(progress: Progress, event: PlanEvent): void {
  const { plan } = progress.episode;
  const isSamePlan = event.partial
    ? openSteps(plan).length > 0
    : event.steps.some((step) => plan.some(({ text }) => text === step.text));
  const episode = takeUpRequest(progress, isSamePlan);
  episode.plan = withPlan(episode.plan, event);
}

function noteCommand(progress: Progress, event: CommandEvent, root: string): void {
  const earlier = progress.unsettled.filter((call) => call.callId !== event.callId);
  const wasOpen = earlier.length < progress.unsettled.length;
  if (!wasOpen) progress.commands++;
  // Any other command that seems older than the last edit has met a clock that was set back.
  const mayBeLate = wasOpen || event.order === undefined;
  const isOpen = event.status === "unknown" && event.callId;
  progress.unsettled = isOpen ? [...earlier, { ...event, output: "" }].slice(-MOST.unsettled) : earlier;
  progress.actedSinceSnapshot = true;

  const result = readRun(event, root);
  const commits = (command: RanCommand): boolean =>
    command.outcome !== "failed" && /\bgit commit$/.test(headOf(command));
  if (event.command.includes("commit") && event.status !== "rejected" && result.commands.some(commits)) {
    progress.committedSinceSnapshot = true;
    progress.episode.committed = true;
  }
  for (const run of runsIn(result, event, root)) {
    // A host may report a result only after later edits.
    const isOutdated = mayBeLate && run.at < (progress.editedAt ?? "");
    progress.checks = withRun(progress.checks, isOutdated ? { ...run, outdated: true } : run);
    for (const claim of progress.episode.claims) claim.supported ||= isSupported(progress.checks, claim);
  }
}

function keepClosingWords({ episode, closingWords, next }: Progress): void {
  Object.assign(episode, { closingWords, next });
}

function noteTurnEnd(progress: Progress, text: string, at: string): void {
  const { episode } = progress;
  const sentences = sentencesOf(text);
  const made = claimsAmong(sentences).map((claim) => ({
    ...claim,
    at,
    supported: isSupported(progress.checks, claim),
  }));
  episode.claims = [...episode.claims.filter(({ kind }) => !made.some((claim) => claim.kind === kind)), ...made];
  progress.closingWords = oneLine(sentences.filter((sentence) => !sentence.startsWith("|")).join(" "), 400);
  progress.next = nextStepIn(sentences);
  // The answer to a question on the side says nothing of where the work stands.
  if (!progress.request) keepClosingWords(progress);
}

function noteTree(progress: Progress, event: TreeEvent): void {
  noteEdits(progress, event.changed, "noticed");
  const { episode } = progress;
  if (!progress.midTurn && event.changed.length > 0) keepClosingWords(progress);
  tieRuns(progress.checks, event);
  // Only now is it known whether the shell changed the code between a run and the claim that followed it.
  for (const claim of episode.claims)
    if (claim.at === progress.lastAt) claim.supported = isSupported(progress.checks, claim);
  // Work moves to the branch that it is edited or committed on, and stays behind when the agent only leaves.
  const isHere =
    progress.editedSinceSnapshot || progress.committedSinceSnapshot || filesOfEpisode(episode).length === 0;
  if (isHere) episode.branch = event.branch;
  progress.branch = event.branch;
  progress.snapshot = event.snapshot;
  progress.actedSinceSnapshot = false;
  progress.editedSinceSnapshot = false;
  progress.committedSinceSnapshot = false;
  progress.turnBeganAt = undefined;
}

function notePrompt(progress: Progress, prompt: string, at: string): void {
  const text = requestOf(prompt);
  const { request } = progress;
  if (text && !(request && isAside(text, request.text))) progress.request = { text, at };
  progress.goal ??= text;
  progress.midTurn = true;
  if (!progress.actedSinceSnapshot) progress.turnBeganAt = at;
}

function fold(progress: Progress, event: Event, root: string): void {
  switch (event.kind) {
    case "start":
      progress.branch = event.branch ?? progress.branch;
      if (filesOfEpisode(progress.episode).length === 0) progress.episode.branch = progress.branch;
      break;
    case "prompt":
      notePrompt(progress, event.text, event.at);
      break;
    case "command":
      noteCommand(progress, event, root);
      break;
    case "edit":
      noteEdits(progress, event.paths, "edited");
      progress.actedSinceSnapshot = true;
      break;
    // A subagent's plan and closing words are about its own errand.
    case "plan":
      if (!event.agent) notePlan(progress, event);
      break;
    case "turn-end":
      if (event.agent) break;
      progress.midTurn = false;
      if (event.text) noteTurnEnd(progress, event.text, event.at);
      break;
    case "tree":
      noteTree(progress, event);
      break;
  }
}

/** Moves a session's progress on by one event, in place. */
export function advance(progress: Progress, event: Event, root: string): void {
  const contract = event.kind === "told" && contractAmong(event.ids);
  if (contract) progress.route = { contract, at: event.at };
  if (event.kind === "told" || event.kind === "probe" || event.kind === "account") return;
  if (event.kind !== "tree") {
    progress.ended = event.kind === "end";
    progress.begun ||= event.kind !== "start" && event.kind !== "prompt";
    if (event.at > progress.lastAt) progress.lastAt = event.at;
  }
  fold(progress, event, root);
  const { episode } = progress;
  if (progress.request && filesOfEpisode(episode).length > 0) return;
  episode.midTurn = progress.midTurn;
  if (event.kind === "command" || event.kind === "turn-end") episode.lastAt = progress.lastAt;
  episode.passed = progress.checks
    .filter((run) => run.outcome === "passed" && !run.outdated)
    .map(({ command, kind, narrow }) => ({ command, kind, narrow }));
}
