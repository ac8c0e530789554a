// Runs inside OpenCode, from the project's `.opencode/plugins/`. One file serves versions 1 and 2, whose APIs differ.
import { execFile } from "node:child_process";
import type { Reply } from "../adapter.ts";

/** Written above this code by `init`. */
declare const HOOK_LINES: { posix: string; powershell: string };

// biome-ignore lint/suspicious/noExplicitAny: the plugin is built without the types of either OpenCode
type Native = any;

interface ToolUse {
  tool: string;
  input: unknown;
  callId: string;
}

const GUARDED_TOOLS = /^(?:bash|shell|edit|multiedit|write|apply_patch|patch)$/;
const OBSERVED_TOOLS = /^(?:bash|shell|read|edit|multiedit|write|apply_patch|patch|todowrite)$/;

/** Never rejects: in version 1, an error after a tool would replace the tool's result. */
function callHook(cwd: string, payload: object): Promise<Reply> {
  const [shell, args] =
    process.platform === "win32"
      ? ["powershell", ["-NoProfile", "-Command", HOOK_LINES.powershell]]
      : ["/bin/sh", ["-c", HOOK_LINES.posix]];
  return new Promise<string>((resolve) => {
    const child = execFile(shell, args, { cwd, timeout: 10_000, windowsHide: true }, (_error, stdout) =>
      resolve(stdout),
    );
    child.stdin?.on("error", () => {}).end(JSON.stringify({ ...payload, cwd }));
  })
    .then((stdout) => JSON.parse(stdout || "{}"))
    .catch(() => ({}));
}

/** What both versions do, for the sessions of one folder. */
function bridge(
  cwd: string,
  parentOf: (id: string) => Promise<string | undefined>,
  show?: (notice: string) => Promise<unknown>,
) {
  const roots = new Map<string, Promise<string>>();
  const briefs = new Map<string, Promise<Reply>>();
  const closingWords = new Map<string, string>();
  const running = new Map<string, { advice?: string; since: number }>();
  const promptTimes = new Map<string, string>();
  const undone = new Map<string, { since?: string; until: string }>();
  let lastTurnEnd: Promise<unknown> = Promise.resolve();

  /** A subagent is a session of its own here, and its work belongs to the one that the user started. */
  function rootOf(id: string): Promise<string> {
    const root =
      roots.get(id) ??
      parentOf(id).then(
        (parent) => (parent ? rootOf(parent) : id),
        () => id,
      );
    roots.set(id, root);
    return root;
  }

  async function send(id: string, event: string, fields: object = {}): Promise<Reply> {
    const session = await rootOf(id);
    const reply = await callHook(cwd, { event, session, agent: session === id ? undefined : id, ...fields });
    // A headless run has nowhere to show it.
    if (reply.notice) show?.(reply.notice).catch(() => {});
    return reply;
  }

  /** The system prompt is built anew for each request. The brief stays the same, so that the cache holds. */
  async function brief(id: string): Promise<string | undefined> {
    const reply = briefs.get(id) ?? send(id, "start");
    briefs.set(id, reply);
    return (await reply).context;
  }

  return {
    brief,
    compacted: (id: string) => briefs.set(id, send(id, "compaction")),
    said: (id: string, text: string) => closingWords.set(id, text),

    /** An undo can be redone until the next prompt, which makes it final. */
    undoing: (id: string, messageId: string) =>
      undone.set(id, { since: promptTimes.get(messageId), until: new Date().toISOString() }),
    async undoIsFinal(id: string): Promise<void> {
      const stretch = undone.get(id);
      undone.delete(id);
      if (stretch?.since) await send(id, "rewind", stretch);
    },

    async prompt(id: string, messageId: string, text: string): Promise<string | undefined> {
      await brief(id);
      promptTimes.set(messageId, new Date().toISOString());
      return (await send(id, "prompt", { text })).context;
    },

    /** Throwing is how a plugin stops a tool. */
    async beforeTool(id: string, use: ToolUse): Promise<void> {
      if (!GUARDED_TOOLS.test(use.tool)) return;
      const { deny, context } = await send(id, "before-tool", use);
      if (deny) throw new Error(deny);
      running.set(use.callId, { advice: context, since: Date.now() });
    },

    async afterTool(id: string, use: ToolUse, exitCode: unknown, output: unknown): Promise<string> {
      if (!OBSERVED_TOOLS.test(use.tool)) return "";
      const start = running.get(use.callId);
      running.delete(use.callId);
      const result = start &&
        /^(?:bash|shell)$/.test(use.tool) && { exitCode, output, durationMs: Date.now() - start.since };
      const { context } = await send(id, "after-tool", { ...use, ...result });
      return [start?.advice, context].filter(Boolean).join("\n");
    },

    idle(id: string): Promise<unknown> {
      lastTurnEnd = send(id, "turn-end", { text: closingWords.get(id) });
      closingWords.delete(id);
      return lastTurnEnd;
    },

    /** No event ends a session, so they all end with the host. */
    async close(): Promise<void> {
      await lastTurnEnd;
      const sessions = new Set(await Promise.all([...briefs.keys()].map(rootOf)));
      await Promise.all([...sessions].map((id) => send(id, "end")));
    },
  };
}

