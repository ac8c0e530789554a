import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BIN, cleanEnv, type Scratch } from "./scratch.ts";

/** The official client, connected to a real `carryover mcp` in the repository. The caller closes it. */
export async function connectMcp(repo: Scratch, ...flags: string[]): Promise<Client> {
  const client = new Client({ name: "test", version: "1" });
  const server = { command: process.execPath, args: [BIN, "mcp", ...flags], cwd: repo.root, env: cleanEnv(repo.home) };
  await client.connect(new StdioClientTransport(server));
  return client;
}
