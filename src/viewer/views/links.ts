import { failureIdOf } from "../../failures/records.ts";
import { findFailure } from "../../failures/tables.ts";
import { findSkill } from "../../learning/skills/catalog.ts";
import { skillId } from "../../learning/skills/match.ts";
import { findRecord } from "../../memory/records.ts";
import type { Store } from "../../memory/store.ts";
import { relativeTo } from "../../project/paths.ts";
import { oneLine } from "../../project/text.ts";
import { findRemark } from "../../statements/remarks/table.ts";

/** An item that has a page of its own. */
export interface Link {
  page: "memory" | "remarks" | "failures" | "skills";
  id: string;
  title: string;
}

const TITLE_LENGTH = 70;

/** What stands behind the id of something that an agent is told, if it still exists. */
export function linkTo(store: Store, id: string): Link | undefined {
  const skill = id.startsWith(skillId("")) && findSkill(store, id.slice(skillId("").length));
  if (skill) return { page: "skills", id: skill.name, title: skill.name };
  const remark = findRemark(store, id);
  if (remark) return { page: "remarks", id, title: oneLine(remark.text, TITLE_LENGTH) };
  const record = findRecord(store, id);
  if (!record) return undefined;
  const failure = record.kind === "failure" && findFailure(store, failureIdOf(record));
  const title = oneLine(record.text, TITLE_LENGTH);
  return failure ? { page: "failures", id: failure.id, title } : { page: "memory", id, title };
}

/** A file as the page names it: from the root where it is below it. */
export function fileName({ project }: Store, file: string): string {
  return relativeTo(project.root, file) ?? file;
}
