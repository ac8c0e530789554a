import { type Command, InvalidArgumentError } from "commander";
import open from "open";
import { startViewer } from "../../viewer/server.ts";
import { described, wholeNumber } from "../options.ts";

const HIGHEST_PORT = 65_535;

function portNumber(value: string): number {
  if (wholeNumber(value) > HIGHEST_PORT) throw new InvalidArgumentError(`Give a port up to ${HIGHEST_PORT}.`);
  return Number(value);
}

export function define(command: Command): void {
  described(command, "Browse and correct memory in a local web page", "view", "view --port 4400 --no-open")
    .option("--port <number>", "the port on 127.0.0.1 (default: any free one)", portNumber)
    .option("--no-open", "print the address without opening a browser")
    .action(async (flags: { port?: number; open: boolean }) => {
      const viewer = await startViewer({ cwd: process.cwd(), port: flags.port });
      // A signal's default action could end the process between two files of one change.
      for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => viewer.close());
      console.log(`The viewer is at ${viewer.url}\nPress Ctrl-C to stop it.`);
      if (flags.open)
        await open(viewer.oneTimeUrl).catch(() => console.error("carryover: open that address in a browser."));
    });
}
