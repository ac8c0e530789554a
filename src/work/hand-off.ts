import { leanLine, withoutVariableValues } from "../evidence/lean-command.ts";
import type { StoredRecord } from "../memory/record.ts";
import { getRecord } from "../memory/records.ts";
import { type NewRecord, saveRecord } from "../memory/save.ts";
import type { Store } from "../memory/store.ts";
import { placeOfWork } from "./branches.ts";
import { openSteps } from "./episode.ts";
import { episodeKey } from "./episodes.ts";
import { filesSummary, PROTECTS } from "./handoffs.ts";
import type { Review } from "./review.ts";
import { frontMatter, isOpen } from "./tasks.ts";
import { constraintsOf } from "./threads.ts";

const MOST = { files: 40, passed: 3 };

/** The handoff for reviewed work. It will be published, so it holds nothing from the user's prompts but paths. */
function draftOf(
  store: Store,
  { thread, edited, known, gaps }: Review,
  summary?: string,
  next?: string,
): NewRecord | undefined {
  const { task, handoff, episodes = [] } = thread ?? {};
  const last = episodes.at(-1);
  const isOwn =
    task !== undefined || (last && (last.session === handoff?.session || last.lastAt > (handoff?.created ?? "")));
  // With nothing observed, two agents may be at work: the earlier one's open item goes only when this closes the work.
  const replaced = isOwn || !summary || (handoff?.next && !next) ? handoff : undefined;
  const notes = task ?? replaced;
  const steps = openSteps(last?.plan ?? []);
  const files = [...new Set([...edited, ...(task?.files ?? []), ...(replaced?.files ?? [])])];
  const text =
    summary || replaced?.summary || task?.goal || (files.length > 0 ? filesSummary(files) : next || steps[0]);
  if (!text) return undefined;
  const constraints = thread ? constraintsOf(store, thread) : [];
  const guarded = [...new Set(constraints.flatMap(({ paths, isWhole }) => (isWhole ? paths : [])))];
  const isNoted = task && !(replaced && replaced.created > task.updated);
  const standing = isNoted ? task.next : task || !summary ? replaced?.next : undefined;
  return {
    kind: "handoff",
    basis: "claimed",
    text,
    source: last && { host: last.host, session: last.session },
    supersedes: replaced ? [replaced.id] : [],
    triggers: guarded.length > 0 ? [PROTECTS] : [],
    extra: frontMatter({
      task: task?.id,
      goal: task?.goal ?? replaced?.goal,
      status: task?.status,
      branch: placeOfWork(store.project),
      next: next || (task && !isOpen(task) ? undefined : standing),
      steps,
      hypothesis: notes?.hypothesis,
      discarded: notes?.discarded,
      risks: notes?.risks,
      questions: notes?.questions,
      files: files.slice(0, MOST.files),
      protected: guarded,
      passed: known
        .flatMap(({ state, command }) => (state === "verified" ? leanLine(command) : []))
        .slice(0, MOST.passed),
      gaps: gaps.map(withoutVariableValues),
      episodes: episodes.map(episodeKey),
    }),
  };
}

/** Writes a handoff into the tree. One that would say nothing new is not written again. */
export function handOff(store: Store, review: Review, summary?: string, next?: string): StoredRecord | undefined {
  const draft = draftOf(store, review, summary, next);
  if (!draft) return undefined;
  const earlier = review.thread?.handoff && getRecord(store, review.thread.handoff.id);
  const isSame =
    earlier?.shared && earlier.text === draft.text && JSON.stringify(earlier.extra) === JSON.stringify(draft.extra);
  return isSame ? earlier : saveRecord(store, draft, { scope: "project", share: true });
}
