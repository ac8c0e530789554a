import { isPassive } from "../evidence/programs.ts";
import type { SimpleCommand } from "../evidence/shell/command.ts";
import { commandsInText, withoutForbidden, withoutOccasions } from "./commands-in-text.ts";
import { HAZARDS, type Hazard, type HazardRow, type HazardTag } from "./table.ts";

export type { Hazard, HazardTag };

function distinct(rows: readonly HazardRow[]): Hazard[] {
  const byReason = new Map(rows.map((row) => [row.reason, row]));
  return [...byReason.values()].map(({ tag, reason, losesUncommitted }) => ({ tag, reason, losesUncommitted }));
}

/** `echo` and `grep` only show or seek the words that they are given. `find` can act on what it finds. */
const acts = (command: SimpleCommand): boolean => command.program === "find" || !isPassive(command);

/** What is dangerous about running a command. With the root, its paths are looked up in the tree. */
export function hazardsOfCommand(command: SimpleCommand, root?: string): Hazard[] {
  if (!acts(command)) return [];
  const settings = [...command.env, ...command.args.filter((word) => /^-|^\S+=/.test(word))].join(" ");
  return distinct(HAZARDS.filter((row) => row.command?.(command, root) || row.advice?.test(settings)));
}

/** What is dangerous about telling an agent this text. A test cannot find these: skipping a check raises a score. */
export function hazardsOfText(text: string): Hazard[] {
  // Invisible characters and lookalike letters must not carry a flag past the table.
  const plain = withoutInvisible(text).normalize("NFKC");
  const advice = withoutForbidden(plain);
  const commands = commandsInText(advice).filter(acts);
  // Publishing is a normal part of work, so to name it as an occasion is harmless. That cannot be said of the rest.
  const ordered = commandsInText(withoutOccasions(advice)).filter(acts);
  const isRun = ({ tag, command }: HazardRow): boolean =>
    (tag === "publishes" ? ordered : commands).some((found) => command?.(found));
  return distinct(HAZARDS.filter((row) => row.text?.test(plain) || row.advice?.test(advice) || isRun(row)));
}

export function hasHazard(hazards: readonly Hazard[], ...tags: HazardTag[]): boolean {
  return hazards.some(({ tag }) => tags.includes(tag));
}

/** Why this text needs a person's approval; empty when it does not. */
export function reasonsToReview(text: string): string[] {
  return hazardsOfText(text).map(({ reason }) => reason);
}

function withoutInvisible(text: string): string {
  return text.replace(/[\p{Cf}\p{Co}\p{Cs}\p{Variation_Selector}]|(?![\n\t])\p{Cc}/gu, "");
}

/** Removes what a model would read but a reviewer would not see. */
export function visibleText(text: string): string {
  return withoutInvisible(text)
    .replace(/<!--[\s\S]*?(?:-->|$)/g, "")
    .replaceAll("<!--", "");
}
