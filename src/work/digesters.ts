import type { Digester } from "../memory/store.ts";
import { sessionDigester } from "./sessions.ts";

export const workDigesters: Digester[] = [sessionDigester];
