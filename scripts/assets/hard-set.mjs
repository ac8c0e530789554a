import { cpSync } from "node:fs";

/** Copies the data of `bench --set hard`. */
export default function copyHardSet() {
  cpSync("benchmarks/hard", "dist/hard-set", { recursive: true });
}
