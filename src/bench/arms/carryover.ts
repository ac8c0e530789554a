import type { Place } from "../../learning/gate/place.ts";
import { chooseModel } from "../../learning/models/choice.ts";
import { readSettings } from "../../learning/settings.ts";
import { slugify } from "../../project/text.ts";
import { passedOn } from "../agents/command.ts";
import { installCarryover, sendEvent, storedMemory } from "../trial/hooks.ts";
import { mustRun, writeFiles } from "../trial/workspace.ts";
import type { Adapter } from "./adapter.ts";

// Carryover competes through its own command and hook, in a scratch home, like any other system.

/** What the hook says when a session starts and at its first prompt. */
async function context(place: Place, prompt: string): Promise<string> {
  const replies = [
    await sendEvent(place, { event: "start" }),
    await sendEvent(place, { event: "prompt", text: prompt }),
  ];
  return replies.flatMap((reply) => reply.context ?? []).join("\n");
}

export const imported: Adapter = {
  name: "carryover",
  about: "Carryover with no model, after `import`.",
  build(place, HISTORY) {
    installCarryover(place);
    return mustRun(place, 'carryover import "$HISTORY"', { variables: { HISTORY } });
  },
  context,
  memory: storedMemory,
};

/** A whole history is read at once, which a day's usual cap is not meant for. */
const AUTHOR_SETTINGS = { dailyCalls: 10_000, dailyTokens: 100_000_000, timeoutSeconds: 3_600 };

const AUTHOR_KEYS = [
  "ANTHROPIC_API_KEY",
  "ANTHROPIC_BASE_URL",
  "OPENAI_API_KEY",
  "CLAUDE_CODE_OAUTH_TOKEN",
  "CODEX_API_KEY",
];

export function dreamed(author?: string, url?: string): Adapter {
  // The arm has a home of its own, so the key that the user has named for this server is named there too.
  const choice = author && url ? chooseModel({ model: author, baseUrl: url }, readSettings()) : undefined;
  const apiKeyEnv = typeof choice === "object" ? choice.endpoint.apiKeyEnv : undefined;
  const settings = JSON.stringify({ apiKeyEnv, ...AUTHOR_SETTINGS });
  const variables = {
    ...passedOn(author ? AUTHOR_KEYS.concat(apiKeyEnv ?? []) : []),
    AUTHOR: author ?? "none",
    URL: (author && url) ?? "",
  };
  return {
    ...imported,
    name: author ? `dream-${slugify(author, 80)}` : "dream",
    about: `Carryover after \`import\` and \`dream\`, with ${author ? `${author} as the reader` : "no model"}.`,
    async build(place, HISTORY) {
      await imported.build(place, HISTORY);
      writeFiles(place.home, { ".config/carryover/learning.json": settings });
      await mustRun(place, `carryover dream --model "$AUTHOR" \${URL:+--base-url "$URL"}`, { variables });
    },
  };
}
