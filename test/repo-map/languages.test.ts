import { afterAll, expect, test } from "vitest";
import { LANGUAGES, languageOf } from "../../src/repo-map/languages/table.ts";
import { ParserProcess } from "../../src/repo-map/parsing/parser-process.ts";
import { signatureAt } from "../../src/repo-map/signature.ts";

/** Each defines `Cart` and `total`, and uses `Item` and `price`. */
const SAMPLES: Record<string, string> = {
  "a.ts": "export class Cart {\n  total(item: Item): number { return price(item); }\n}",
  "a.tsx": "interface Cart {}\nexport const total = () => <Item cost={price()} />;",
  "a.js": "class Cart extends Item {}\nexports.total = function () { return shop.price(); };",
  "a.py": "class Cart(Item):\n    def total(self):\n        return shop.price()\n",
  "a.go": "package a\ntype Cart struct{}\nfunc (c Cart) total(i Item) int { return shop.price(i) }",
  "a.rs": "struct Cart;\nimpl Cart { fn total(i: Item) -> u32 { shop::price(i) } }",
  "A.java": "class Cart { int total(Item item) { return shop.price(item); } }",
  "a.c": "struct Cart { int n; };\nint *total(Item item) { return price(item); }",
  "a.cpp": "class Cart {};\nint shop::Cart::total(Item item) { return shop::price(item); }",
  "A.cs": "class Cart { int total(Item item) { return shop.price(item); } }",
  "a.rb": "class Cart < Item\n  def total\n    shop.price(1)\n  end\nend",
  "a.php": "<?php\nclass Cart { function total(Item $item) { return $item->price(); } }",
};

const parser = new ParserProcess();
afterAll(() => parser.close());

test("every language has a sample", () => {
  expect(Object.keys(SAMPLES).map(languageOf)).toEqual(LANGUAGES);
});

test.each(Object.entries(SAMPLES))("finds the definitions and references in %s", async (path, text) => {
  const { definitions, references } = await parser.parse({ path, text });
  expect(definitions.map(([name]) => name)).toEqual(["Cart", "total"]);
  const used = references.map(([name]) => name);
  expect(used).toEqual(expect.arrayContaining(["Item", "price"]));
  expect(used).not.toContain("total");
});

test("names and lines are right after CRLF and text outside ASCII", async () => {
  const { definitions, references } = await parser.parse({
    path: "a.py",
    text: "# 购物车 🛒\r\n\r\ndef größe():\r\n  maß()",
  });
  expect({ definitions, references }).toEqual({ definitions: [["größe", 3]], references: [["maß", 1]] });
});

test("a parser that dies costs one file, and the next is parsed", async () => {
  const lost = parser.parse({ path: "a.rb", text: "def one; end\n".repeat(50_000) });
  parser.close();
  expect((await lost).definitions).toEqual([]);
  expect((await parser.parse({ path: "a.go", text: "package a\nfunc two() {}" })).definitions).toEqual([["two", 2]]);
});

test.each([
  [
    "export function total(\n  items: Item[],\n): number {\n  return 1;",
    "export function total(items: Item[]): number",
  ],
  ["export const total = async (items) => items.length;", "export const total = async (items)"],
  ["function total({ items }) { return 1; }", "function total({ items })"],
  ['ADMIN_WORD = "open sesame"', "ADMIN_WORD"],
  ["def total(self, tax=0):\r", "def total(self, tax=0)"],
  ["func Keys(m map[string]interface{}) []string {", "func Keys(m map[string]interface{}) []string"],
])("the signature of %j has no body or value", (source, signature) => {
  expect(signatureAt(source.split("\n"), 1)).toBe(signature);
});
