// Reads texts on standard input, and writes their vectors, a byte for each dimension, on standard output.
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { setFlagsFromString } from "node:v8";
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { distFile } from "../../../installation.ts";
import { messageOf } from "../../../project/errors.ts";
import { readText } from "../../../project/files.ts";
import type { EncoderRequest } from "./model.ts";

const MOST_TOKENS = 256;

/** With fewer texts than this, optimising the runtime takes longer than it saves. */
const WORTH_OPTIMISING = 40;

function inputsOf(ids: number[], names: readonly string[]): Record<string, Tensor> {
  const values: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
  const tensorOf = (name: string) => new Tensor("int64", values[name] ?? ids.map(() => 0), [1, ids.length]);
  return Object.fromEntries(names.map((name) => [name, tensorOf(name)]));
}

/** The mean of the tokens' vectors. Only its direction matters, so it is scaled to fill a byte. */
function pool({ data, dims }: Tensor): Int8Array {
  const sums = new Float64Array(dims.at(-1) ?? 0);
  (data as Float32Array).forEach((value, index) => {
    (sums[index % sums.length] as number) += value;
  });
  const largest = Math.max(...sums.map(Math.abs));
  return Int8Array.from(sums, (sum) => Math.round((127 * sum) / largest));
}

async function answer({ model, texts }: EncoderRequest): Promise<void> {
  if (texts.length < WORTH_OPTIMISING) setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary = readFileSync(distFile("onnx-runtime.wasm"));
  const tokenizer = new Tokenizer(JSON.parse(readText(model.tokenizer) ?? ""), {});
  const session = await InferenceSession.create(readFileSync(model.weights), { logSeverityLevel: 4 });
  // One at a time: a quantised model's answer for a text would otherwise depend on the rest of its batch.
  for (const text of texts) {
    const outputs = await session.run(inputsOf(tokenizer.encode(text).ids.slice(0, MOST_TOKENS), session.inputNames));
    process.stdout.write(new Uint8Array(pool(Object.values(outputs)[0] as Tensor).buffer));
  }
}

await answer((await json(process.stdin)) as EncoderRequest).catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
