// A hook uses a small part of its bundle, and running every module's top level took longer than the hook's own work.
// This esbuild plugin makes each module and library run when one of its exports is first used. That is safe because
// the linter forbids import cycles, and no module's top level does more than define its own values.
import { readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { transform } from "esbuild";

const IMPORT = /^var (import_\w+) = (require\("[^"]+"\));$/gm;
const EXPORTS =
  /^var \w+_exports = \{\};\n(?:__export\(\w+, \{\n([^}]*)\}\);\n)?module\.exports = __toCommonJS\(\w+\);$/m;

/** Rewrites esbuild's CommonJS form of a module: imports move to where they are used, and exports lose their getters. */
function withLazyImports(code) {
  const requires = new Map([...code.matchAll(IMPORT)].map(([, name, call]) => [name, call]));
  const exported = EXPORTS.exec(code)?.[1]?.replaceAll("() => ", "") ?? "";
  const body = code.replace(EXPORTS, "").replace(IMPORT, "var $1;");
  const onUse = (name) => (requires.has(name) ? `(${name} ??= ${requires.get(name)})` : name);
  return `${body}\nmodule.exports = {${exported}};`.replace(/\bimport_\w+(?=\.)/g, onUse);
}

export const lazyModules = {
  name: "lazy-modules",
  setup(build) {
    // In a namespace of its own, a file escapes the package's `"type": "module"`.
    build.onResolve({ filter: /\.ts$/ }, ({ path, resolveDir }) => ({
      path: relative(".", resolve(resolveDir, path)),
      namespace: "lazy",
    }));
    build.onLoad({ filter: /./, namespace: "lazy" }, async ({ path }) => {
      const { define, target, supported } = build.initialOptions;
      const options = { loader: "ts", format: "cjs", treeShaking: true, sourcefile: path, define, target, supported };
      const source = readFileSync(path, "utf8");
      if (/^export let /m.test(source))
        throw new Error(`${path} exports a variable. Only its first value would be seen.`);
      const { code } = await transform(source, options);
      return { contents: withLazyImports(code), loader: "js", resolveDir: resolve(dirname(path)) };
    });
  },
};
