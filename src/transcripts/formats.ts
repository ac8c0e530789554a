import type { Format } from "./format.ts";
import { claudeCode } from "./formats/claude-code.ts";
import { codex, codexLegacy } from "./formats/codex.ts";

/** The first that recognises a record reads the file. */
export const FORMATS: Format[] = [claudeCode, codex, codexLegacy];
