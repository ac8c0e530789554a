import type { HostAdapter } from "./adapter.ts";
import { claudeCode } from "./claude-code.ts";

export const ADAPTERS: Record<string, HostAdapter> = { "claude-code": claudeCode };
