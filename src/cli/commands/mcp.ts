import type { Command } from "commander";
import { startRelay } from "../../hook/relay.ts";
import { described } from "../options.ts";

export function define(command: Command): void {
  described(command, "Serve memory over MCP on standard input and output", "mcp --read-only")
    .option("--read-only", "offer only the tools that change no record")
    .action(async ({ readOnly = false }: { readOnly?: boolean }) => {
      const [{ serveStdio }, { createServer }] = await Promise.all([
        import("@modelcontextprotocol/server/stdio"),
        import("../../mcp/server.ts"),
      ]);
      serveStdio(() => createServer({ readOnly }));
      if (!readOnly) startRelay();
    });
}
