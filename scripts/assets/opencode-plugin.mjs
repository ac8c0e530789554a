import { build } from "esbuild";

/** Not minified: `init` copies it into the user's repository, where someone may review it. */
export default () =>
  build({
    entryPoints: ["src/hosts/wiring/opencode-plugin.ts"],
    outfile: "dist/opencode-plugin.js",
    format: "esm",
    logLevel: "warning",
  });
