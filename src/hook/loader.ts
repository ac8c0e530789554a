import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { distFile, PACKAGE_ROOT } from "../installation.ts";
import { userDataFolder } from "../project/user-folders.ts";
import type { runHook } from "./main.ts";

/** The hash of the hook's bundle, set by the build. */
declare const HOOK_BUILD: string;

const SQLITE = "@photostructure/sqlite";

/** Modules that cost milliseconds to load, and that many calls never touch. */
const DEFERRED = /^(?:node:(?:child_process|crypto|os)|@photostructure\/sqlite|\.\/hook-)/;

function ignoringErrors<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The package takes ten times longer to choose its binary than the binary takes to load, so the usual one is tried first. */
function loadSqlite(): unknown {
  const binary = { exports: {} };
  const folder = join(PACKAGE_ROOT, "node_modules", SQLITE, "prebuilds", `${process.platform}-${process.arch}`);
  try {
    process.dlopen(binary, join(folder, "@photostructure+sqlite.glibc.node"));
    return binary.exports;
  } catch {
    return require(SQLITE);
  }
}

function requireOnUse(id: string): unknown {
  if (!DEFERRED.test(id)) return require(id);
  let loaded: Record<string | symbol, unknown> | undefined;
  return new Proxy(
    {},
    {
      get(_target, name) {
        loaded ??= id === SQLITE ? loadSqlite() : require(id);
        return loaded?.[name];
      },
    },
  );
}

/**
 * Runs the hook's bundle from V8's compiled form, which Node 20 does not cache by itself. V8 keeps only the functions
 * that have run, so the cache is offered again at the end of each turn and saved when it has grown.
 */
export function loadHook(host: string, event: string | undefined): void {
  if (process.env.CARRYOVER_DISABLE && process.env.CARRYOVER_DISABLE !== "0") return;
  const filename = distFile("hook.cjs");
  const cacheFile = join(userDataFolder(), "cache", `hook-${HOOK_BUILD}-${process.version}-${process.arch}.bin`);
  const cachedData = ignoringErrors(() => readFileSync(cacheFile));
  const source = `(function(module,require,__dirname){${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData });
  const bundle = { exports: {} as { runHook: typeof runHook } };
  script.runInThisContext()(bundle, requireOnUse, dirname(filename));

  bundle.exports.runHook(host, event, (isRareCall) => {
    if (cachedData && !script.cachedDataRejected && !isRareCall) return;
    ignoringErrors(() => {
      const compiled = script.createCachedData();
      if (cachedData && !script.cachedDataRejected && compiled.length <= cachedData.length * 1.02) return;
      mkdirSync(dirname(cacheFile), { recursive: true });
      writeFileSync(`${cacheFile}.${process.pid}`, compiled);
      renameSync(`${cacheFile}.${process.pid}`, cacheFile);
    });
  });
}
