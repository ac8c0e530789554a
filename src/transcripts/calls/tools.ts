import { asArray, asObject, asString, asStrings, type JsonObject, parseObject } from "../../project/json.ts";
import { shellWord } from "../../project/shell-words.ts";
import type { Call } from "./call.ts";
import { changedLines, diffOf, patchPaths } from "./diff.ts";
import { goalStep, planStep, wholePlan, writtenPlan } from "./plan.ts";

const POWERSHELL = /(?:^|[\\/])(?:pwsh|powershell)(?:\.exe)?$/i;

function firstString(input: JsonObject, keys: string[]): string | undefined {
  const key = keys.find((candidate) => typeof input[candidate] === "string");
  return key && (input[key] as string);
}

/** The command line that an argument list stands for: the script itself when a shell only wraps it. */
function commandLine(argv: string[]): string {
  const isWrapped =
    /(?:sh|cmd|shell)(?:\.exe)?$/i.test(argv[0] ?? "") && /^(?:-l?c|-command|\/c)$/i.test(argv.at(-2) ?? "");
  if (isWrapped || argv.length === 1) return argv.at(-1) ?? "";
  return argv.map(shellWord).join(" ");
}

function patch(input: JsonObject): Call | undefined {
  const text = firstString(input, ["input", "patchText", "patch", "command"]) ?? "";
  const paths = patchPaths(text);
  return paths.length > 0 ? { kind: "edit", paths, diff: changedLines(text) } : undefined;
}

function argvOf(input: JsonObject): string[] {
  return asStrings(input.command ?? input.cmd ?? input.commands ?? asString(input.keystrokes)?.trim());
}

/** Keys that are sent to a command that is still running are no command. */
export function isTypedInput(input: JsonObject): boolean {
  return input.is_input === true || input.is_input === "true";
}

function shell(input: JsonObject, isPowerShell = false): Call | undefined {
  const argv = argvOf(input);
  if (argv.length === 0 || isTypedInput(input)) return undefined;
  const command = input.commands ? argv.join("\n") : commandLine(argv);
  const escalated =
    input.dangerouslyDisableSandbox === true ||
    input.with_escalated_permissions === true ||
    input.sandbox_permissions === "require_escalated";
  return {
    kind: "command",
    command,
    cwd: firstString(input, ["workdir", "cwd", "dir_path", "directory", "working_directory"]) || undefined,
    ...((isPowerShell || (argv.length > 1 && POWERSHELL.test(argv[0] ?? ""))) && { shell: "powershell" }),
    ...(escalated && { escalated }),
  };
}

function powerShell(input: JsonObject): Call | undefined {
  return shell(input, true);
}

/** Codex applies a patch that is sent to its shell. Under other hosts, `apply_patch` is a program like any other. */
function patchingShell(input: JsonObject): Call | undefined {
  const call = shell(input);
  const isPatch = call?.kind === "command" && /^\s*(?:cd [^\n]{1,500}?&& ?)?apply_?patch\b/.test(call.command);
  return (isPatch && patch({ input: argvOf(input).join("\n") })) || call;
}

function pathsOf(input: JsonObject): string[] {
  const keys = ["file_path", "filePath", "path", "absolute_path", "notebook_path", "target_file"];
  return asStrings(firstString(input, keys) || input.paths);
}

function edit(input: JsonObject): Call | undefined {
  const paths = pathsOf(input);
  if (paths.length === 0) return patch(input);
  const diffs = [input, ...asArray(input.edits).map(asObject)].map((change) =>
    diffOf(
      firstString(change, ["old_string", "oldString", "old_str", "oldText"]) ?? "",
      firstString(change, ["new_string", "newString", "new_str", "newText", "new_source"]) ??
        firstString(change, ["content", "contents", "file_text"]) ??
        "",
    ),
  );
  return {
    kind: "edit",
    paths,
    diff: diffs.filter(Boolean).join("\n") || changedLines(asString(input.diff) ?? "") || undefined,
  };
}

function read(input: JsonObject): Call | undefined {
  const paths = pathsOf(input);
  return paths.length > 0 ? { kind: "read", paths } : undefined;
}

function viewOrEdit(input: JsonObject): Call | undefined {
  return input.command === "view" ? read(input) : edit(input);
}

type Decoder = (input: JsonObject) => Call | undefined;

/** Names are in lower case, without `_` and `-`. Hosts borrow each other's, so one table serves them all. */
const TOOLS: [names: string[], decode: Decoder][] = [
  [["bash", "bashcommand", "executebash", "executecommand", "terminal", "developershell", "shelltoolcall"], shell],
  [["runcommand", "runcommands", "runshellcommand", "runinterminal", "runterminalcmd", "runterminalcommand"], shell],
  [["shell", "localshell", "shellcommand", "execcommand", "container.exec"], patchingShell],
  [["powershell"], powerShell],
  // It may watch a socket instead, so a call without a command is no failed attempt at one.
  [["monitor"], (input) => shell(input)],
  [["applypatch", "patch"], patch],
  [["edit", "multiedit", "notebookedit", "editfile", "inserteditintofile"], edit],
  [["replace", "strreplace", "searchreplace", "replaceinfile", "replacestringinfile"], edit],
  [["write", "writefile", "writetofile", "create", "createfile", "delete", "deletefile"], edit],
  [["read", "readfile", "view"], read],
  [["strreplaceeditor", "strreplacebasededittool", "fileeditor"], viewOrEdit],
  [["todowrite", "writetodos", "updatetodo", "updatetodos", "updateplan", "managetodolist", "tasktracker"], wholePlan],
  [["taskcreate", "taskupdate"], planStep],
  [["exitplanmode"], writtenPlan],
  [["creategoal", "updategoal", "goalscreategoal", "goalsupdategoal"], goalStep],
];

function decoderOf(tool: string): Decoder | undefined {
  const name = tool.toLowerCase().replace(/[_-]/g, "");
  return TOOLS.find(([names]) => names.includes(name))?.[1];
}

/** The tool's name, or "bash" for an unknown one whose call has a shell's shape. Undefined when it is not understood. */
export function knownTool(tool: string, input: unknown): string | undefined {
  if (decoderOf(tool)) return tool;
  const given = argumentsOf(input);
  // An editor's `command` says what to do with its path, and an MCP server's runs who knows where.
  return argvOf(given).length > 0 && pathsOf(given).length === 0 && !/^mcp|__/i.test(tool) ? "bash" : undefined;
}

/** A tool's arguments, which hosts give as an object, as JSON text, or as free text such as a patch. */
export function argumentsOf(input: unknown): JsonObject {
  return typeof input === "string" ? (parseObject(input) ?? { input }) : asObject(input);
}

/** What a call of any host's tool asks for; undefined for a tool that tells us nothing. */
export function describeCall(tool: string, input: unknown): Call | undefined {
  return decoderOf(tool)?.(argumentsOf(input));
}

/** The same for a transcript, where a shell call counts even if its input was invalid or was never finished. */
export function describeAttempt(tool: string, input: unknown): Call | undefined {
  const decode = decoderOf(tool);
  const call = decode?.(argumentsOf(input));
  const isShell = decode === shell || decode === patchingShell || decode === powerShell;
  return call ?? (isShell && !isTypedInput(argumentsOf(input)) ? { kind: "command", command: "" } : undefined);
}
