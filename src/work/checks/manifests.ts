import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import type { Family } from "../../evidence/families.ts";
import { readText } from "../../project/files.ts";
import { asObject, asString, parseObject } from "../../project/json.ts";
import type { Project } from "../../project/project.ts";
import { lockedManagers } from "../lock-files.ts";
import { type Check, checksIn } from "./check.ts";

const SCRIPTS = ["test", "lint", "typecheck", "build"];

/** For each manifest, the commands that its text promises. */
const MANIFESTS: Record<string, (text: string, project: Project, folder: string) => string[]> = {
  "package.json": (text, project, folder) => {
    const scripts = asObject(parseObject(text)?.scripts);
    const manager = managerOf(project, folder, "node") ?? "npm";
    // `npm init` writes a test script that only fails.
    const real = Object.keys(scripts).filter(
      (name) => asString(scripts[name])?.includes("no test specified") === false,
    );
    const scriptFor = (kind: string): string[] => {
      // A lone `test:unit` is all the tests that there are.
      const parts = real.filter((name) => name.startsWith(`${kind}:`) && !/watch|fix|dev/.test(name));
      return real.includes(kind) ? [kind] : parts.length === 1 ? parts : [];
    };
    // `bun test` would run Bun's own runner, not the script.
    return SCRIPTS.flatMap(scriptFor).map((name) =>
      name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${name}`,
    );
  },
  Makefile: (text) => targetsOf(text, "make"),
  justfile: (text) => targetsOf(text, "just"),
  "Cargo.toml": () => ["cargo test"],
  "go.mod": () => ["go test ./..."],
  "pyproject.toml": (text, project, folder) => (text.includes("pytest") ? [pytest(project, folder)] : []),
  "pytest.ini": (_, project, folder) => [pytest(project, folder)],
  "pom.xml": (_, { root }, folder) => [existsSync(join(root, folder, "mvnw")) ? "./mvnw test" : "mvn test"],
  gradlew: () => ["./gradlew test"],
  "composer.json": (text) => (asObject(parseObject(text)?.scripts).test ? ["composer test"] : []),
  "phpunit.xml.dist": () => ["vendor/bin/phpunit"],
  "tox.ini": (text) => (text.includes("[testenv") ? ["tox"] : []),
  "build.sbt": () => ["sbt test"],
  "mix.exs": () => ["mix test"],
  "Package.swift": () => ["swift test"],
  Gemfile: (text) => (text.includes("rspec") ? ["bundle exec rspec"] : []),
};

function targetsOf(text: string, runner: string): string[] {
  return SCRIPTS.filter((name) => `\n${text}`.includes(`\n${name}:`)).map((name) => `${runner} ${name}`);
}

/** A workspace keeps its lock file in the root. */
function managerOf(project: Project, folder: string, family: Family): string | undefined {
  return [folder, "."].flatMap((place) => lockedManagers(project, place)).find((one) => one.family === family)?.use;
}

function pytest(project: Project, folder: string): string {
  const manager = managerOf(project, folder, "python");
  return manager ? `${manager} run pytest` : "pytest";
}

/** The checks that the manifests in a folder declare. */
export function declaredChecks(project: Project, folder = "."): Check[] {
  const base = join(project.root, folder);
  return Object.entries(MANIFESTS).flatMap(([file, commandsOf]) => {
    const text = readText(base + sep + file);
    const commands = text === undefined ? [] : commandsOf(text, project, folder);
    return commands.flatMap((command) => checksIn(command, folder));
  });
}
