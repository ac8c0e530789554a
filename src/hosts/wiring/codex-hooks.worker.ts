// Prints the hooks that Codex finds for the current folder, as JSON. Its app server drops a question whose input has
// closed, so a caller that cannot wait asynchronously asks through this process.
import { execa } from "execa";

/** With these, listing hooks makes no network call. */
const OFFLINE = ["analytics.enabled", "check_for_update_on_startup", "features.plugins", "features.apps"];
const TIMEOUT_MS = 10_000;

const server = execa("codex", ["app-server", ...OFFLINE.flatMap((key) => ["-c", `${key}=false`])], {
  timeout: TIMEOUT_MS,
});
const send = (message: object): boolean => server.stdin.write(`${JSON.stringify(message)}\n`);

send({ id: 1, method: "initialize", params: { clientInfo: { name: "carryover", version: "1" } } });
for await (const line of server) {
  const { id, result } = JSON.parse(line);
  if (id === 1) {
    send({ method: "initialized" });
    send({ id: 2, method: "hooks/list", params: { cwds: [process.cwd()] } });
  } else if (id === 2) {
    server.stdin.end();
    console.log(JSON.stringify(result.data[0]));
  }
}
