// Plays two agents in a scratch repository. Their commands really run, and the real hook observes them.
// With --keep, the repository is left in place for `carryover view` and the other commands.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "carryover-demo-")));
const [root, home] = [join(folder, "shop"), join(folder, "home")];
const { PATH, SystemRoot } = process.env;
const env = { PATH, SystemRoot, HOME: home, USERPROFILE: home, npm_config_update_notifier: "false" };

function carryover(args, input) {
  const bin = join(import.meta.dirname, "../dist/carryover.cjs");
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...args], {
    cwd: root,
    env,
    input,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`carryover ${args[0]} failed: ${stderr}`);
  return stdout;
}

function shell(command) {
  const { status, stdout, stderr } = spawnSync(command, { cwd: root, env, shell: true, encoding: "utf8" });
  return { status, output: stdout + stderr };
}

function write(file, text) {
  mkdirSync(dirname(join(root, file)), { recursive: true });
  writeFileSync(join(root, file), text);
}

/** Returns a function that sends one hook event as that host would, and gives back what the agent is told. */
function session(host, id) {
  let calls = 0;
  return (event, fields) => {
    const payload = { session_id: id, cwd: root, hook_event_name: event, tool_use_id: `call-${++calls}`, ...fields };
    const reply = JSON.parse(carryover(["hook", host], JSON.stringify(payload)) || "{}").hookSpecificOutput;
    return reply?.additionalContext ?? reply?.permissionDecisionReason ?? "";
  };
}

function showTold(text) {
  if (!text) throw new Error("The hook told the agent nothing.");
  console.log(`${text.replace(/^/gm, "   | ")}\n`);
}

const cartTest = (quantity, expected) => `import assert from "node:assert";
import test from "node:test";
import { total } from "../src/cart.js";

test("total", () => assert.equal(total([{ price: 3, quantity: ${quantity} }]), ${expected}));
`;

function createShop() {
  mkdirSync(home);
  write("package.json", JSON.stringify({ name: "shop", type: "module", scripts: { "test:unit": "node --test" } }));
  write("src/cart.js", "export const total = (items) => items.reduce((sum, item) => sum + item.price, 0);\n");
  write("test/cart.test.js", cartTest(1, 3));
  shell("git init -q -b main");
  carryover(["init", "--host", "claude-code", "--host", "codex", "--yes"]);
  shell("git add -A && git -c user.name=Demo -c user.email=demo@example.com commit -q -m Start");
}

function firstAgent() {
  const send = session("claude-code", "first");
  const run = (command) => {
    const { status, output } = shell(command);
    console.log(`   $ ${command}  (exit ${status})`);
    const call = { tool_name: "Bash", tool_input: { command } };
    if (status === 0) send("PostToolUse", { ...call, tool_response: { stdout: output, stderr: "" } });
    else send("PostToolUseFailure", { ...call, error: `Exit code ${status}\n${output}` });
  };
  const edit = (file, content) => {
    write(file, content);
    console.log(`   edits ${file}`);
    send("PostToolUse", {
      tool_name: "Write",
      tool_input: { file_path: join(root, file), content },
      tool_response: {},
    });
  };
  const prompt = "Make cart totals respect quantity. Don't touch package.json.";

  console.log(`1. Claude Code is asked: ${prompt}`);
  send("SessionStart", { source: "startup" });
  send("UserPromptSubmit", { prompt });
  run("npm test");
  run("npm run test:unit");
  edit("test/cart.test.js", cartTest(2, 6));
  run("npm run test:unit");
  edit(
    "src/cart.js",
    "export const total = (items) => items.reduce((sum, item) => sum + item.price * item.quantity, 0);\n",
  );
  run("npm run test:unit");
  console.log("   ...and is killed. It never called Carryover.\n");
}

function secondAgent() {
  const send = session("codex", "second");
  console.log("2. Codex starts in the same repository. Before its first step it is told:");
  showTold(send("SessionStart", { source: "startup" }));
  console.log("3. It reaches for `npm test` all the same, and is stopped once:");
  showTold(send("PreToolUse", { tool_name: "Bash", tool_input: { command: "npm test" } }));
}

try {
  createShop();
  firstAgent();
  secondAgent();
} finally {
  if (process.argv.includes("--keep")) console.log(`The repository is in ${root}`);
  else rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
