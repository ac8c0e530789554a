import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { lazyModules } from "../../scripts/lazy-modules.mjs";
import { Scratch, scratchFolder } from "../support/scratch.ts";

async function bundled(files: Record<string, string>) {
  const folder = new Scratch(scratchFolder(), "");
  folder.write(files);
  const options = { bundle: true, format: "cjs", write: false, logLevel: "silent" } as const;
  const { outputFiles } = await build({ ...options, entryPoints: [folder.path("main.ts")], plugins: [lazyModules] });
  const context = { module: { exports: {} }, loaded: [] };
  runInNewContext(outputFiles[0].text, context);
  return { exports: context.module.exports, loaded: context.loaded };
}

test("a module runs once, when one of its exports is first used", async () => {
  const { exports, loaded } = await bundled({
    "main.ts": `import { Price } from "./shop.ts";
      export { rate } from "./tax.ts";
      export const total = (): number => new Price().amount;`,
    "shop.ts": 'loaded.push("shop"); export class Price { amount = 5 }',
    "tax.ts": "export const rate = 2;",
  });
  expect(loaded).toEqual([]);
  expect([exports.total(), exports.total(), exports.rate]).toEqual([5, 5, 2]);
  expect(loaded).toEqual(["shop"]);
});

test("an exported variable is refused, since its later values would be lost", async () => {
  await expect(bundled({ "main.ts": "export let count = 0;" })).rejects.toThrow(/exports a variable/);
});
