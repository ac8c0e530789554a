import { join } from "node:path";
import { distFile } from "../../installation.ts";
import type { Place } from "../../learning/gate/place.ts";
import { chooseModel } from "../../learning/models/choice.ts";
import { readSettings } from "../../learning/settings.ts";
import { writeText } from "../../project/files.ts";
import { asString, parseObject } from "../../project/json.ts";
import { slugify } from "../../project/text.ts";
import { passedOn } from "../agents/command.ts";
import { type Adapter, adapterCommand } from "./adapter.ts";

// Carryover competes through its own command and hook, in a scratch home, like any other system.

function carryover(place: Place, args: string, variables: Record<string, string>, input?: string): Promise<string> {
  const CARRYOVER = distFile("carryover.cjs");
  return adapterCommand(place, `node "$CARRYOVER" ${args}`, { variables: { ...variables, CARRYOVER }, input });
}

/** What the hook says when a session starts and at its first prompt. Later moments are not counted. */
async function context(place: Place, prompt: string): Promise<string> {
  const said: unknown[] = [];
  for (const event of [{ event: "start" }, { event: "prompt", text: prompt }]) {
    const reply = await carryover(place, "hook generic", {}, JSON.stringify({ session: "task", ...event }));
    said.push(parseObject(reply)?.context);
  }
  return said.flatMap((text) => asString(text) ?? []).join("\n");
}

export const imported: Adapter = {
  name: "carryover",
  about: "Carryover with no model: `import`, then the hook's brief and its note on the prompt.",
  build: (place, HISTORY) => carryover(place, 'import "$HISTORY"', { HISTORY }),
  context,
};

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
  const keys = passedOn(author ? AUTHOR_KEYS.concat(apiKeyEnv ?? []) : []);
  const variables = { ...keys, AUTHOR: author ?? "none", URL: (author && url) ?? "" };
  return {
    name: author ? `dream-${slugify(author, 80)}` : "dream",
    about: `Carryover after \`import\` and \`dream\`, with ${author ? `${author} as author` : "no author model"}.`,
    async build(place, HISTORY) {
      await imported.build(place, HISTORY);
      if (apiKeyEnv) writeText(join(place.home, ".config/carryover/learning.json"), JSON.stringify({ apiKeyEnv }));
      await carryover(place, `dream --model "$AUTHOR" \${URL:+--base-url "$URL"}`, variables);
    },
    context,
  };
}
