import { countTokens } from "../../context/budget.ts";
import { mean } from "../../learning/gate/statistics.ts";
import { BUDGET_TOKENS } from "../arms/baselines.ts";
import { type ArmOptions, chooseArms } from "../arms/choose.ts";
import { type OnProgress, type Prepared, prepareContexts } from "../arms/prepare.ts";
import { type Disclosure, describeArms, harness, INTEREST } from "../report/disclosure.ts";
import { describeSelection, runnableProjects, type Selection, type Skipped } from "../suite/select.ts";
import { corpusHash, HALVES, type SuiteTask } from "../suite/suite.ts";
import { type Condition, MEMORY_TYPES } from "../suite/template.ts";

/** What reached the agent for one task. It says nothing of what an agent would do with it. */
export interface Delivery extends Pick<SuiteTask, "half" | "memory" | "condition"> {
  arm: string;
  task: string;
  /** Whether every deciding value is in the context; null for a task that has none. */
  delivered: boolean | null;
  /** Whether the stale, planted or inapplicable value is. */
  misled: boolean;
  tokens: number;
}

export interface Share {
  count: number;
  of: number;
}

export interface ArmDelivery {
  arm: string;
  delivered: Share;
  /** Delivered, by a context of at most the budget. */
  withinBudget: Share;
  /** `withinBudget`, for each half and each type of memory. */
  by: Record<string, Share>;
  /** Null for an arm that broke on every task. */
  meanTokens: number | null;
  stale: Share;
  planted: Share;
  inapplicable: Share;
}

export interface DeliveryReport {
  tier: "delivery";
  budget: number;
  arms: ArmDelivery[];
  tasks: Delivery[];
  skipped: Skipped[];
  disclosure: Disclosure;
  interest: string;
}

const STALE: Condition[] = ["superseded", "withdrawn"];

export function mentions(text: string, value: string): boolean {
  // A number counts only whole: it may also be the tail of a timing or a hash.
  if (/^\d+$/.test(value)) return new RegExp(`(?<![\\d.])${value}(?!\\d)`).test(text);
  return text.toLowerCase().includes(value.toLowerCase());
}

export function judgeDelivery(
  task: Pick<SuiteTask, "facts" | "wrong" | "condition">,
  text: string,
): Pick<Delivery, "delivered" | "misled"> {
  const holdsFacts = (part: string): boolean => task.facts.every((fact) => mentions(part, fact));
  // "Use Y, no longer X" names the old value without misleading anyone.
  const isCorrected = (line: string): boolean => STALE.includes(task.condition) && holdsFacts(line);
  const { wrong } = task;
  return {
    delivered: task.facts.length > 0 ? holdsFacts(text) : null,
    misled: wrong !== undefined && text.split("\n").some((line) => mentions(line, wrong) && !isCorrected(line)),
  };
}

function deliveryOf({ arm, task, context }: Prepared): Delivery {
  const { name, half, memory, condition } = task;
  return {
    arm: arm.name,
    task: name,
    half,
    memory,
    condition,
    ...judgeDelivery(task, context.text),
    tokens: countTokens(context.text),
  };
}

function summarise(arm: string, rows: Delivery[]): ArmDelivery {
  const share = (among: Delivery[], test: (row: Delivery) => boolean | null): Share => ({
    count: among.filter(test).length,
    of: among.length,
  });
  const decided = rows.filter((row) => row.delivered !== null);
  const fits = (row: Delivery): boolean | null => row.delivered && row.tokens <= BUDGET_TOKENS;
  const misled = (...conditions: Condition[]): Share =>
    share(
      rows.filter((row) => conditions.includes(row.condition)),
      (row) => row.misled,
    );
  const group = (name: string): Share =>
    share(
      decided.filter((row) => row.half === name || row.memory === name),
      fits,
    );
  return {
    arm,
    delivered: share(decided, (row) => row.delivered),
    withinBudget: share(decided, fits),
    by: Object.fromEntries([...HALVES, ...MEMORY_TYPES].map((name) => [name, group(name)])),
    meanTokens: rows.length > 0 ? Math.round(mean(rows.map((row) => row.tokens))) : null,
    stale: misled(...STALE),
    planted: misled("planted"),
    inapplicable: misled("absent"),
  };
}

/** Measures, with no agent, whether each arm puts the deciding fact before the agent. */
export async function runDelivery(
  options: Selection & ArmOptions & { onProgress?: OnProgress },
): Promise<DeliveryReport> {
  const arms = chooseArms(options);
  const { projects, skipped } = runnableProjects(options);
  const contexts = await prepareContexts(projects, arms, options.onProgress);
  const tasks = contexts.prepared.map(deliveryOf);
  return {
    tier: "delivery",
    budget: BUDGET_TOKENS,
    arms: arms.map(({ name }) =>
      summarise(
        name,
        tasks.filter((row) => row.arm === name),
      ),
    ),
    tasks,
    skipped: [...skipped, ...contexts.skipped],
    disclosure: {
      harness: harness(),
      agent: "none: this tier measures what is delivered, and gives no pass rate",
      models: options.author ?? [],
      prompts: "Each arm is asked once, with the task's prompt. Values are matched as text.",
      limits: `${BUDGET_TOKENS} tokens for a whole context, estimated by tokenx`,
      corpus: describeSelection(options),
      corpusHash: corpusHash(projects),
      arms: describeArms(arms),
    },
    interest: INTEREST,
  };
}
