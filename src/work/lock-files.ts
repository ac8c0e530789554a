import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Family, familyOf, membersOf } from "../evidence/families.ts";
import { readText } from "../project/files.ts";
import { asObject, asString, parseObject } from "../project/json.ts";
import type { Project } from "../project/project.ts";

/** The tool that a project's own files say it uses. */
export interface Locked {
  family: Family;
  use: string;
  /** The file that says so. */
  file: string;
}

const LOCK_FILES = {
  "package-lock.json": "npm",
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "uv.lock": "uv",
  "poetry.lock": "poetry",
  "Pipfile.lock": "pipenv",
  "pdm.lock": "pdm",
};

function manifestOf(project: Project, folder: string) {
  return asObject(parseObject(readText(join(project.root, folder, "package.json")) ?? ""));
}

/** The package managers of a folder. Where two lock files disagree, neither is believed. */
export function lockedManagers(project: Project, folder = "."): Locked[] {
  const declared = asString(manifestOf(project, folder).packageManager)?.split("@")[0] ?? "";
  const found = Object.entries(LOCK_FILES).filter(([file]) => existsSync(join(project.root, folder, file)));
  return (["node", "python"] as const).flatMap((family) => {
    if (familyOf(declared) === family) return { family, use: declared, file: "package.json" };
    const [first, ...others] = found.filter(([, use]) => familyOf(use) === family);
    return first && others.every(([, use]) => use === first[1]) ? { family, use: first[1], file: first[0] } : [];
  });
}

/** The test runner that a folder depends on, if it depends on just one. */
export function lockedTestRunner(project: Project, folder = "."): Locked | undefined {
  const { dependencies, devDependencies } = manifestOf(project, folder);
  const all = { ...asObject(dependencies), ...asObject(devDependencies) };
  const [use, other] = membersOf("node tests").filter((runner) => Object.hasOwn(all, runner));
  return use && !other ? { family: "node tests", use, file: "package.json" } : undefined;
}
