import type { Store } from "../../memory/store.ts";
import type { BriefRequest, Line } from "../line.ts";

export function mapBrief(_store: Store, _request: BriefRequest): Line[] {
  return [];
}
