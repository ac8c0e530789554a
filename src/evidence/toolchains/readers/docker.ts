import type { Reader } from "../reader.ts";

export const docker: Reader = {
  name: "docker",
  cues: [
    " daemon",
    "docker: ",
    "docker API",
    "failed to solve",
    "no configuration file",
    "no such service",
    "is not running",
    "TTY",
  ],
  rules: [
    {
      line: /^(?:docker: |ERROR: )?(?<message>(?:Cannot connect to the Docker daemon|failed to connect to the docker API).*)/,
      kind: "network",
    },
    {
      line: /^(?:docker: )?(?<message>permission denied while trying to connect to the [Dd]ocker.*)/,
      kind: "permission",
    },
    { line: /^(?:docker: )?Error response from daemon: (?<message>.+)/ },
    {
      line: /^(?:ERROR: )?(?:failed to build: )?failed to solve: (?<message>process .* did not complete successfully.*)/,
      kind: "summary",
    },
    { line: /^(?:ERROR: )?(?:failed to build: )?failed to solve: (?<message>.+)/ },
    { line: /^no configuration file provided: not found/, kind: "missing-path" },
    { line: /^no such service: |^docker: '\S+' is not a docker command/, kind: "usage" },
    {
      line: /^the input device is not a TTY|^cannot attach stdin to a TTY/,
      kind: "usage",
      more: () => ({ code: "-t" }),
    },
    { line: /^service "\S+" is not running/, kind: "resource" },
  ],
};
