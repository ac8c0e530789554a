import type { Digester, Store } from "../memory/store.ts";

export const learningDigesters: Digester[] = [];

/** Called by a hook when a session has ended, or is found dead. */
export function sessionOver(_store: Store, _key: string): void {}
