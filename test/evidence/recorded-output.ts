import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const FIXTURES = join(import.meta.dirname, "../fixtures/toolchains");

export interface RecordedRun {
  name: string;
  failed: boolean;
  output: string;
}

/** One real run of a tool, named `<tool>/<case>`. */
export function recorded(name: string): RecordedRun {
  const [, status, ...lines] = readFileSync(join(FIXTURES, `${name}.txt`), "utf8").split("\n");
  return { name, failed: status !== "exit 0", output: lines.join("\n") };
}

export const RECORDED: RecordedRun[] = readdirSync(FIXTURES, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .flatMap(({ name: tool }) => readdirSync(join(FIXTURES, tool)).map((file) => `${tool}/${file.replace(".txt", "")}`))
  .sort()
  .map(recorded);