async function version1({ directory, client }: Native): Promise<object> {
  const carryover = bridge(
    directory,
    async (id) => (await client.session.get({ path: { id } })).data?.parentID,
    async (message) => client.tui.showToast({ body: { message, variant: "info" } }),
  );
  return {
    async "experimental.chat.system.transform"({ sessionID }: Native, output: Native) {
      const text = sessionID && (await carryover.brief(sessionID));
      if (text) output.system.push(text);
    },
    async "chat.message"({ sessionID }: Native, { message, parts }: Native) {
      const typed = parts.filter((part: Native) => part.type === "text" && !part.synthetic);
      const text = await carryover.prompt(sessionID, message.id, typed.map((part: Native) => part.text).join("\n"));
      // A part without all three ids fails the whole prompt.
      const ids = { id: `${parts.at(-1)?.id ?? "prt_"}c`, sessionID, messageID: message.id };
      if (text) parts.push({ ...ids, type: "text", text, synthetic: true });
    },
    "tool.execute.before": ({ sessionID, tool, callID }: Native, { args }: Native) =>
      carryover.beforeTool(sessionID, { tool, input: args, callId: callID }),
    async "tool.execute.after"({ sessionID, tool, callID, args }: Native, result: Native) {
      const use = { tool, input: args, callId: callID };
      const text = await carryover.afterTool(sessionID, use, result?.metadata?.exit, result?.output);
      if (text) result.output += `\n${text}`;
    },
    "experimental.text.complete": async ({ sessionID }: Native, { text }: Native) =>
      void carryover.said(sessionID, text),
    async event({ event }: Native) {
      const { sessionID, info } = event.properties ?? {};
      if (event.type === "session.compacted") carryover.compacted(sessionID);
      if (event.type === "session.idle") await carryover.idle(sessionID);
      if (event.type === "session.updated" && info?.revert && !info.revert.partID)
        carryover.undoing(info.id, info.revert.messageID);
      if (event.type === "message.removed") await carryover.undoIsFinal(sessionID);
    },
    dispose: carryover.close,
  };
}

async function version2({ session, tool, event, location }: Native): Promise<(() => Promise<void>) | undefined> {
  // Version 1 calls this too, with less in its context.
  if (!session?.hook || !tool?.hook) return undefined;
  const carryover = bridge(location.directory, async (sessionID) => (await session.get({ sessionID })).parentID);
  const useOf = (call: Native): ToolUse => ({ tool: call.tool, input: call.input, callId: call.id });

  await session.hook("context", async (request: Native) => {
    const text = await carryover.brief(request.sessionID);
    if (text) request.system.push({ type: "text", text });
  });
  await session.hook("prompt", async ({ sessionID, messageID, prompt }: Native) => {
    const text = await carryover.prompt(sessionID, messageID, prompt.text);
    if (text) prompt.text += `\n\n${text}`;
  });
  await session.hook("experimental.idle", async ({ sessionID }: Native) => void (await carryover.idle(sessionID)));
  await tool.hook("execute.before", (call: Native) => carryover.beforeTool(call.sessionID, useOf(call)));
  await tool.hook("execute.after", async (call: Native) => {
    if (call.status !== "completed") return;
    const { metadata, output, content = [] } = call.result;
    const text = await carryover.afterTool(call.sessionID, useOf(call), metadata?.exit, output?.output);
    if (text) call.result = { ...call.result, content: [...content, { type: "text", text }] };
  });

  async function follow(): Promise<void> {
    for await (const { type, data, location: where } of event.subscribe()) {
      // One server may serve many folders.
      if (where?.directory !== location.directory) continue;
      if (type === "session.text.ended") carryover.said(data.sessionID, data.text);
      if (type === "session.compaction.ended") carryover.compacted(data.sessionID);
      if (type === "session.revert.staged") carryover.undoing(data.sessionID, data.revert.messageID);
      if (type === "session.revert.committed") carryover.undoIsFinal(data.sessionID);
    }
  }
  // The stream breaks when the host shuts down.
  follow().catch(() => {});
  return carryover.close;
}

export default { id: "carryover", server: version1, setup: version2 };
