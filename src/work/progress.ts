import { type Run, readRun } from "../evidence/outcome.ts";
import type {
  AccountEvent,
  CommandEvent,
  EditEvent,
  Event,
  PlanEvent,
  TreeEvent,
  TreeSnapshot,
} from "../journal/event.ts";
import { isAbsolutePath } from "../project/paths.ts";
import { TREE_FOLDER } from "../project/project.ts";
import { oneLine } from "../project/text.ts";
import { sentencesOf } from "../text/prose.ts";
import { isSupported, outdateRuns, tieRuns, withRun } from "./checks/ledger.ts";
import { type CheckRun, runsIn } from "./checks/runs.ts";
import { contractAmong, type Route } from "./contract.ts";
import { type Episode, filesOfEpisode, hasWork, newEpisode, openSteps, withFiles, withPlan } from "./episode.ts";
import { commitsIn, pullRequestIn } from "./landmarks.ts";
import { referencesIn, referencesInCommand } from "./references.ts";
import { type Request, readRequest } from "./requests.ts";
import { dropReverted, noteOutcome, noteRefusal, restoredBy, undoneBy } from "./setbacks.ts";
import { takeUpRequest } from "./take-up.ts";
import { claimsAmong } from "./words/claims.ts";
import { nextStepIn, requestOf, topicOf } from "./words/goal.ts";
import { isDocument, leftIn, stepsOf } from "./words/outline.ts";

/** Where a session stands. It is folded from the journal, so an agent that is killed still leaves one. */
/** One paragraph that punctuates its sentences, except for the last. */
const BREAKS_OFF = /^(?=.{0,1000}$)(?=.*[.!?] ).*\p{L}$/u;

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
  /** What was asked since the agent last changed anything. Only work on it shows whether it is a new goal. */
  pending: Request[];
  pendingReferences: string[];
  /** The last thing that the user said, or that the agent did after editing. It is the reason for a revert. */
  lastWords?: string;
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

const MOST = { unsettled: 10, pending: 4, commits: 12, references: 8 };

export function emptyProgress(at: string): Progress {
  const flags = {
    ended: false,
    midTurn: false,
    begun: false,
    actedSinceSnapshot: false,
    editedSinceSnapshot: false,
    committedSinceSnapshot: false,
  };
  const lists = { edited: [], checks: [], unsettled: [], pending: [], pendingReferences: [] };
  return { startedAt: at, lastAt: at, commands: 0, episode: newEpisode(0, at), ...lists, ...flags };
}

function noteEdits(progress: Progress, paths: string[], how: "edited" | "noticed"): void {
  const inside = paths.filter((path) => !isAbsolutePath(path) && !path.startsWith(`${TREE_FOLDER}/`));
  if (inside.length === 0) return;
  const episode = takeUpRequest(progress, { paths: inside });
  const request = episode.requests.at(-1);
  if (request && how === "edited") request.edits++;
  if (episode.written) episode.written.begun = true;
  episode[how] = withFiles(episode[how], inside);
  progress.edited = withFiles(progress.edited, inside);
  progress.editedSinceSnapshot = true;
  if (how === "noticed") return;
  episode.committed = false;
  Object.assign(episode, { closingWords: undefined, next: undefined, blocker: undefined });
  if (episode.failing) episode.failing.isOutdated = true;
  if (episode.account) Object.assign(episode.account, { done: "", left: [] });
  progress.editedAt = progress.lastAt;
  outdateRuns(progress.checks, inside, progress.lastAt);
}

function noteEdit(progress: Progress, event: EditEvent): void {
  noteEdits(progress, event.paths, "edited");
  dropReverted(progress.episode, undoneBy(progress.episode, event), "reverted", progress.lastWords);
  progress.actedSinceSnapshot = true;
}

function notePlan(progress: Progress, event: PlanEvent): void {
  if (event.text) {
    const heading = isDocument(event.text) ? requestOf(event.text) : undefined;
    takeUpRequest(progress, {}).written = { heading, steps: stepsOf(event.text), begun: false };
    return;
  }
  const { plan } = progress.episode;
  const isSamePlan = event.partial
    ? openSteps(plan).length > 0
    : event.steps.some((step) => plan.some(({ text }) => text === step.text));
  const episode = takeUpRequest(progress, { isSamePlan });
  episode.plan = withPlan(episode.plan, event);
}

