import { build } from "esbuild";

const PAGE = "src/viewer/page";

export default () =>
  build({
    entryPoints: [
      { in: `${PAGE}/main.tsx`, out: "page" },
      { in: `${PAGE}/styles/main.css`, out: "page" },
      { in: `${PAGE}/index.html`, out: "index" },
      { in: `${PAGE}/icon.svg`, out: "icon" },
    ],
    loader: { ".html": "copy", ".svg": "copy" },
    outdir: "dist/viewer",
    bundle: true,
    format: "esm",
    minify: true,
    metafile: true,
    logLevel: "warning",
  });
