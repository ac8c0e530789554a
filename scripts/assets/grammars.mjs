import { copyFileSync, mkdirSync } from "node:fs";
import { tsImport } from "tsx/esm/api";

/** Copies the tree-sitter runtime and the grammar of each language that the repo map parses. */
export default async function copyGrammars() {
  const { LANGUAGES } = await tsImport("../../src/repo-map/languages/table.ts", import.meta.url);
  mkdirSync("dist/grammars", { recursive: true });
  copyFileSync("node_modules/web-tree-sitter/web-tree-sitter.wasm", "dist/grammars/web-tree-sitter.wasm");
  for (const { grammar } of LANGUAGES) {
    const file = `tree-sitter-${grammar}.wasm`;
    copyFileSync(`node_modules/@repomix/tree-sitter-wasms/out/${file}`, `dist/grammars/${file}`);
  }
  // The package of compiled grammars does not carry their authors' notices.
  copyFileSync("src/repo-map/languages/NOTICES.txt", "dist/grammars/NOTICES.txt");
}
