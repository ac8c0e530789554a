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
};
const commonJs = { ...shared, format: "cjs", define: { "import.meta.dirname": "__dirname" } };

/** Libraries that few calls need. Each is its own file, which a script loads on first use. */
const DEFERRED = ["yaml", "smol-toml", "jsonc-parser", "atomically"];

/** A bundle for src/start/bundle.ts, which runs it as a script. */
async function buildScript(name, entry) {
  const outfile = `dist/${name}.cjs`;
  const result = await build({
    ...commonJs,
    entryPoints: [entry],
    outfile,
    alias: Object.fromEntries(DEFERRED.map((library) => [library, `./lazy-${library}.cjs`])),
    external: ["./lazy-*"],
    supported: { "dynamic-import": false },
    banner: { js: "(function(module,require,__dirname){" },
    footer: { js: "})" },
  });
  // A test reads this, to keep heavy libraries off the hot path.
  mkdirSync(".cache", { recursive: true });
  writeFileSync(`.cache/${name}-inputs.json`, JSON.stringify(Object.keys(result.metafile.outputs[outfile].inputs)));
  return result;
}

async function buildCommand() {
  const bundles = await Promise.all([
    buildScript("hook", "src/hook/main.ts"),
    buildScript("everyday", "src/cli/everyday.ts"),
    build({
      ...commonJs,
      entryPoints: Object.fromEntries(DEFERRED.map((library) => [`lazy-${library}`, library])),
      outdir: "dist",
      outExtension: { ".js": ".cjs" },
    }),
  ]);
  const hash = createHash("sha256").update(readFileSync("dist/hook.cjs")).update(readFileSync("dist/everyday.cjs"));
  const entry = await build({
    ...commonJs,
    entryPoints: ["src/start/bin.ts"],
    outfile: "dist/carryover.cjs",
    external: ["./cli.js"],
    define: { ...commonJs.define, BUILD: JSON.stringify(hash.digest("hex").slice(0, 16)) },
  });
  chmodSync("dist/carryover.cjs", 0o755);
  return [...bundles, entry];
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

/** Changes whenever a file that goes into the build does. */
function stampOfSources() {
  const files = ["src", "scripts", "benchmarks/hard"]
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []));
  const hash = createHash("sha256");
  for (const file of ["package.json", "package-lock.json", ...files.sort()])
    hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

// Every test script builds first. With nothing changed that costs nothing, and leaves a running suite its files.
const STAMP_FILE = ".cache/built-from";
const stamp = stampOfSources();
if (!existsSync("dist") || !existsSync(STAMP_FILE) || readFileSync(STAMP_FILE, "utf8") !== stamp) {
  for (const path of [STAMP_FILE, "dist"]) rmSync(path, { recursive: true, force: true });
  writeLicenceNotices([...(await buildCommand()), await buildModules(), ...(await buildAssets())]);
  writeFileSync(STAMP_FILE, stamp);
}
if (process.argv.includes("--types") && !existsSync("dist/types")) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--noCheck"], { stdio: "inherit" });
}
