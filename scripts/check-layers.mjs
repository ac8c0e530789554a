// Fails when a folder under src/ imports from one that comes after it in this list.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

const LAYERS = [
  "project",
  "text",
  "journal",
  "evidence",
  "safety",
  "transcripts",
  "hosts",
  "memory",
  "failures",
  "repo-map",
  "work",
  "statements",
  "rules",
  "learning",
  "libraries",
  "context",
  "review",
  "audit",
  "lifecycle",
  "setup",
  "report",
  "bench",
  "hook",
  "mcp",
  "viewer",
  "cli",
  "start",
];

const RELATIVE_IMPORT = /(?:from |import\(|import )"(\.[^"]+)"/g;

/** Files that lie directly in src/ belong to no layer. */
const layerOf = (file) => (file.includes(sep) ? file.split(sep)[0] : undefined);

function faultsIn(file) {
  const layer = layerOf(file);
  if (!LAYERS.includes(layer)) return [`src/${file}: add ${layer}/ to the list in scripts/check-layers.mjs`];
  return [...readFileSync(join("src", file), "utf8").matchAll(RELATIVE_IMPORT)]
    .map(([, specifier]) => layerOf(join(dirname(file), specifier)))
    .filter((imported) => LAYERS.indexOf(imported) > LAYERS.indexOf(layer))
    .map((imported) => `src/${file}: ${layer}/ may not import from ${imported}/. See docs/architecture.md.`);
}

const faults = readdirSync("src", { recursive: true })
  .filter((file) => /\.tsx?$/.test(file) && layerOf(file))
  .flatMap(faultsIn);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
