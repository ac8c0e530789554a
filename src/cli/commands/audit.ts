import type { Command } from "commander";
import { type HostCost, percent } from "../../audit/costs.ts";
import type { ModelOptions } from "../../learning/operations.ts";
import { type Audit, audit } from "../../lifecycle/audit.ts";
import { withStore } from "../../lifecycle/open.ts";
import { count, oneLine } from "../../project/text.ts";
import { termsText } from "../../rules/account.ts";
import { withModelOptions } from "../learning.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print, table } from "../output.ts";

interface Flags extends JsonFlag, ModelOptions {
  check?: boolean;
  diff?: boolean;
  apply?: boolean;
}

const MOST_LISTED = 30;

function costRows({ title, window, tokens, share, files }: HostCost): (string | number)[][] {
  const skills = files.filter(({ kind }) => kind === "skill");
  const skillTokens = skills.reduce((sum, skill) => sum + skill.tokens, 0);
  const listing = { file: `list of ${count(skills.length, "skill")}`, lines: skills.length, tokens: skillTokens };
  const parts = [...files.filter(({ kind }) => kind !== "skill"), ...(skills.length > 0 ? [listing] : [])];
  return [
    [title, "", tokens, `${percent(share)} of ${window / 1000}k`],
    ...parts.map((part) => [`  ${part.file}`, part.lines, part.tokens, percent(part.tokens / window)]),
  ];
}

/** Hosts that load the same share their rows, which are measured against the smallest of their windows. */
function foldAlike(hosts: HostCost[]): HostCost[] {
  const groups = new Map<string, HostCost[]>();
  for (const host of hosts) {
    const key = JSON.stringify(host.files.map(({ file, tokens }) => [file, tokens]));
    groups.set(key, [...(groups.get(key) ?? []), host]);
  }
  return [...groups.values()].map((group) => ({
    ...group.reduce((least, host) => (host.window < least.window ? host : least)),
    title: group.map(({ title }) => title).join(", "),
  }));
}

function listed(heading: string, lines: string[]): string {
  const rest = lines.length > MOST_LISTED ? [`${lines.length - MOST_LISTED} more: --json lists them all.`] : [];
  return [heading, ...[...lines.slice(0, MOST_LISTED), ...rest].map((line) => `  ${line}`)].join("\n");
}

function offerLines({ offers, refused }: Audit, { model }: Flags): string {
  if (offers.length + refused.length === 0) {
    return model
      ? "No further rule can be checked by a program."
      : "To find the rules that could be enforced: carryover audit --model auto";
  }
  return listed(`${count(offers.length, "rule")} could be enforced. To accept one: carryover review --accept ID`, [
    ...offers.map(({ id, file, line, enforce, broken, actions }) => {
      const history = `broken by ${broken} of ${count(actions, "past action")}`;
      return `${file}:${line} [${id}] ${termsText(enforce)} (${history})`;
    }),
    ...refused.map(({ file, line, reason }) => `${file}:${line} Refused: ${reason}`),
  ]);
}

function readable(result: Audit, flags: Flags): string {
  const { findings, hosts, moves } = result;
  const applied = flags.apply === true;
  if (hosts.length + findings.length === 0) return "No agent loads any instruction file here.";
  const sections = count(moves.length, "section");
  const offer = `${sections} could load only when needed. --diff shows the change, and --apply makes it:`;
  return [
    listed(
      findings.length > 0 ? `${count(findings.length, "finding")}:` : "No findings.",
      findings.map(({ file, line, rule, message }) => `${file}:${line} [${rule}] ${message}`),
    ),
    offerLines(result, flags),
    hosts.length > 0 &&
      table([["Loaded at every start", "Lines", "Tokens", "Window"], ...foldAlike(hosts).flatMap(costRows)]),
    (moves.length > 0 || applied) &&
      listed(
        applied ? `Moved ${sections}.` : offer,
        moves.map(({ file, line, title, to }) => `${file}:${line} "${oneLine(title, 50)}" to ${to}`),
      ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function define(command: Command): void {
  const summary = "Show what instruction files cost, and what is wrong with them";
  withModelOptions(reporting(command, summary, "audit", "audit --check", "audit --model auto"))
    .option("--check", "exit 1 if there is any finding")
    .option("--diff", "print only the proposed moves, as a patch")
    .option("--apply", "make the proposed moves")
    .action(async (flags: Flags) => {
      const result = await withStore(undefined, (store) => audit(store, flags));
      // A patch must keep its carriage returns, which `print` would remove.
      if (flags.diff && !flags.json && !process.stdout.isTTY) process.stdout.write(result.diff);
      else print(flags, result, () => (flags.diff ? result.diff : readable(result, flags)));
      if (flags.check && result.findings.length > 0) process.exitCode = 1;
    });
}
