import { expect, test } from "vitest";
import { signatureAt } from "../../src/repo-map/signature.ts";

test.each([
  ['def cut(at="(",  # where (roughly\r\n    most=2) -> int:  # parts\r\n  return 1', 'def cut(at="(", most=2) -> int'],
  ['HOST="db.internal"', "HOST"],
  ["func Get(url string) error { // :(\n\treturn nil", "func Get(url string) error"],
  ["fn pick<'a>(one: &'a str) -> &'a str {\n  one", "fn pick<'a>(one: &'a str) -> &'a str"],
  ["class Box<T=string> {", "class Box<T=string>"],
  ['function load(url = "http://a // b") {', 'function load(url = "http://a // b")'],
])("a signature holds no body, value or comment: %j", (source, signature) => {
  expect(signatureAt(source.split("\n"), 1)).toBe(signature);
});
