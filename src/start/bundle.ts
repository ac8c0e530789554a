import { chmodSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { distFile } from "../installation.ts";
import { userDataFolder } from "../project/user-folders.ts";

/** A hash of the bundles, set by the build. */
declare const BUILD: string;

/** Modules that cost milliseconds to load, and that many calls never touch. */
const DEFERRED = /^(?:node:(?:child_process|crypto|os)|\.\/lazy-)/;

function ignoringErrors<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function load(id: string): unknown {
  if (!DEFERRED.test(id)) return require(id);
  let loaded: Record<string | symbol, unknown> | undefined;
  return new Proxy(
    {},
    {
      get(_target, name) {
        loaded ??= require(id);
        return loaded?.[name];
      },
    },
  );
}

/** The bundle asks for the same few modules many times over. */
const modules: Record<string, unknown> = {};

function requireOnUse(id: string): unknown {
  modules[id] ??= load(id);
  return modules[id];
}

/** A cache file is one line that lists the kinds of call that it has seen, then V8's compiled code. */
function readCache(file: string): { kinds: string[]; cachedData?: Buffer } {
  const bytes = ignoringErrors(() => readFileSync(file));
  const end = bytes?.indexOf(10) ?? 0;
  return { kinds: bytes?.toString("latin1", 0, end).split(",") ?? [], cachedData: bytes?.subarray(end + 1) };
}

function writeCache(file: string, kinds: string[], script: Script): void {
  const folder = dirname(file);
  mkdirSync(folder, { recursive: true });
  // Each release passes here once. The folder above also holds global records, and the first release left it open.
  chmodSync(dirname(folder), 0o700);
  for (const name of readdirSync(folder)) if (!name.includes(BUILD)) rmSync(join(folder, name), { force: true });
  writeFileSync(
    `${file}.${process.pid}`,
    Buffer.concat([Buffer.from(`${kinds.join(",")}\n`), script.createCachedData()]),
  );
  renameSync(`${file}.${process.pid}`, file);
}

export interface Bundle<Exports> {
  exports: Exports;
  /** Saves the compiled code, unless the cache has seen this kind of call. Calls of one kind run much the same code. */
  keepCompiled(kind: string): void;
}

/**
 * Loads a bundle from V8's compiled form, which Node 20 does not cache by itself. V8 keeps only the functions that have
 * run, so each use of a bundle has its own small cache.
 */
export function loadBundle<Exports>(name: string, use: string): Bundle<Exports> {
  const filename = distFile(`${name}.cjs`);
  const label = [BUILD, process.version, process.arch, name, use.replace(/\W/g, "").slice(0, 40)].join("-");
  const cacheFile = join(userDataFolder(), "cache", `${label}.bin`);
  const { kinds, cachedData } = readCache(cacheFile);
  const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
  const bundle = { exports: {} as Exports };
  script.runInThisContext()(bundle, requireOnUse, dirname(filename));
  return {
    exports: bundle.exports,
    keepCompiled(kind) {
      const seen = script.cachedDataRejected ? [] : kinds;
      if (!seen.includes(kind)) ignoringErrors(() => writeCache(cacheFile, [...seen, kind], script));
    },
  };
}
