// The four wire formats in which hosts talk to a model, as far as a scripted one needs them.

export interface ToolCall {
  name: string;
  /** A string makes a free-form call. */
  input: object | string;
  namespace?: string;
}

export interface Answer {
  text?: string;
  call?: ToolCall;
  /** The usage to report. A large one makes the host compact. */
  inputTokens?: number;
}

/** A JSON body, or the frames of a stream. */
export type Wire = { json: object } | { frames: string[] };

type Encoder = (answer: Required<Pick<Answer, "inputTokens">> & Answer, body: any, id: string, url: string) => Wire;

const named = (events: { type: string; [key: string]: unknown }[]): Wire => ({
  frames: events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}`),
});

const anthropic: Encoder = ({ text, call, inputTokens }, body, id) => {
  const block = call
    ? { type: "tool_use", id: `toolu_${id}`, name: call.name, input: call.input }
    : { type: "text", text };
  const stop_reason = call ? "tool_use" : "end_turn";
  const usage = { input_tokens: inputTokens, output_tokens: 10 };
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model: body.model, usage };
  if (!body.stream) return { json: { ...message, content: [block], stop_reason } };
  const delta = call
    ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
    : { type: "text_delta", text };
  return named([
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    { type: "content_block_start", index: 0, content_block: { ...block, ...(call ? { input: {} } : { text: "" }) } },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 10 } },
    { type: "message_stop" },
  ]);
};

const responses: Encoder = ({ text, call, inputTokens }, _body, id) => {
  const head = { call_id: `call_${id}`, name: call?.name, namespace: call?.namespace };
  const item = !call
    ? { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text }] }
    : typeof call.input === "string"
      ? { type: "custom_tool_call", ...head, input: call.input }
      : { type: "function_call", ...head, arguments: JSON.stringify(call.input) };
  const usage = { input_tokens: inputTokens, output_tokens: 10, total_tokens: inputTokens + 10 };
  return named([
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ]);
};

const chat: Encoder = ({ text, call, inputTokens }, body, id) => {
  const tool = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const tool_calls = tool && [{ index: 0, id: `call_${id}`, type: "function", function: tool }];
  const message = { role: "assistant", content: text ?? null, tool_calls };
  const finish_reason = call ? "tool_calls" : "stop";
  const usage = { prompt_tokens: inputTokens, completion_tokens: 10, total_tokens: inputTokens + 10 };
  const head = { id, created: 0, model: body.model };
  if (!body.stream)
    return { json: { ...head, object: "chat.completion", choices: [{ index: 0, message, finish_reason }], usage } };
  const chunks = [
    { choices: [{ index: 0, delta: message, finish_reason: null }] },
    { choices: [{ index: 0, delta: {}, finish_reason }], usage },
  ].map((chunk) => JSON.stringify({ ...head, object: "chat.completion.chunk", ...chunk }));
  return { frames: [...chunks, "[DONE]"].map((data) => `data: ${data}`) };
};

const gemini: Encoder = ({ text, call, inputTokens }, _body, _id, url) => {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text };
  const json = {
    candidates: [{ index: 0, content: { role: "model", parts: [part] }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: inputTokens, candidatesTokenCount: 10, totalTokenCount: inputTokens + 10 },
  };
  return url.includes(":stream") ? { frames: [`data: ${JSON.stringify(json)}`] } : { json };
};

export const PROTOCOLS: [path: RegExp, encode: Encoder][] = [
  [/\/messages$/, anthropic],
  [/\/responses$/, responses],
  [/\/chat\/completions$/, chat],
  [/generateContent$/i, gemini],
];
