import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { CHECKOUT, Scratch } from "../../test/support/scratch.ts";

export const WORK = join(CHECKOUT, ".cache/map");
export const HARFBUZZ_LOG = join(WORK, "harfbuzz.log");

export function sh(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

/** Downloads an upstream archive through Debian 12's apt, with lists of our own so that the system's stay as they are. */
function debianSource(name: string, version: string): string {
  const folder = join(WORK, "apt");
  mkdirSync(join(folder, "lists/partial"), { recursive: true });
  const sources = readFileSync("/etc/apt/sources.list.d/debian.sources", "utf8");
  writeFileSync(join(folder, "debian.sources"), sources.replace(/^Types:.*/gm, "Types: deb-src"));
  const places = { "Etc::sourcelist": "none", "Etc::sourceparts": ".", "State::lists": "lists", Cache: "." };
  const options = Object.entries(places).flatMap(([key, path]) => ["-o", `Dir::${key}=${join(folder, path)}`]);
  sh(folder, "apt-get", "-qq", ...options, "update");
  sh(folder, "apt-get", "-qq", ...options, "source", "--download-only", name);
  return join(folder, `${name}_${version}.orig.tar.xz`);
}

/** Each unpacks a published release into `folder`, less its translations, bundles and copied libraries. */
const RELEASES: Record<string, (folder: string) => void> = {
  harfbuzz(folder) {
    sh(folder, "tar", "xf", debianSource("harfbuzz", "6.0.0+dfsg"), "--strip-components=1");
    // It is the release's `git log --stat`, and so holds every answer.
    renameSync(join(folder, "ChangeLog"), HARFBUZZ_LOG);
  },
  hugo(folder) {
    const download = [`GOMODCACHE=${join(WORK, "go")}`, "go", "mod", "download", "-modcacherw", "-json"];
    const { Dir } = JSON.parse(sh(WORK, "env", ...download, "github.com/gohugoio/hugo@v0.140.0"));
    cpSync(Dir, folder, { recursive: true });
  },
  django(folder) {
    sh(WORK, "python3", "-m", "pip", "install", "-q", "--no-deps", "--no-compile", "--target", folder, "django==5.1.4");
    const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
    for (const path of paths.filter((path) => basename(path) === "locale" || path === "bin")) {
      rmSync(join(folder, path), { recursive: true, force: true });
    }
  },
  three(folder) {
    sh(folder, "tar", "xzf", join(WORK, sh(WORK, "npm", "pack", "-s", "three@0.170.0").trim()), "--strip-components=1");
    for (const path of ["build", "examples/fonts", "examples/jsm/libs"])
      rmSync(join(folder, path), { recursive: true });
  },
};

export const TREE_NAMES = Object.keys(RELEASES);

function repository(name: string, fill: (folder: string) => void): Scratch {
  const repo = new Scratch(join(WORK, name), join(WORK, "home"));
  if (existsSync(repo.path(".git/index"))) return repo;
  rmSync(repo.root, { recursive: true, force: true });
  for (const folder of [repo.root, repo.home]) mkdirSync(folder, { recursive: true });
  fill(repo.root);
  repo.git("init", "-q");
  repo.git("add", "-A");
  return repo;
}

export function tree(name: string): Scratch {
  return repository(name, RELEASES[name]!);
}

export function filesOf(repo: Scratch): string[] {
  return repo.git("ls-files", "-z").split("\0").slice(0, -1);
}

/** Ten copies of Django. Each source file gets a comment of its own, or the cache would parse it only once. */
export function tenfoldTree(): Scratch {
  const source = tree("django");
  return repository("django-x10", (folder) => {
    for (let copy = 0; copy < 10; copy++) {
      for (const path of filesOf(source)) {
        const target = join(folder, `copy${copy}`, path);
        cpSync(source.path(path), target);
        const comment = path.endsWith(".py") ? "#" : path.endsWith(".js") ? "//" : undefined;
        if (comment) appendFileSync(target, `\n${comment} ${copy}\n`);
      }
    }
  });
}
