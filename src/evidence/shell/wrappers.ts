import { isFlag, isPython, programName } from "./command.ts";

/** Programs that only launch another, each with those of its flags that take a value. */
const WRAPPERS = new Map<string, string>([
  ["sudo", "-u -g"],
  ["env", "-u -C"],
  ["time", ""],
  ["nice", "-n"],
  ["nohup", ""],
  ["exec", ""],
  ["command", ""],
  ["stdbuf", ""],
  ["timeout", "-s -k --signal --kill-after"],
  ["gtimeout", "-s -k --signal --kill-after"],
  ["xvfb-run", "-s -n"],
  ["cross-env", ""],
  ["npx", "-p --package"],
  ["bunx", "-p --package"],
  ["bun x", "-p --package"],
  ["npm exec", "-p --package -w --workspace"],
  ["pnpm exec", ""],
  ["pnpm dlx", "--package"],
  ["yarn exec", ""],
  ["yarn dlx", "-p --package"],
  ["uv run", "--with --python -p --project --directory --package --extra --group --env-file"],
  ["uvx", "--from --with --python -p"],
  ["poetry run", ""],
  ["pipenv run", ""],
  ["pipx run", "--spec"],
  ["pdm run", ""],
  ["hatch run", ""],
  ["conda run", "-n --name -p --prefix"],
  ["python -m", ""],
  ["bundle exec", ""],
  ["mise exec", ""],
]);

export interface Unwrapped {
  /** The words from the real program on. */
  rest: string[];
  wrappers: string[];
  env: string[];
}

function wrapperAt(words: readonly string[]): string | undefined {
  const name = programName(words[0] ?? "");
  const first = isPython(name) ? "python" : name;
  // `command -v` looks a program up; it does not run it.
  if (first === "command" && /^-[vV]/.test(words[1] ?? "")) return undefined;
  if (WRAPPERS.has(first)) return first;
  const pair = `${first} ${words[1]}`;
  return WRAPPERS.has(pair) ? pair : undefined;
}

/** Peels off the launchers: `timeout 60 uv run pytest -q` is `pytest -q`. */
export function unwrap(words: string[]): Unwrapped {
  const found: Unwrapped = { rest: words, wrappers: [], env: [] };
  for (let name = wrapperAt(words); name; name = wrapperAt(found.rest)) {
    const valued = WRAPPERS.get(name)?.split(" ") ?? [];
    let next = name.split(" ").length;
    for (let word = found.rest[next]; word !== undefined; word = found.rest[next]) {
      const isVariable = /^\w+=/.test(word);
      const isSetting = /^\d[\d.]*[smhd]?$/.test(word) || (name === "mise exec" && word.includes("@"));
      if (!isFlag(word) && !isVariable && !isSetting) break;
      if (isVariable) found.env.push(word);
      next += valued.includes(word) ? 2 : 1;
    }
    if (next >= found.rest.length) break;
    found.wrappers.push(name);
    found.rest = found.rest.slice(next);
  }
  return found;
}
