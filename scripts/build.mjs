import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const shared = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  minify: true,
  metafile: true,
  logLevel: "warning",
  // jsonc-parser's CommonJS entry cannot be bundled.
  mainFields: ["module", "main"],
  external: ["@photostructure/sqlite"],
};
const commonJs = { ...shared, format: "cjs", define: { "import.meta.dirname": "__dirname" } };

/** Libraries that few hook calls need. Each is its own file, which the hook loads on first use. */
const DEFERRED = ["yaml", "atomically"];

async function buildHook() {
  const deferred = await build({
    ...commonJs,
    entryPoints: Object.fromEntries(DEFERRED.map((name) => [`hook-${name}`, name])),
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
  });
  const hook = await build({
    ...commonJs,
    entryPoints: ["src/hook/main.ts"],
    outfile: "dist/hook.cjs",
    alias: Object.fromEntries(DEFERRED.map((name) => [name, `./hook-${name}.cjs`])),
    external: [...shared.external, "./hook-*"],
    // The loader runs it as a script, and reads it as Latin-1, which is faster to load and to keep in memory.
    banner: { js: "(function(module,require,__dirname){" },
    footer: { js: "})" },
  });
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync("dist/hook.cjs", readFileSync("dist/hook.cjs", "utf8").replace(/[\u0080-\uffff]/g, escaped));
  // A test reads this, to keep heavy libraries off the hot path.
  mkdirSync(".cache", { recursive: true });
  writeFileSync(".cache/hook-inputs.json", JSON.stringify(Object.keys(hook.metafile.outputs["dist/hook.cjs"].inputs)));
  const hash = createHash("sha256").update(readFileSync("dist/hook.cjs")).digest("hex").slice(0, 16);
  const entry = await build({
    ...commonJs,
    entryPoints: ["src/bin.ts"],
    outfile: "dist/carryover.cjs",
    external: ["./cli.js"],
    define: { ...commonJs.define, HOOK_BUILD: JSON.stringify(hash) },
  });
  chmodSync("dist/carryover.cjs", 0o755);
  return [deferred, hook, entry];
}

function buildModules() {
  const workers = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".worker.ts"));
  return build({
    ...shared,
    format: "esm",
    splitting: true,
    outdir: "dist",
    entryPoints: {
      index: "src/index.ts",
      cli: "src/cli/main.ts",
      ...Object.fromEntries(workers.map((file) => [file.replace(/^.*[\\/]|\.ts$/g, ""), join("src", file)])),
    },
    banner: {
      js: 'import{createRequire as createBundleRequire}from"node:module";const require=createBundleRequire(import.meta.url);',
    },
  });
}

/** Each file in scripts/assets/ adds what is not a Node bundle, and may return its own esbuild result. */
async function buildAssets() {
  const files = existsSync("scripts/assets") ? readdirSync("scripts/assets") : [];
  return Promise.all(files.map(async (file) => (await import(`./assets/${file}`)).default()));
}

function writeLicenceNotices(results) {
  const inputs = results.flatMap((result) => Object.keys(result?.metafile?.inputs ?? {}));
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8") : ""}`;
  });
  writeFileSync("dist/THIRD-PARTY-NOTICES.txt", notices.join(`\n${"-".repeat(80)}\n`));
}

rmSync("dist", { recursive: true, force: true });
writeLicenceNotices([...(await buildHook()), await buildModules(), ...(await buildAssets())]);
if (process.argv.includes("--types")) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
}
