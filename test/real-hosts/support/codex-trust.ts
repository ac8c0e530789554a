import { appendFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { cleanEnv } from "../../support/scratch.ts";
import { installed } from "./install.ts";

/** Every hook that Codex finds for a folder, as its own app server lists them. */
async function listHooks(home: string, root: string): Promise<{ key: string; currentHash: string }[]> {
  const quiet = ["-c", "analytics.enabled=false", "-c", "check_for_update_on_startup=false"];
  const server = execa(process.execPath, [await installed("codex"), "app-server", ...quiet], {
    cwd: root,
    env: cleanEnv(home),
    extendEnv: false,
  });
  const send = (message: object): boolean => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "0" } } });
  let hooks = [];
  for await (const line of server) {
    const { id, result } = JSON.parse(line);
    if (id === 1) {
      send({ method: "initialized" });
      send({ id: 2, method: "hooks/list", params: { cwds: [root] } });
    } else if (id === 2) {
      hooks = result.data[0].hooks;
      server.stdin.end();
    }
  }
  return hooks;
}

/** Gives the two approvals that a user gives, once. A hook that changes afterwards is skipped, as it would be for them. */
export async function trustInCodex(home: string, root: string): Promise<void> {
  const config = join(home, ".codex/config.toml");
  const given = join(home, ".codex/approved");
  if (existsSync(given)) return;
  mkdirSync(join(home, ".codex"), { recursive: true });
  appendFileSync(config, `\n[projects.${JSON.stringify(root)}]\ntrust_level = "trusted"\n`);
  for (const { key, currentHash } of await listHooks(home, root)) {
    appendFileSync(config, `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`);
  }
  writeFileSync(given, "");
}
