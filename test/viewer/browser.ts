import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { cleanEnv, scratchFolder } from "../support/scratch.ts";

export const LOADED = ".loaded[aria-busy=false]";

const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

export function launchChromium(): Promise<Browser> {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error("This needs `chromium` on PATH. Install it with your package manager.");
  return chromium.launch({ executablePath, args: [...QUIET, "--disable-sync"], env: cleanEnv(scratchFolder()) });
}

/** Loads the page afresh at an address, and waits for its data. */
export async function visit(page: Page, url: string, path: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(`${url}#/${path}`);
  await page.waitForSelector(LOADED, { state: "attached" });
}
