import type { Store } from "../../memory/store.ts";
import { count } from "../../project/text.ts";
import { getSkill } from "../skills/catalog.ts";
import type { SkillDraft, Trust } from "../skills/skill.ts";
import { setTrust } from "../skills/store.ts";
import { type Comparison, comparePaired, type PairedOptions } from "./paired.ts";
import { type RecordInUse, recordInUse, retireIfOurs } from "./retirement.ts";
import { checkFindable, checkForm, checkReproduced, type Finding } from "./rungs.ts";
import type { Verdict } from "./statistics.ts";

/** Tasks and a way to run them. */
export interface Trials extends PairedOptions {
  /** The tasks' prompts. */
  instructions: readonly string[];
}

export interface TestSkillOptions {
  /** Run the commands that the skill records. They are anyone's text, so this is never the default. */
  reproduce?: boolean;
  trials?: Trials;
}

export interface Rung extends Omit<Finding, "result"> {
  level: Trust;
  result: Finding["result"] | "undecided";
}

export interface SkillTest {
  name: string;
  rungs: Rung[];
  trust: Trust;
  /** From paired runs alone: nothing else shows that a skill helps. */
  verdict: Verdict;
  comparison: Comparison | null;
  inUse: RecordInUse;
  retired: boolean;
}

/** A trial puts the skill before the agent, so it tests the content. Whether it would be found is another rung. */
export function skillContext({ description, body }: SkillDraft): string {
  return `${description}\n${body.trim()}`;
}

export function describeComparison({ wins, losses, pairs, errors }: Comparison): string {
  const setAside = errors > 0 ? ` ${count(errors, "pair")} met an infrastructure error and did not count.` : "";
  return `In ${count(pairs, "pair")} of runs it won ${wins} and lost ${losses}.${setAside}`;
}

const RESULTS = { better: "passed", worse: "failed", undecided: "undecided" } as const;

const skipped = (detail: string): Finding => ({ result: "skipped", detail });

/** The highest rung passed below the first that failed. A test that was not repeated keeps its earlier result. */
function trustFrom(rungs: readonly Rung[], before: Trust): Trust {
  let trust: Trust = "untested";
  for (const { level, result } of rungs) {
    if (result === "failed") break;
    if (result === "passed" || (level === before && result === "skipped")) trust = level;
  }
  return trust;
}

/** Climbs the ladder, records the level reached, and retires a learned skill that makes runs worse. */
export async function testSkill(
  store: Store,
  name: string,
  { reproduce, trials }: TestSkillOptions = {},
): Promise<SkillTest> {
  const skill = getSkill(store, name);
  const inUse = recordInUse(store, name);
  const form = checkForm(store, skill);
  const rungs: Rung[] = [{ level: "well-formed", ...form }];
  let comparison: Comparison | null = null;
  if (form.result === "passed") {
    rungs.push({ level: "findable", ...checkFindable(store, skill, trials?.instructions ?? []) });
    const reproduced = reproduce
      ? await checkReproduced(store, skill)
      : skipped("Add --reproduce to run its recorded commands.");
    rungs.push({ level: "reproduced", ...reproduced });
    comparison = trials ? await comparePaired(skillContext(skill), "", trials) : null;
    const proven = comparison && { result: RESULTS[comparison.verdict], detail: describeComparison(comparison) };
    rungs.push({ level: "proven", ...(proven ?? skipped("Add --tasks and --agent for paired runs.")) });
  }
  const trust = trustFrom(rungs, skill.trust);
  // Trials take long, and their result speaks only for the text that they ran on.
  const isUnchanged = skillContext(getSkill(store, name)) === skillContext(skill);
  if (isUnchanged && trust !== skill.trust)
    setTrust(store, name, trust, rungs.find(({ level }) => level === trust)?.detail);
  const harm = comparison?.verdict === "worse" && `It made an agent worse. ${describeComparison(comparison)}`;
  const retired = isUnchanged && harm !== false && retireIfOurs(store, skill, harm);
  return { name, rungs, trust, verdict: comparison?.verdict ?? "undecided", comparison, inUse, retired };
}
