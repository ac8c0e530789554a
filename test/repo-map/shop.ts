import { type MapOptions, map } from "../../src/lifecycle/map.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import type { Scratch } from "../support/scratch.ts";

const user = (name: string): string =>
  `import { formatMoney } from "./money.ts";\nexport function ${name}(cents: number) {\n  return formatMoney(cents);\n}\n`;

export const SHOP = {
  "src/money.ts": "export function formatMoney(cents: number): string {\n  return `${cents / 100}`;\n}\n",
  "src/cart.ts": user("cartTotal"),
  "src/invoice.ts": user("printInvoice"),
  "src/refund.ts": user("issueRefund"),
  "src/mail.ts": "export function sendNewsletter() {}\n",
  "src/theme.ts": "export function pickColour() {}\n",
  "jobs/export.py": "def retry_failed_upload(batch):\n    pass\n",
  "deploy/nginx.conf": "server {}\n",
};

export function mapOf(repo: Scratch, options: MapOptions = {}) {
  return withStore(repo.root, (store) => map(store, options));
}

export async function pathsOf(repo: Scratch, query?: string): Promise<string[]> {
  return (await mapOf(repo, { query })).files.map(({ path }) => path);
}
