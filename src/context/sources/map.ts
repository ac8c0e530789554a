import type { Store } from "../../memory/store.ts";
import { entryPoints } from "../../repo-map/entry-points.ts";
import { warmInBackground } from "../../repo-map/warm.ts";
import type { BriefRequest, Line } from "../line.ts";

export function mapBrief({ project }: Store, { task, listener }: BriefRequest): Line[] {
  if (listener) warmInBackground(project);
  const points = task ? entryPoints(project, task) : [];
  if (points.length === 0) return [];
  const listed = points.map(({ path, symbols }) => (symbols.length > 0 ? `${path} (${symbols.join(", ")})` : path));
  const text = `Entry points: ${listed.join(", ")} [inferred]`;
  return [{ section: "map", text, basis: "inferred", state: "current", priority: 45 }];
}
