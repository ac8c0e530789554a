import type { Format } from "./format.ts";
import { aider } from "./formats/aider.ts";
import { atif1 } from "./formats/atif.ts";
import { atif2 } from "./formats/atif-2.ts";
import { chat } from "./formats/chat.ts";
import { claudeCode } from "./formats/claude-code.ts";
import { codex, codexLegacy } from "./formats/codex.ts";
import { copilot } from "./formats/copilot.ts";
import { cursor } from "./formats/cursor.ts";
import { gemini } from "./formats/gemini.ts";
import { letta } from "./formats/letta.ts";
import { miniSweAgent } from "./formats/mini-swe-agent.ts";
import { openCode } from "./formats/opencode.ts";
import { openHands } from "./formats/openhands.ts";
import { pi } from "./formats/pi.ts";
import { sweAgent } from "./formats/swe-agent.ts";
import { aictx } from "./memories/aictx.ts";
import { codexMemory } from "./memories/codex-memory.ts";
import { claudeMemory, geminiMemory } from "./memories/indexed-notes.ts";
import { memoryBank } from "./memories/memory-bank.ts";
import type { MemoryFormat } from "./memories/memory-format.ts";

/** The first that recognises a record reads the file. */
export const FORMATS: Format[] = [
  claudeCode,
  codex,
  codexLegacy,
  gemini,
  copilot,
  openCode,
  cursor,
  pi,
  openHands,
  sweAgent,
  miniSweAgent,
  aider,
  atif1,
  atif2,
  letta,
  chat,
];

export const MEMORY_FORMATS: MemoryFormat[] = [aictx, memoryBank, codexMemory, geminiMemory, claudeMemory];
