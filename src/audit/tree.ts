import { existsSync, statSync } from "node:fs";
import { posix } from "node:path";
import { askGit } from "../project/git.ts";
import { pathsDownTo } from "../project/paths.ts";
import type { Project } from "../project/project.ts";
import { listFiles } from "../repo-map/list-files.ts";

const MAX_COMMITS_READ = 500;

/** The repository's paths, as instructions speak of them. */
export class Tree {
  readonly project: Project;
  /** Every file and folder, by its last segment with and without the extension. */
  readonly #byName = new Map<string, Set<string>>();
  readonly #present = new Map<string, boolean>();
  #removed?: Set<string>;
  #dropped?: Set<string>;

  constructor(project: Project) {
    this.project = project;
    for (const file of listFiles(project)) {
      for (let path = file; path !== "."; path = posix.dirname(path)) {
        const { base, name } = posix.parse(path);
        if (this.#byName.get(base)?.has(path)) break;
        for (const key of [base, name]) this.#byName.set(key, (this.#byName.get(key) ?? new Set<string>()).add(path));
      }
    }
  }

  has(path: string): boolean {
    if (!this.#present.has(path)) this.#present.set(path, existsSync(`${this.project.root}/${path}`));
    return this.#present.get(path) === true;
  }

  /** The files of this name, in any folder. */
  named(name: string): string[] {
    const isFile = (path: string): boolean => this.has(path) && statSync(`${this.project.root}/${path}`).isFile();
    return [...(this.#byName.get(name) ?? [])].filter((path) => posix.basename(path) === name && isFile(path));
  }

  /** People write `utils/dates` for `src/utils/dates.ts`, so the end of a path is enough, even without its extension. */
  hasEnding(ending: string): boolean {
    for (const path of this.#byName.get(posix.basename(ending)) ?? []) {
      const forms = [path, path.replace(/\.\w+$/, "")];
      if (forms.some((form) => `/${form}`.endsWith(`/${ending}`)) && this.has(path)) return true;
    }
    return false;
  }

  /** Whether git has known a file or folder with this ending that has since been deleted or moved. */
  onceHad(ending: string): boolean {
    this.#removed ??= new Set(
      [
        ["log", `--max-count=${MAX_COMMITS_READ}`, "--format="],
        ["diff", "HEAD"],
      ]
        .flatMap(
          (ask) =>
            askGit(this.project.root, [...ask, "--no-renames", "--diff-filter=D", "--name-only", "-z"])?.split("\0") ??
            [],
        )
        .flatMap(pathsDownTo)
        .flatMap((path) => path.split("/").map((_, depth, segments) => segments.slice(depth).join("/"))),
    );
    return this.#removed.has(ending);
  }

  /** The packages on lines that a commit, or an edit since the last one, took out of a package.json. */
  droppedPackages(): Set<string> {
    this.#dropped ??= new Set(
      [
        ["log", `--max-count=${MAX_COMMITS_READ}`, "--format=", "--patch"],
        ["diff", "HEAD"],
      ]
        .flatMap(
          (ask) =>
            askGit(this.project.root, [
              ...ask,
              "--no-color",
              "--no-ext-diff",
              "--unified=0",
              "--",
              "*package.json",
            ])?.match(/^-.*/gm) ?? [],
        )
        .flatMap((line) =>
          [...line.matchAll(/"([\w-]+)"\s*:\s*"(?:[\^~]?\d|\*"|latest"|catalog:)/g)].map(([, name = ""]) => name),
        ),
    );
    return this.#dropped;
  }

  /** Those of the paths that git ignores. Whether they exist differs from one checkout to the next. */
  ignored(paths: readonly string[]): Set<string> {
    if (paths.length === 0) return new Set();
    // A pattern that ends in a slash matches only what git can tell is a folder.
    const input = paths.flatMap((path) => [path, `${path}/`]).join("\0");
    const answer = askGit(this.project.root, ["check-ignore", "--no-index", "-z", "--stdin"], { input }) ?? "";
    return new Set(answer.split("\0").map((path) => path.replace(/\/$/, "")));
  }
}