function noteLandmarks(progress: Progress, event: CommandEvent, run: Run): void {
  const [subjects, pullRequest] = [commitsIn(event, run), pullRequestIn(event, run)];
  const named = [...referencesInCommand(event.command), ...subjects.flatMap(referencesIn)];
  noteReferences(progress, pullRequest?.number ? [...named, `#${pullRequest.number}`] : named);
  if (subjects.length === 0 && !pullRequest) return;
  const episode = takeUpRequest(progress, { isWrappingUp: true });
  episode.pullRequest = pullRequest ?? episode.pullRequest;
  if (subjects.length === 0) return;
  const files = Object.keys(episode.uncommitted).length;
  const ranHooks = /^\s*[^\s[]/.test(event.output);
  episode.commits = [...episode.commits, ...subjects.map((subject) => ({ subject, files, ranHooks }))].slice(
    -MOST.commits,
  );
  // Whoever commits takes the work as it stands, whatever failed before.
  Object.assign(episode, { committed: true, uncommitted: {}, failing: undefined });
  progress.committedSinceSnapshot = true;
}

function noteReferences(progress: Progress, references: string[]): void {
  const { episode, pending } = progress;
  const joined = (known: string[]): string[] => [...new Set([...known, ...references])].slice(0, MOST.references);
  if (pending.length > 0) progress.pendingReferences = joined(progress.pendingReferences);
  else episode.references = joined(episode.references);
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
  noteLandmarks(progress, event, result);
  const paths = restoredBy(progress.episode, result, root);
  if (paths.length > 0)
    dropReverted(takeUpRequest(progress, { isWrappingUp: true }), paths, "reverted", progress.lastWords);
  const runs = runsIn(result, event, root);
  // What fails while a new request is being looked into says nothing of the work before it.
  if (progress.pending.length === 0 || !progress.episode.committed) noteOutcome(progress.episode, result, runs);
  for (const run of runs) {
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
  // A table reports on many things, and its cells are no sentences.
  const sentences = sentencesOf(text.replace(/^ *\|.*$/gm, ""));
  const made = claimsAmong(sentences).map((claim) => ({
    ...claim,
    at,
    supported: isSupported(progress.checks, claim),
  }));
  episode.claims = [...episode.claims.filter(({ kind }) => !made.some((claim) => claim.kind === kind)), ...made];
  progress.closingWords = oneLine(sentences.join(" "), 400);
  progress.next = nextStepIn(sentences);
  // The answer to a question on the side says nothing of where the work stands.
  if (progress.pending.length === 0 || !hasWork(episode)) keepClosingWords(progress);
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
  const dirty = event.snapshot?.dirty;
  if (isHere && dirty) {
    const paths = filesOfEpisode(episode).filter((path) => Object.hasOwn(dirty, path));
    episode.lastSeen = {
      head: event.snapshot?.head,
      dirty: Object.fromEntries(paths.map((path) => [path, dirty[path] ?? null])),
    };
  }
  progress.branch = event.branch;
  progress.snapshot = event.snapshot;
  progress.actedSinceSnapshot = false;
  progress.editedSinceSnapshot = false;
  progress.committedSinceSnapshot = false;
  progress.turnBeganAt = undefined;
}

function notePrompt(progress: Progress, prompt: string, at: string): void {
  const request = readRequest(prompt, at);
  if (request)
    progress.pending = [...progress.pending, request].filter(
      (_, index, all) => index === 0 || index >= all.length - MOST.pending,
    );
  noteReferences(progress, referencesIn(prompt));
  progress.goal ??= request?.line;
  progress.lastWords = oneLine(prompt);
  progress.midTurn = true;
  if (!progress.actedSinceSnapshot) progress.turnBeganAt = at;
}

/** The reader tells of the session's main work. What it says is left is about the last, which may be other work. */
function noteAccount(progress: Progress, { title, asked, done, rejected, left }: AccountEvent): void {
  if (!title) return;
  const episode = hasWork(progress.episode) ? progress.episode : takeUpRequest(progress, {});
  const own = topicOf(episode.goal ?? "");
  const isMain = episode.number === 0 || topicOf(`${title} ${asked}`).some((word) => own.includes(word));
  episode.account = isMain
    ? { title, asked, done, rejected, left }
    : { title: "", asked: "", done: "", rejected: [], left };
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
    case "feedback":
      noteRefusal(takeUpRequest(progress, { paths: event.paths }), event);
      break;
    case "command":
      noteCommand(progress, event, root);
      break;
    case "edit":
      noteEdit(progress, event);
      break;
    case "message":
      if (!event.agent && progress.editedSinceSnapshot) progress.lastWords = oneLine(event.text);
      break;
    case "summary":
      if (event.of === "compaction") progress.episode.leftAtCompaction = leftIn(event.text);
      // The host titles a session by how it began.
      else if (progress.episode.number === 0) progress.episode.hostTitle = oneLine(event.text, 120);
      break;
    // A subagent's plan and closing words are about its own errand.
    case "plan":
      if (!event.agent) notePlan(progress, event);
      break;
    case "turn-end":
      if (event.agent) break;
      progress.midTurn = false;
      progress.episode.leftAtCompaction = undefined;
      if (progress.episode.written?.begun) progress.episode.written.steps = [];
      progress.episode.brokeOff = BREAKS_OFF.test(event.text?.trim() ?? "");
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
  if (event.kind === "account") noteAccount(progress, event);
  if (event.kind === "told" || event.kind === "probe" || event.kind === "account") return;
  if (event.kind !== "tree") {
    progress.ended = event.kind === "end";
    progress.begun ||= event.kind !== "start" && event.kind !== "prompt";
    if (event.at > progress.lastAt) progress.lastAt = event.at;
  }
  fold(progress, event, root);
  const { episode } = progress;
  if (progress.pending.length > 0 && filesOfEpisode(episode).length > 0) return;
  // A turn that has changed nothing, such as one for "commit this", leaves finished edits finished.
  episode.midTurn = progress.midTurn && (episode.midTurn || filesOfEpisode(episode).length === 0);
  if (event.kind === "command" || event.kind === "turn-end") episode.lastAt = progress.lastAt;
  episode.passed = progress.checks
    .filter((run) => run.outcome === "passed" && !run.outdated)
    .map(({ command, kind, narrow }) => ({ command, kind, narrow }));
}
