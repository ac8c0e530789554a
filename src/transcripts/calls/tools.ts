import { asArray, asObject, asString, asStrings, type JsonObject, parseObject } from "../../project/json.ts";
import { shellWord } from "../../project/shell-words.ts";
import type { Call } from "./call.ts";
import { changedLines, diffOf, patchPaths } from "./diff.ts";
import { planStep, wholePlan } from "./plan.ts";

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

function shell(input: JsonObject, isPowerShell = false): Call | undefined {
  const argv = asStrings(input.command ?? input.cmd ?? input.commands ?? asString(input.keystrokes)?.trim());
  if (argv.length === 0 || input.is_input === true || input.is_input === "true") return undefined;
  const command = input.commands ? argv.join("\n") : commandLine(argv);
  const edit =
    /^(?:cd [^\n]{1,500}?&& ?)?apply_?patch\b/.test(command.trimStart()) && patch({ input: argv.join("\n") });
  if (edit) return edit;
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

type Decoder = (input: JsonObject) => Call | undefined;

/** Names are in lower case, without `_` and `-`. Hosts borrow each other's, so one table serves them all. */
const TOOLS: [names: RegExp, decode: Decoder][] = [
  [
    /^(?:bash|(?:local)?shell|terminal|container\.exec|(?:bash|shell|exec|execute|runshell)command|executebash)$/,
    shell,
  ],
  [/^run(?:commands?|interminal|terminalcmd|terminalcommand)$/, shell],
  [/^powershell$/, (input) => shell(input, true)],
  [/^applypatch$/, patch],
  [
    /^(?:(?:multi|notebook)?edit|write|create|delete|(?:str|search)?replace|(?:write|writeto|create|edit|delete)file)$/,
    edit,
  ],
  [/^(?:replace(?:string)?infile|inserteditintofile)$/, edit],
  [/^(?:read|view|readfile)$/, read],
  [
    /^(?:strreplaceeditor|strreplacebasededittool|fileeditor)$/,
    (input) => (input.command === "view" ? read : edit)(input),
  ],
  [/^(?:todowrite|writetodos|updatetodos?|updateplan|managetodolist|tasktracker)$/, wholePlan],
  [/^task(?:create|update)$/, planStep],
];

/** A tool's arguments, which hosts give as an object, as JSON text, or as free text such as a patch. */
export function argumentsOf(input: unknown): JsonObject {
  return typeof input === "string" ? (parseObject(input) ?? { input }) : asObject(input);
}

/** What a call of any host's tool asks for; undefined for a tool that tells us nothing. */
export function describeCall(tool: string, input: unknown): Call | undefined {
  const name = tool.toLowerCase().replace(/[_-]/g, "");
  return TOOLS.find(([names]) => names.test(name))?.[1](argumentsOf(input));
}
