import { awaitsSecondTry } from "../evidence/episodes/follow.ts";
import type { Store } from "../memory/store.ts";

/** Whether a pass that the index has not seen yet could prove a trap. */
export function mayProveTrap({ db }: Store, sessionKey: string): boolean {
  const sql = "select json from failure_trails where session = ? and json_array_length(json, '$.open') > 0";
  const trail = db.get<{ json: string }>(sql, sessionKey);
  return trail !== undefined && awaitsSecondTry(JSON.parse(trail.json));
}
