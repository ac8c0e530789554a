/** Tools that do the same job, so that a project uses one of them. */
const FAMILIES = {
  node: "npm pnpm yarn bun",
  python: "pip uv poetry pipenv pdm conda mamba",
  "node tests": "jest vitest mocha ava jasmine",
  "python tests": "pytest unittest nose",
  "browser tests": "playwright cypress",
  "node style": "eslint prettier biome oxlint",
  "python style": "ruff black flake8 pylint isort",
  "python types": "mypy pyright",
  bundler: "webpack vite rollup esbuild parcel",
  "typescript runner": "ts-node tsx",
  containers: "docker podman",
  "java build": "mvn gradle",
  infrastructure: "terraform tofu",
} as const;

export type Family = keyof typeof FAMILIES;

export function membersOf(family: Family): string[] {
  return FAMILIES[family].split(" ");
}

export function familyOf(tool: string): Family | undefined {
  return (Object.keys(FAMILIES) as Family[]).find((family) => membersOf(family).includes(tool));
}
