// What the learning commands share.

import type { Command } from "commander";
import type { Estimate, Noted, SavedSkill, Sent } from "../learning/operations.ts";
import { shortPath } from "../project/paths.ts";
import { count, tokensText } from "../project/text.ts";
import type { Skipped } from "../transcripts/collect.ts";

export function withModelOptions(command: Command): Command {
  return command
    .option(
      "--model <provider:name>",
      "auto (each session's own agent), claude, codex, copilot, gemini, opencode, anthropic, openai-compatible, or none",
    )
    .option("--base-url <url>", "the address of the model's server");
}

const VERBS: Record<Noted["result"], string> = {
  added: "Kept",
  again: "Said again",
  revised: "Revised",
  withdrawn: "Withdrawn",
  contradicted: "In doubt",
  known: "Known",
  refused: "Refused",
};

export function notedLines(noted: readonly Noted[]): string[] {
  return noted.map(({ result, id, text, suggested, reason }) => {
    const verb = suggested && result === "added" ? "Suggested" : VERBS[result];
    return `${verb}: ${text}${id ? ` [${id}]` : ""}${reason ? ` (${reason})` : ""}`;
  });
}

export function describeEstimate({ calls, tokens, model, payer, billing, leftToday }: Estimate): string {
  const isOverCap = calls > leftToday.calls || tokens > leftToday.tokens;
  return [
    `Estimate: ${count(calls, "call")} and about ${tokensText(tokens)} to ${model}, charged to ${payer}.`,
    billing,
    isOverCap &&
      `Today's cap leaves ${leftToday.calls} calls and ${tokensText(leftToday.tokens)}; a later run goes on from there.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function skillLines(skills: readonly SavedSkill[]): string[] {
  return skills.map(({ name, file, outcome, reason }) =>
    outcome === "held"
      ? `Held ${name}. ${reason} Review it with: carryover skills show ${name}`
      : `${outcome === "added" ? "Added" : "Revised"} ${shortPath(file)}`,
  );
}

export function skippedLines(skipped: readonly Skipped[]): string[] {
  return skipped.map(({ path, reason }) => `Skipped ${shortPath(path)}: ${reason}`);
}

export function requestText(title: string, { system, prompt, schema }: Sent): string {
  return [`=== ${title}`, "--- system", system, "--- prompt", prompt, "--- schema", JSON.stringify(schema), ""].join(
    "\n",
  );
}
