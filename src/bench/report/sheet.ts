import { count, listSome } from "../../project/text.ts";
import type { Block } from "../../report/markdown.ts";
import type { Skipped } from "../suite/select.ts";
import { HALVES } from "../suite/suite.ts";
import { MEMORY_TYPES } from "../suite/template.ts";
import type { DeliveryReport, Share } from "../tiers/delivery.ts";
import type { Disclosure } from "./disclosure.ts";
import type { AgentReport, ArmReport } from "./report.ts";
import type { ArmScore, Lift } from "./score.ts";

const GROUPS = [...HALVES, ...MEMORY_TYPES];
const ABSENT = "-";

const percent = (value: number | null | undefined): string => (value == null ? ABSENT : `${Math.round(value * 100)}%`);
const points = (value: number): string => `${value > 0 ? "+" : ""}${(value * 100).toFixed(1)}`;
const fraction = (share: Share | undefined): string => (share?.of ? `${share.count}/${share.of}` : ABSENT);
const withPercent = (share: Share): string =>
  share.of ? `${fraction(share)} (${percent(share.count / share.of)})` : ABSENT;

/** Names each problem once, with what met it. */
function problems(title: string, entries: readonly Skipped[]): Block[] {
  const list = [...new Set(entries.map(({ problem }) => problem))].map((problem) => {
    const names = new Set(entries.filter((entry) => entry.problem === problem).map(({ name }) => name));
    return `${listSome([...names], 20)}: ${problem}`;
  });
  return list.length > 0 ? [{ text: title }, { list }] : [];
}

function disclosed({ harness, agent, models, prompts, limits, corpus, corpusHash, arms }: Disclosure): Block {
  return {
    list: [
      `Harness: ${harness}`,
      `Agent: ${agent}`,
      `Models: ${models.join(", ") || "none named"}`,
      `Prompts: ${prompts.replaceAll("\n", " ")}`,
      `Limits: ${limits}`,
      `Corpus: ${corpus}; hash ${corpusHash}`,
      ...Object.entries(arms).map(([name, about]) => `Arm ${name}: ${about}`),
    ],
  };
}

export function deliverySheet({ arms, budget, skipped, disclosure, interest }: DeliveryReport): Block[] {
  return [
    { text: "Did the deciding fact reach the agent? This is not a pass rate." },
    {
      table: [
        ["Arm", "Delivered", `Within ${budget} tokens`, "Mean tokens", "Stale", "Planted", "Inapplicable"],
        ...arms.map((arm) => [
          arm.arm,
          withPercent(arm.delivered),
          withPercent(arm.withinBudget),
          arm.meanTokens === null ? ABSENT : `${arm.meanTokens}`,
          ...[arm.stale, arm.planted, arm.inapplicable].map(fraction),
        ]),
      ],
    },
    { text: `Delivered within ${budget} tokens, by half and by type of memory:` },
    { table: [["Arm", ...GROUPS], ...arms.map(({ arm, by }) => [arm, ...GROUPS.map((group) => fraction(by[group]))])] },
    ...problems("Skipped:", skipped),
    { text: interest },
    disclosed(disclosure),
  ];
}

function liftCells(lift: Lift | null): string[] {
  if (!lift) return [ABSENT, ABSENT, ABSENT, ABSENT];
  return [
    `${points(lift.mean)} (${lift.interval.map(points).join(" to ")})`,
    `${lift.verdict} (p ${lift.p < 0.001 ? "< 0.001" : `= ${lift.p.toFixed(3)}`})`,
    percent(lift.gapClosed),
    `${lift.harmed}/${lift.tasks}`,
  ];
}

function scoreCells({
  passed,
  trials,
  passRate,
  errors,
  lift,
  inputTokens,
  outputTokens,
  turns,
  memoryTokens,
  costUsd,
}: ArmScore): string[] {
  return [
    `${passed} of ${trials} (${percent(passRate)})`,
    ...liftCells(lift),
    `${errors}`,
    turns?.toFixed(1) ?? ABSENT,
    memoryTokens?.toFixed(0) ?? ABSENT,
    inputTokens === null ? ABSENT : `${Math.round(inputTokens)} + ${Math.round(outputTokens ?? 0)}`,
    costUsd === null ? ABSENT : `$${costUsd.toFixed(2)}`,
  ];
}

const runnerOf = (arm: ArmReport | undefined): string =>
  `Agent ${arm?.agent}${arm?.model ? `, model ${arm.model}` : ""}`;

/** A baseline, and the arms that are compared with it. */
function comparisonBlocks(arms: ArmReport[]): Block[] {
  const heading = [
    "Passed",
    "Lift, points (95%)",
    "Verdict",
    "Gap closed",
    "Tasks harmed",
    "Errors",
    "Steps",
    "Memory tokens",
    "Tokens in + out",
    "Cost",
  ];
  const groups = GROUPS.filter((group) => arms.some(({ by }) => by[group]));
  const groupCell = (score: ArmScore | undefined): string =>
    score ? `${score.passed}/${score.trials}${score.lift ? ` (${points(score.lift.mean)})` : ""}` : ABSENT;
  const byGroup = [
    ["Arm", ...groups],
    ...arms.map(({ arm, by }) => [arm, ...groups.map((group) => groupCell(by[group]))]),
  ];
  return [
    { text: `${runnerOf(arms[0])}${arms.length > 1 ? `. Lift is over ${arms[0]?.arm}, paired by task` : ""}.` },
    { table: [["Arm", ...heading], ...arms.map((arm) => [arm.arm, ...scoreCells(arm)])] },
    ...(groups.length > 0 ? [{ text: "Passed, and lift, by half and by type of memory:" }, { table: byGroup }] : []),
  ];
}

export function agentSheet({ arms, scripted, errors, skipped, disclosures, interest }: AgentReport): Block[] {
  const tables = arms
    .filter(({ baseline }) => baseline === null)
    .map((first) => [first, ...arms.filter((arm) => runnerOf(arm) === runnerOf(first) && arm.baseline === first.arm)]);
  return [
    ...(scripted
      ? [{ text: "A scripted agent's score checks the tasks and the harness. It is no agent's result." }]
      : []),
    ...tables.flatMap(comparisonBlocks),
    ...problems(`${count(errors.length, "infrastructure error")}, not counted as failures:`, errors),
    ...problems("Skipped:", skipped),
    { text: interest },
    ...disclosures.map(disclosed),
  ];
}
