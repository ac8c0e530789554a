import type { Command } from "commander";
import { withStore } from "../../lifecycle/open.ts";
import { dayOf } from "../../project/dates.ts";
import { CarryoverError } from "../../project/errors.ts";
import { count, oneLine } from "../../project/text.ts";
import { decide, findPending, type Review, type ReviewOptions, review } from "../../review/review.ts";
import type { Choice, Decision, Suggestion } from "../../review/suggestion.ts";
import { askKey, askText } from "../interaction.ts";
import { collect, type JsonFlag, reporting } from "../options.ts";
import { hasTerminal, print } from "../output.ts";
import { withRecords } from "../store.ts";

const KEYS: Record<Choice, [key: string, label: string]> = {
  keep: ["k", "keep"],
  reword: ["w", "reword"],
  share: ["s", "share with the team"],
  global: ["a", "for all my projects"],
  enforce: ["e", "enforce"],
  reject: ["r", "reject"],
};

const MAX_QUOTES_SHOWN = 3;

const NOTHING = "Nothing to review.";

/** The text is given whole, since it is what the person agrees to. */
function describe({ id, text, why, effect, quotes, proof = [] }: Suggestion): string {
  const earlier = quotes.length - MAX_QUOTES_SHOWN;
  const details = [
    why,
    ...quotes.slice(-MAX_QUOTES_SHOWN).map((quote) => `  ${dayOf(quote.at)}  "${oneLine(quote.text, 200)}"`),
    ...(earlier > 0 ? [`  and ${earlier} before those`] : []),
    ...proof,
    `If kept: ${effect}`,
  ];
  return [`${id}  ${text.replace(/\s+/g, " ")}`, ...details.map((line) => `    ${line}`)].join("\n");
}

function readable({ suggestions, decided }: Review): string {
  if (decided.length > 0)
    return [...decided.map(({ message }) => message), `${count(suggestions.length, "suggestion")} left.`].join("\n");
  const next = "To decide: carryover review on a terminal, or with --accept ID or --reject ID";
  return suggestions.length > 0 ? [...suggestions.map(describe), next].join("\n\n") : NOTHING;
}

/** Undefined when the person backs out. */
async function complete(choice: Choice, { text }: Suggestion): Promise<Decision | undefined> {
  if (choice === "reword") {
    const typed = await askText("In your words", text.replace(/\s+/g, " "));
    return typed ? { choice, text: typed } : undefined;
  }
  if (choice !== "enforce") return { choice };
  const enforce = await askText('The rule, such as {"passes": "make lint", "before": "commit"} or {"edit": "gen/**"}');
  return enforce ? { choice, enforce } : undefined;
}

/** Returns false to stop. The store is opened for each decision, so nothing is held while a person thinks. */
async function askAbout(suggestion: Suggestion): Promise<boolean> {
  const keys = { ...Object.fromEntries(suggestion.choices.map((choice) => KEYS[choice])), n: "next", q: "quit" };
  for (;;) {
    const key = await askKey("What should become of it?", keys);
    const choice = suggestion.choices.find((one) => KEYS[one][0] === key);
    if (!choice) return key === "n";
    const decision = await complete(choice, suggestion);
    if (!decision) continue;
    try {
      const { message } = await withStore(undefined, (store) =>
        decide(store, findPending(store, suggestion.id), decision),
      );
      print({}, message, String);
      return true;
    } catch (error) {
      if (!(error instanceof CarryoverError)) throw error;
      print({}, error.message, String);
      if (error.code === "NOT_FOUND") return true;
    }
  }
}

export function define(command: Command): void {
  reporting(command, "Go through what is suggested, and keep or reject it", "review", "review --accept 3f9a1c07be")
    .option("--accept <id>", "keep this suggestion; repeatable", collect)
    .option("--reject <id>", "never suggest this again; repeatable", collect)
    .action(async (flags: JsonFlag & ReviewOptions) => {
      const result = await withRecords((store) => review(store, flags));
      const { suggestions, decided } = result;
      if (flags.json || !hasTerminal() || decided.length > 0 || suggestions.length === 0)
        return print(flags, result, readable);
      for (const [index, suggestion] of suggestions.entries()) {
        print({}, `\n${index + 1} of ${suggestions.length}\n${describe(suggestion)}`, String);
        if (!(await askAbout(suggestion))) break;
      }
    });
}
