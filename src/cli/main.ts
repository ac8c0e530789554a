import { loadCommand } from "./load-command.ts";
import { createProgram, runProgram } from "./program.ts";

await runProgram(await createProgram(loadCommand, process.argv[2]));
