import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import type { SimpleCommand } from "../evidence/shell/command.ts";
import { listFolder } from "../project/files.ts";

// Where a command's program and its packages are installed. Only files are looked at: no program is run.

const ENVIRONMENTS = [".venv", "venv"];
const EXTENSIONS = process.platform === "win32" ? [".exe", ".cmd", ".bat"] : [""];

/** Whether a file or folder was made or changed after this time. One that cannot be looked at was not. */
export function hasChanged(file: string, since: string): boolean {
  try {
    return statSync(file).ctimeMs > Date.parse(since);
  } catch {
    return false;
  }
}

function foldersIn(variable: string): string[] {
  return (process.env[variable] ?? "").split(delimiter).filter(Boolean);
}

/** The files that a program's name may stand for. A launcher looks among the project's packages, and a shell on the PATH. */
export function placesOf(root: string, { folder, words }: SimpleCommand, name: string, isLaunched: boolean): string[] {
  const path = words.find((word) => word.endsWith(`/${name}`));
  if (path) return [resolve(root, folder, path)];
  const bins = ["node_modules/.bin", ".venv/bin", ".venv/Scripts"];
  const folders = isLaunched
    ? [folder, "."].flatMap((one) => bins.map((bin) => resolve(root, one, bin)))
    : foldersIn("PATH");
  return folders.flatMap((bin) => EXTENSIONS.map((extension) => join(bin, name + extension)));
}

function pythonFoldersUnder(prefix: string): string[] {
  const versions = listFolder(join(prefix, "lib")).filter((name) => name.startsWith("python"));
  const libraries = [...versions.map((name) => join(prefix, "lib", name)), join(prefix, "Lib")];
  return libraries.flatMap((library) => [join(library, "site-packages"), join(library, "dist-packages")]);
}

/** The folders in which the command may find modules and plug-ins. An install changes one of them. */
export function packageFoldersOf(root: string, command: SimpleCommand): string[] {
  const local = (name: string): string[] => [resolve(root, command.folder, name), resolve(root, name)];
  const name = command.words[0]?.split("/").at(-1) ?? "";
  const program = placesOf(root, command, name, false).find((file) => hasChanged(file, "1970"));
  const ownPrefixes = program ? [program, realpathSync(program)].map((file) => dirname(dirname(file))) : [];
  const prefixes = [...ownPrefixes, ...ENVIRONMENTS.flatMap(local), join(homedir(), ".local"), "/usr/local"];
  return [
    ...local("node_modules"),
    ...["PYTHONPATH", "NODE_PATH"].flatMap(foldersIn),
    ...[...new Set(prefixes)].flatMap(pythonFoldersUnder),
  ];
}

/** The files that may provide a module. A package that is installed as a link need not be named like its modules. */
export function placesOfModule(root: string, command: SimpleCommand, name: string): string[] {
  const plain = (text: string): string => text.toLowerCase().replaceAll("-", "_");
  const provides = (entry: string): boolean =>
    plain(entry).includes(plain(name)) || /^__editable__|\.egg-link$/.test(entry);
  const installed = packageFoldersOf(root, command).flatMap((folder) =>
    listFolder(folder).flatMap((entry) => (provides(entry) ? join(folder, entry) : [])),
  );
  return [...installed, resolve(root, command.folder, `${name}.py`)];
}
