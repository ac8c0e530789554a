import { CommanderError } from "commander";
import { CarryoverError, messageOf } from "../project/errors.ts";
import { createProgram } from "./program.ts";

// A reader such as `head` may close the pipe early, which is no fault of ours.
process.stdout.on("error", () => process.exit());

try {
  const program = await createProgram(process.argv[2]);
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(`carryover: ${messageOf(error)}`);
    process.exitCode = error instanceof CarryoverError && error.code === "USAGE" ? 2 : 1;
  }
}
