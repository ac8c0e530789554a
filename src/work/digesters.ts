import type { Digester } from "../memory/store.ts";
import { recipeDigester } from "./recipes.ts";
import { ruleDigester } from "./rules/learn.ts";
import { sessionDigester } from "./sessions.ts";

export const workDigesters: Digester[] = [sessionDigester, ruleDigester, recipeDigester];
