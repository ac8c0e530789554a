import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { countTokens } from "../context/budget.ts";
import { type HostInstructions, hostInstructions, type InstructionSource } from "../hosts/instruction-files.ts";
import { messageOf } from "../project/errors.ts";
import { listFolder } from "../project/files.ts";
import { relativeTo, toSlashes } from "../project/paths.ts";
import { followLinks } from "../project/tree-files.ts";
import { headerOf, importsIn, type MarkdownLine, parseMarkdown } from "./markdown.ts";

const MAX_FILE_BYTES = 4 * 1024 * 1024;
const MOST_IMPORT_HOPS = 5;
const MOST_FOLDER_LEVELS = 5;

/** An instruction file. Links to it, and every host that reads it, share one of these. */
export interface InstructionFile {
  /** With links resolved. */
  file: string;
  /** Relative to the root, or else to `~`. */
  path: string;
  inProject: boolean;
  /** As saved, with any byte-order mark. */
  text: string;
  lines: MarkdownLine[];
  tokens: number;
  /** Why it could not be read; it then counts as empty. */
  problem?: string;
}

/** One way in which a host comes to read a file. */
export interface Load {
  file: InstructionFile;
  source: InstructionSource;
  /** It is read only when a matching path is touched. */
  deferred: boolean;
}

export interface HostLoads {
  host: HostInstructions;
  loads: Load[];
  /** Each skill's entry in the list that the host shows its model. */
  skills: { path: string; tokens: number }[];
}

function readInstructions(file: string): Pick<InstructionFile, "text" | "problem"> {
  try {
    if (statSync(file).size > MAX_FILE_BYTES) return { text: "", problem: "It is larger than 4 MB. Split it up." };
    // Hosts read nothing but UTF-8.
    const bytes = readFileSync(file);
    if (isUtf8(bytes) && !bytes.includes(0)) return { text: bytes.toString() };
    return { text: "", problem: "It is not UTF-8 text. Save it as UTF-8." };
  } catch (error) {
    return { text: "", problem: messageOf(error) };
  }
}

/** Undefined for whatever leads nowhere, a loop of links included. */
function kindAt(path: string): "file" | "folder" | undefined {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return stats?.isFile() ? "file" : stats?.isDirectory() ? "folder" : undefined;
}

function filesUnder(path: string, suffix: string, seen = new Set<string>(), level = 0): string[] {
  const kind = kindAt(path);
  if (kind === "file") return level === 0 || path.endsWith(suffix) ? [path] : [];
  if (!kind || level > MOST_FOLDER_LEVELS || seen.has(realpathSync(path))) return [];
  seen.add(realpathSync(path));
  // Cline keeps what is not a rule in its rules folder too.
  const entries = listFolder(path).filter((name) => !/^(?:skills|workflows|hooks)$/.test(name));
  return entries.sort().flatMap((name) => filesUnder(join(path, name), suffix, seen, level + 1));
}

export function importTarget(importer: InstructionFile, path: string): string {
  return path.startsWith("~/") ? join(homedir(), path.slice(2)) : resolve(dirname(importer.file), path);
}

function fileOpener(root: string): (path: string) => InstructionFile {
  const opened = new Map<string, InstructionFile>();
  const open = (file: string): InstructionFile => {
    const [inRoot, inHome] = [relativeTo(root, file), relativeTo(homedir(), file)];
    const { text, problem } = readInstructions(file);
    const path = inRoot ?? (inHome ? `~/${inHome}` : toSlashes(file));
    return { file, path, inProject: !!inRoot, text, problem, lines: parseMarkdown(text), tokens: countTokens(text) };
  };
  return (path) => {
    const file = followLinks(path);
    if (!opened.has(file)) opened.set(file, open(file));
    return opened.get(file) as InstructionFile;
  };
}

/** What each host reads when it starts in the root. */
export function findLoads(root: string): HostLoads[] {
  const open = fileOpener(root);
  return hostInstructions(root).map((host) => {
    const loads = new Map<InstructionFile, Load>();
    const load = (path: string, source: InstructionSource, hops: number): void => {
      const file = open(path);
      if (loads.get(file)?.deferred === false) return;
      const deferred = source.isDeferred?.(headerOf(file.lines)) ?? false;
      loads.set(file, { file, source, deferred });
      if (!host.imports || deferred || hops === MOST_IMPORT_HOPS) return;
      for (const target of file.lines.flatMap(importsIn).map((name) => importTarget(file, name))) {
        if (kindAt(target) === "file") load(target, { path: target, personal: source.personal }, hops + 1);
      }
    };
    for (const source of host.sources) {
      const path = resolve(root, source.path);
      const files = source.suffix ? filesUnder(path, source.suffix) : kindAt(path) === "file" ? [path] : [];
      for (const file of files) load(file, source, 0);
    }

    const skillFiles = host.skillFolders
      .map((folder) => resolve(root, folder))
      .flatMap((folder) => (kindAt(folder) ? listFolder(folder).map((name) => join(folder, name, "SKILL.md")) : []));
    const skills = [...new Set(skillFiles.filter((file) => kindAt(file) === "file").map(open))].map((skill) => {
      const { name = "", description = "" } = headerOf(skill.lines);
      const entry = `${name}: ${host.omitsSkillDescriptions ? skill.path : description}`;
      return { path: skill.path, tokens: countTokens(entry) };
    });
    return { host, loads: [...loads.values()], skills };
  });
}

/** Each file that some host reads, once. */
export function filesOf(hosts: readonly HostLoads[], wanted: (load: Load) => boolean = () => true): InstructionFile[] {
  return [...new Set(hosts.flatMap(({ loads }) => loads.filter(wanted).map(({ file }) => file)))];
}

export function loadsAtStart({ deferred }: Load): boolean {
  return !deferred;
}
