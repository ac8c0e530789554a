import { posix, relative } from "node:path";

export function toSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}

/** True for an absolute path of any platform, since a transcript may come from another one. */
export function isAbsolutePath(path: string): boolean {
  return /^(?:[a-z]:)?[\\/]/i.test(path);
}

function normalize(path: string): string {
  if (!/^\.|^[a-z]:|\\|\/[/.]|\/$|^$/.test(path)) return path;
  return posix
    .normalize(toSlashes(path))
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase())
    .replace(/(?<=.)\/$/, "");
}

/** The path relative to the root, with slashes ("." for the root itself); undefined when it lies outside. */
export function relativeTo(root: string, path: string, from: string = root): string | undefined {
  const base = normalize(root);
  const start = isAbsolutePath(from) ? from : `${base}/${from}`;
  const full = normalize(isAbsolutePath(path) ? path : `${start}/${path}`);
  if (full === base) return ".";
  const prefix = base === "/" ? base : `${base}/`;
  return full.startsWith(prefix) ? full.slice(prefix.length) : undefined;
}

/** Each folder on the way to a relative path, then the path: `a`, `a/b`, `a/b/c`. */
export function pathsDownTo(path: string): string[] {
  return path.split("/").map((_, depth, parts) => parts.slice(0, depth + 1).join("/"));
}

/** A path as short as it can be from the current folder. */
export function shortPath(file: string): string {
  const near = relative(process.cwd(), file);
  return near.length < file.length ? near || "." : file;
}
