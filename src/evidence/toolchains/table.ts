import type { Reader } from "./reader.ts";
import { biome } from "./readers/biome.ts";
import { bun } from "./readers/bun.ts";
import { bundlers } from "./readers/bundlers.ts";
import { cargo } from "./readers/cargo.ts";
import { docker } from "./readers/docker.ts";
import { dotnet } from "./readers/dotnet.ts";
import { eslint } from "./readers/eslint.ts";
import { exunit } from "./readers/exunit.ts";
import { gcc } from "./readers/gcc.ts";
import { generic } from "./readers/generic.ts";
import { gh } from "./readers/gh.ts";
import { git } from "./readers/git.ts";
import { go } from "./readers/go.ts";
import { gradle } from "./readers/gradle.ts";
import { javac } from "./readers/javac.ts";
import { jest } from "./readers/jest.ts";
import { make } from "./readers/make.ts";
import { maven } from "./readers/maven.ts";
import { mocha } from "./readers/mocha.ts";
import { mypy } from "./readers/mypy.ts";
import { node } from "./readers/node.ts";
import { nodeTest } from "./readers/node-test.ts";
import { npm } from "./readers/npm.ts";
import { oxlint } from "./readers/oxlint.ts";
import { pip } from "./readers/pip.ts";
import { playwright } from "./readers/playwright.ts";
import { poetry } from "./readers/poetry.ts";
import { powershell } from "./readers/powershell.ts";
import { prettier } from "./readers/prettier.ts";
import { pyright } from "./readers/pyright.ts";
import { pytest } from "./readers/pytest.ts";
import { python } from "./readers/python.ts";
import { rspec } from "./readers/rspec.ts";
import { ruby } from "./readers/ruby.ts";
import { ruff } from "./readers/ruff.ts";
import { shell } from "./readers/shell.ts";
import { tsc } from "./readers/tsc.ts";
import { turbo } from "./readers/turbo.ts";
import { uv } from "./readers/uv.ts";
import { vitest } from "./readers/vitest.ts";

/** A line belongs to the first reader that recognises it, so the more particular formats come first. */
export const READERS: readonly Reader[] = [
  tsc,
  eslint,
  biome,
  oxlint,
  prettier,
  vitest,
  jest,
  playwright,
  rspec,
  exunit,
  mocha,
  nodeTest,
  bun,
  bundlers,
  npm,
  turbo,
  pytest,
  python,
  mypy,
  pyright,
  ruff,
  pip,
  uv,
  poetry,
  go,
  cargo,
  javac,
  maven,
  gradle,
  gcc,
  make,
  dotnet,
  ruby,
  gh,
  docker,
  git,
  node,
  shell,
  powershell,
  generic,
];
