import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "../project/project.ts";

/** The files at a project's root that show which toolchain it uses. */
export const TOOLCHAIN_FILES: Record<string, string[]> = {
  node: ["package.json"],
  npm: ["package-lock.json"],
  pnpm: ["pnpm-lock.yaml"],
  yarn: ["yarn.lock"],
  bun: ["bun.lock", "bun.lockb"],
  typescript: ["tsconfig.json"],
  python: ["pyproject.toml", "setup.py", "requirements.txt"],
  uv: ["uv.lock"],
  poetry: ["poetry.lock"],
  go: ["go.mod", "go.work"],
  rust: ["Cargo.toml"],
  maven: ["pom.xml"],
  gradle: ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"],
  ruby: ["Gemfile"],
  php: ["composer.json"],
  dotnet: ["global.json", "Directory.Build.props"],
  cmake: ["CMakeLists.txt"],
  make: ["Makefile"],
  docker: ["Dockerfile", "compose.yaml", "docker-compose.yml"],
};

const PLATFORM_NAMES: Record<string, string> = { macos: "darwin", mac: "darwin", windows: "win32" };

export interface Conditions {
  platform?: string;
  /** A name from the table above, or the name of a file that the project must have. */
  toolchain?: string;
  /** Files or folders, of which the project must have at least one. */
  paths?: readonly string[];
}

/** Whether an entry that was written elsewhere is meant for this project on this machine. */
export function appliesHere({ root }: Project, { platform, toolchain, paths = [] }: Conditions): boolean {
  const hasOneOf = (files: readonly string[]): boolean =>
    files.length === 0 || files.some((file) => existsSync(join(root, file)));
  const wanted = platform?.toLowerCase() || process.platform;
  const known = Object.entries(TOOLCHAIN_FILES).find(([name]) => name === toolchain?.toLowerCase())?.[1];
  return (
    (PLATFORM_NAMES[wanted] ?? wanted) === process.platform &&
    hasOneOf(known ?? (toolchain ? [toolchain] : [])) &&
    hasOneOf(paths)
  );
}
