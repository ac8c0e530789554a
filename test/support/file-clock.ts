import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pause } from "../../src/project/pause.ts";
import { scratchFolder } from "./scratch.ts";

/**
 * Waits until a file written now is dated after all that went before, by `marginMs` at least. File times lag the clock
 * by a tick of unknown length. A real hook takes longer than that to start, but a call in this process does not.
 */
export function tick(marginMs = 1): void {
  const probe = join(scratchFolder(), "probe");
  const after = Date.now() + marginMs;
  do {
    pause(2);
    writeFileSync(probe, "tick");
  } while (statSync(probe).ctimeMs <= after);
}
