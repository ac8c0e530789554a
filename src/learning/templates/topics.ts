import { installs, type Purpose, purposeOf } from "../../evidence/checks.ts";
import { isPassive, isSystemTool } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";

const CHECKING = "linting, formatting or type-checking";

const TOPIC_OF_PURPOSE: Record<Purpose, string> = {
  test: "running tests",
  build: "building",
  typecheck: CHECKING,
  lint: CHECKING,
  format: CHECKING,
  check: CHECKING,
};

/** The kind of work that a command is part of, worded to follow "Use when". */
export function topicOf(command: SimpleCommand): string {
  const purpose = purposeOf(command);
  if (purpose) return TOPIC_OF_PURPOSE[purpose];
  if (/^(?:git|gh)$/.test(command.program)) return "using git";
  if (installs(command)) return "installing dependencies";
  const isGeneral = isPassive(command) || isSystemTool(command) || !/^[\w.+-]{1,30}$/.test(command.program);
  return isGeneral ? "running shell commands" : `running ${command.program}`;
}
