import { copyFileSync, mkdirSync } from "node:fs";

/** Copies the runtime for the optional search model. The model itself is never in the package. */
export default function copyRuntime() {
  mkdirSync("dist", { recursive: true });
  copyFileSync("node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm", "dist/onnx-runtime.wasm");
  // The package carries no licence file.
  copyFileSync("src/memory/search/semantic/NOTICE.txt", "dist/onnx-runtime.NOTICE.txt");
}
