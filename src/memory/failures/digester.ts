import type { Digester } from "../store.ts";

export const failureDigesters: Digester[] = [];
