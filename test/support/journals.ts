import type { Event } from "../../src/journal/event.ts";
import { journalFile, listJournals, readJournal } from "../../src/journal/journal.ts";
import { locateProject } from "../../src/project/project.ts";
import type { Scratch } from "./scratch.ts";

/** Every session that a repository has journalled. */
export function journals(repo: Scratch): { host: string | undefined; events: Event[] }[] {
  const { localDir } = locateProject(repo.root);
  return listJournals(localDir)
    .map((key) => readJournal(journalFile(localDir, key)))
    .map(({ session, events }) => ({ host: session?.host, events }));
}

export function eventsOf(repo: Scratch, host: string, kind: Event["kind"]): Event[] {
  // Journals are listed by their random names, so a host's sessions come in any order.
  return journals(repo)
    .flatMap((journal) => (journal.host === host ? journal.events.filter((event) => event.kind === kind) : []))
    .sort((a, b) => a.at.localeCompare(b.at));
}
