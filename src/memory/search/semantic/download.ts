import { createHash } from "node:crypto";
import { join } from "node:path";
import { writeFileSync } from "atomically";
import { CarryoverError, messageOf } from "../../../project/errors.ts";
import { readBytes } from "../../../project/files.ts";
import { userDataFolder } from "../../../project/user-folders.ts";

/** The model whose results are published, fixed to one revision and checked against these SHA-256 sums. */
const USUAL = {
  name: "Xenova/all-MiniLM-L6-v2",
  revision: "751bff37182d3f1213fa05d7196b954e230abad9",
  files: {
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
  },
};

const TIMEOUT_MS = 10 * 60_000;

const sumOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

async function fetchChecked(url: string, sum: string): Promise<Buffer> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const bytes = Buffer.from(await response.arrayBuffer());
    if (sumOf(bytes) !== sum) throw new Error("what arrived is not the expected file");
    return bytes;
  } catch (error) {
    const remedy = `Try again, or fetch ${USUAL.name} another way and run \`carryover recall --semantic FOLDER\`.`;
    const cause = messageOf((error as Error).cause ?? error);
    throw new CarryoverError("MODEL_FAILED", `Could not download ${url}: ${cause}. ${remedy}`);
  }
}

/** Fetches whichever of the usual model's files are missing or damaged, and returns its folder. */
export async function downloadModel(
  report: (line: string) => void,
  folder: string = join(userDataFolder(), "models", USUAL.name),
): Promise<string> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  for (const [file, sum] of Object.entries(USUAL.files)) {
    if (sumOf(readBytes(join(folder, file), 0)) === sum) continue;
    const url = `${hub}/${USUAL.name}/resolve/${USUAL.revision}/${file}`;
    report(`Downloading ${url}`);
    writeFileSync(join(folder, file), await fetchChecked(url, sum));
  }
  return folder;
}
