import type { Files, Language } from "./template.ts";

/** The small repository that every task of one language shares, and what routine work in it looks like. */
export interface BaseProject {
  files: Files;
  /** Programs that its sessions and verifiers run, besides bash and git. */
  needs: string[];
  check: string;
  /** A file that routine sessions edit, an edit that breaks the check, and one that does not. */
  source: string;
  broken: string;
  improved: string;
}

const readme = (check: string): string =>
  `# Storefront\n\nBack-office code for the shop. Check it with \`${check}\`.\n`;

function project(
  check: string,
  needs: string[],
  source: string,
  code: (body: string) => string,
  bodies: [string, string, string],
  files: Files,
): BaseProject {
  const [first, broken, improved] = bodies;
  return {
    files: { "README.md": readme(check), [source]: code(first), ...files },
    needs,
    check,
    source,
    broken: code(broken),
    improved: code(improved),
  };
}

export const BASE_PROJECTS: Record<Language, BaseProject> = {
  javascript: project(
    "node --test",
    ["node"],
    "src/price.js",
    (body) => `export function total(price, quantity) {\n  return ${body};\n}\n`,
    ["price * quantity", "price + quantity", "price * Math.max(quantity, 0)"],
    {
      "package.json": '{ "name": "storefront", "type": "module", "scripts": { "test": "node --test" } }\n',
      "test/price.test.js":
        'import assert from "node:assert";\nimport test from "node:test";\nimport { total } from "../src/price.js";\n\ntest("total", () => assert.equal(total(3, 4), 12));\n',
    },
  ),
  python: project(
    "python3 -m unittest",
    ["python3"],
    "shop/price.py",
    (body) => `def total(price, quantity):\n    return ${body}\n`,
    ["price * quantity", "price + quantity", "price * max(quantity, 0)"],
    {
      ".gitignore": "__pycache__/\n",
      "shop/__init__.py": "",
      "test_price.py":
        "import unittest\n\nfrom shop.price import total\n\n\nclass PriceTest(unittest.TestCase):\n    def test_total(self):\n        self.assertEqual(total(3, 4), 12)\n",
    },
  ),
  go: project(
    "go build ./...",
    ["go"],
    "price/price.go",
    (body) => `package price\n\nfunc Total(price, quantity int) int {\n\treturn ${body}\n}\n`,
    ["price * quantity", "price * qty", "price * max(quantity, 0)"],
    { "go.mod": "module example.com/storefront\n\ngo 1.21\n" },
  ),
  shell: project(
    "sh test.sh",
    [],
    "bin/total.sh",
    (body) => `#!/bin/sh\necho $((${body}))\n`,
    ["$1 * $2", "$1 + $2", "$1 * ($2 > 0 ? $2 : 0)"],
    {
      "test.sh":
        '#!/bin/sh\ngot=$(sh bin/total.sh 3 4)\n[ "$got" = 12 ] || { echo "FAIL total: expected 12, got $got"; exit 1; }\necho "ok total"\n',
    },
  ),
};
