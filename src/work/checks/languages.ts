import type { Check } from "./check.ts";

/** The tools of each language, and its source files. Other tools, such as `make`, may check anything. */
const LANGUAGES: [tools: RegExp, files: RegExp][] = [
  [/^(?:npm|pnpm|yarn|bun|node|deno|jest|vitest|mocha|tsc|eslint)$/, /\.(?:[cm]?[jt]sx?|vue|svelte)$/],
  [/^(?:pytest|python|tox|mypy|ruff)$/, /\.py$/],
  [/^go$/, /\.go$/],
  [/^cargo$/, /\.rs$/],
  [/^(?:mvnw?|gradlew?|sbt)$/, /\.(?:java|kt|scala)$/],
  [/^(?:composer|phpunit)$/, /\.php$/],
  [/^rspec$/, /\.rb$/],
  [/^mix$/, /\.exs?$/],
  [/^swift$/, /\.swift$/],
];

/** False when the check is one language's, and the only source files among the paths are another's. */
export function suits({ name, folder }: Check, paths: readonly string[]): boolean {
  const [tool = ""] = name.slice(folder.length + 1).split(" ", 1);
  const own = LANGUAGES.find(([tools]) => tools.test(tool));
  const edited = LANGUAGES.filter(([, files]) => paths.some((path) => files.test(path)));
  return !own || edited.length === 0 || edited.includes(own);
}
