import type { Digester, Store } from "../memory/store.ts";
import { skillCache } from "./skills/catalog.ts";

export const learningDigesters: Digester[] = [skillCache];

/** Called by a hook when a session has ended, or is found dead. */
export function sessionOver(_store: Store, _key: string): void {}
