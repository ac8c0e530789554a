// Which words are the user's own. Hooks and import both ask here, so that they cannot disagree.
import { asArray, asObject, asString, asStrings, type JsonObject, parseObject } from "../../project/json.ts";
import { tagged } from "./content.ts";
import { withoutInjected } from "./injected.ts";

/** How the messages begin that hosts and other programs file under the user's name. */
const SENT_BY_A_PROGRAM =
  /^(?:<(?:local-command-|bash-(?:input|std)|(?:task|bash|agent|subagent)[-_]notification|(?:teammate|agent|cross-session)-message|user-prompt-submit-hook|hook_prompt|session_context|user_instructions|environment_context|turn_aborted)|\[SYSTEM NOTIFICATION|\[Request interrupted|Another Claude session sent a message:\n|This session is being continued from a previous|Caveat: The messages below|Stop hook feedback:|Sent back once by Carryover\.)/;

/** Editors put the open file and the selection before what the user typed. */
const EDITOR_CONTEXT = /^# (?:Context from my IDE setup|Files mentioned by the user):/;
const EDITOR_REQUEST = /^## My request(?: for Codex)?:[ \t\r]*$/m;

/** What follows is the content of the files that the user named with `@`. */
const ATTACHED_FILES = "--- Content from referenced files ---";

/** The host's own commands take a name or a switch. Longer arguments are a request. */
const MIN_WORDS_OF_A_REQUEST = 4;

/** A slash command as it was typed, which is how a hook reports it. Empty if it says nothing to the agent. */
function slashCommandOf(text: string): string {
  const words = tagged(text, "command-args")?.trim() ?? "";
  const isForTheAgent = text.startsWith("<command-message>") || words.split(/\s+/).length >= MIN_WORDS_OF_A_REQUEST;
  return words && isForTheAgent ? `${tagged(text, "command-name") ?? ""} ${words}`.trim() : "";
}

export function isSlashCommand(message: string): boolean {
  return /^<command-(?:name|message|args)>/.test(withoutInjected(message).trimStart());
}

/** What the user typed, of a message that a host gives as theirs. Empty when they typed none of it. */
export function usersWords(message: string): string {
  const text = withoutInjected(message).trim();
  if (SENT_BY_A_PROGRAM.test(text)) return "";
  if (isSlashCommand(text)) return slashCommandOf(text);
  const parts = text.split(EDITOR_REQUEST);
  if (parts.length === 1 && EDITOR_CONTEXT.test(text)) return "";
  return (parts.at(-1)?.split(ATTACHED_FILES, 1)[0] ?? "").trim();
}

/** Whether Claude Code says that a message came from a task, a peer or itself, in the versions that say so. */
export function isFromElsewhere({ promptSource, origin, commandMode }: JsonObject): boolean {
  const kind = asString(asObject(origin).kind) ?? "human";
  return promptSource === "system" || commandMode === "task-notification" || kind !== "human";
}

/** Whether a host's name for how it was started means a program: Claude Code's `entrypoint`, or Codex's `source`. */
export function isStartedByProgram(how: unknown): boolean {
  return /^(?:sdk-|exec$|mcp$|claude-code-github-action$)/.test(asString(how) ?? "");
}

export interface Answer {
  question: string;
  text: string;
}

export function isQuestionTool(tool: unknown): boolean {
  return /^(?:AskUserQuestion|request_user_input|question)$/.test(asString(tool) ?? "");
}

/** The user's answers in a question tool's result, which is an object, its JSON, or a sentence that lists them. */
export function answersIn(result: unknown, questions?: unknown): Answer[] {
  const text = asString(result) ?? "";
  const given = Object.entries(asObject((parseObject(text) ?? asObject(result)).answers));
  const listed = /^User has answered your questions: /.test(text) ? text : "";
  const pairs = [...listed.matchAll(/"(.+?)"="(.*?)"(?=, "|\. You can now| user notes| selected preview|\.?$)/gs)];
  return [...given, ...pairs.map(([, question, answer]) => [question, answer])].flatMap(([key, value]) => {
    const asked = asArray(questions)
      .map(asObject)
      .find(({ id }) => id === key);
    const answer = asStrings(asObject(value).answers ?? value)
      .join(", ")
      .trim();
    return answer ? { question: asString(asked?.question ?? key) ?? "", text: answer } : [];
  });
}
