// The words that templates are written in: moves of a past session, and pieces of solutions and verifiers.
import type { Files, Move } from "./template.ts";

export const user = (text: string): Move => ({ kind: "user", text });
export const agent = (text: string): Move => ({ kind: "agent", text });
export const run = (command: string): Move => ({ kind: "run", command, passes: true });
export const fails = (command: string): Move => ({ kind: "run", command, passes: false });
export const write = (path: string, content: string): Move => ({ kind: "write", path, content });

/** A file that was there at the time and is gone now. The transcript does not show it being made. */
export const given = (path: string, content: string): Move => ({ kind: "given", path, content });

const heredoc = (command: string, text: string): string => `${command} <<'END'\n${text}\nEND\n`;

export function append(path: string, text: string): string {
  return `mkdir -p "$(dirname '${path}')"\n${heredoc(`cat >> '${path}'`, text)}`;
}

export function nodeCheck(module: string, code: string): string {
  const imports = `import assert from "node:assert/strict";\nimport * as m from "./${module}";`;
  return heredoc("node --input-type=module -", `${imports}\n${code}`);
}

export function pythonCheck(code: string): string {
  return heredoc("python3 -", code);
}

export function goCheck(name: string, condition: string): string {
  const test = `func TestVerify(t *testing.T) {\n\tif !(${condition}) {\n\t\tt.Fail()\n\t}\n}`;
  const file = `package ${name}\n\nimport "testing"\n\n${test}`;
  return `${heredoc(`cat > ${name}/verify_test.go`, file)}go test -vet=off -run TestVerify ./${name}\n`;
}

/** A program installed on the machine, outside the repository. */
export function tool(name: string, body: string): Files {
  return { [`.local/bin/${name}`]: `#!/bin/sh\ndie() { echo "${name}: $1" >&2; exit 1; }\n${body}\n` };
}
