import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { distFile } from "../../../installation.ts";
import { CarryoverError } from "../../../project/errors.ts";
import { fingerprint, oneLine } from "../../../project/text.ts";

/** A sentence encoder on this machine. */
export interface Model {
  folder: string;
  weights: string;
  tokenizer: string;
  /** Differs between models, whose vectors cannot be compared. */
  key: string;
}

export interface EncoderRequest {
  model: Model;
  texts: string[];
}

/** Where the hub's layout keeps the weights, the smallest first. */
const WEIGHTS = ["onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx"];
const TOKENIZER = "tokenizer.json";

/** A record's opening says what it is about, and the model's time grows with the text. */
const MOST_CHARACTERS = 600;
const TIMEOUT_MS = { start: 60_000, eachText: 2_000 };

function unusable(folder: string, cause: string): CarryoverError {
  const remedy = "Run `carryover recall --semantic on` to fetch the usual one, or `--semantic off`.";
  return new CarryoverError("MODEL_FAILED", `The search model in ${folder} cannot be used: ${cause}. ${remedy}`);
}

export function modelIn(folder: string): Model {
  if (!existsSync(folder)) throw unusable(folder, "there is no such folder");
  const weights = WEIGHTS.map((file) => join(folder, file)).find((file) => existsSync(file));
  if (!weights) throw unusable(folder, `it has none of ${WEIGHTS.join(", ")}`);
  const tokenizer = join(folder, TOKENIZER);
  if (!existsSync(tokenizer)) throw unusable(folder, `it has no ${TOKENIZER}`);
  const { size, mtimeMs } = statSync(weights);
  return { folder, weights, tokenizer, key: fingerprint(`${weights}:${size}:${mtimeMs}`).slice(0, 8) };
}

/** A vector for each text. The model runs in a process of its own, so its memory and its faults end with the call. */
export function encode(model: Model, texts: string[]): Int8Array[] {
  const request: EncoderRequest = { model, texts: texts.map((text) => text.slice(0, MOST_CHARACTERS)) };
  const { status, signal, stdout, stderr, error } = spawnSync(process.execPath, [distFile("encoder.worker.js")], {
    input: JSON.stringify(request),
    timeout: TIMEOUT_MS.start + TIMEOUT_MS.eachText * texts.length,
    maxBuffer: Number.POSITIVE_INFINITY,
    windowsHide: true,
  });
  if (status !== 0) {
    const cause = oneLine(String(stderr ?? ""), 200) || error?.message || `it was ended by ${signal}`;
    throw unusable(model.folder, cause.replace(/\.$/, ""));
  }
  const size = stdout.length / texts.length;
  return texts.map((_, index) => new Int8Array(stdout.subarray(index * size, (index + 1) * size)));
}

/** Throws unless the model runs. */
export function tryModel(model: Model): void {
  encode(model, ["Does it run?"]);
}
