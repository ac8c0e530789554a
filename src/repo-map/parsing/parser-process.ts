import { type ChildProcess, spawn } from "node:child_process";
import { distFile } from "../../installation.ts";
import { CarryoverError } from "../../project/errors.ts";
import { NO_TAGS, type Source, type Tags } from "./tags.ts";

/** `broken` is a fault of the installation, not of the file. */
export type ParserReply = Tags | { broken: string };

/**
 * Parses one file at a time, in a process that starts on first use. A process of its own keeps tree-sitter's V8
 * flags and memory away from the caller, and a file that crashes it costs only that file's symbols.
 */
export class ParserProcess {
  #child: ChildProcess | undefined;
  #settle: (reply: ParserReply) => void = () => {};

  #start(): ChildProcess {
    return spawn(process.execPath, [distFile("parse.worker.js")], {
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      windowsHide: true,
    })
      .on("message", (reply: ParserReply) => this.#settle(reply))
      .on("error", (error) => this.#settle({ broken: error.message }))
      .on("exit", () => {
        this.#child = undefined;
        this.#settle(NO_TAGS);
      });
  }

  async parse(source: Source): Promise<Tags> {
    const reply = await new Promise<ParserReply>((resolve) => {
      this.#settle = resolve;
      this.#child ??= this.#start();
      this.#child.send(source);
    });
    if (!("broken" in reply)) return reply;
    throw new CarryoverError("NOT_FOUND", `The parser did not start (${reply.broken}). Reinstall Carryover.`);
  }

  close(): void {
    this.#child?.kill();
  }
}
