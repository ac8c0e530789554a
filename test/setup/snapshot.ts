import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";

/** Every folder, link and byte under a root. Of git's own files, only the one that set-up writes. */
export function snapshot(root: string, folder = ""): Record<string, string> {
  const entries = readdirSync(join(root, folder)).flatMap((name): [string, string][] => {
    const path = folder ? `${folder}/${name}` : name;
    const stats = lstatSync(join(root, path));
    if (stats.isSymbolicLink()) return [[path, `link to ${readlinkSync(join(root, path))}`]];
    if (!stats.isDirectory()) return [[path, readFileSync(join(root, path), "latin1")]];
    return [[path, "folder"], ...Object.entries(snapshot(root, path === ".git" ? ".git/info" : path))];
  });
  return Object.fromEntries(entries);
}
