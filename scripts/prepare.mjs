// Builds the package when it is installed from a clone or a git URL.
import { execSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { env } = process;

// A global install from git runs this in a temporary clone that has no dev dependencies.
if (!existsSync("node_modules/esbuild")) {
  execSync("npm ci --global=false --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund", {
    stdio: "inherit",
  });
}
execSync(`"${process.execPath}" scripts/build.mjs --types`, { stdio: "inherit" });

// npm links that clone into the global prefix, then unpacks through the link and deletes the clone.
if (env._PACOTE_NO_PREPARE_ && env.npm_config_global === "true") {
  const lib = process.platform === "win32" ? "" : "lib";
  const installed = join(env.npm_config_global_prefix, lib, "node_modules", env.npm_package_name);
  if (
    lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() &&
    realpathSync(installed) === realpathSync(".")
  ) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
