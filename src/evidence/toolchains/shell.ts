import type { Reader } from "./reader.ts";

export const shell: Reader = {
  name: "shell",
  cues: ["sh:", "(eval):"],
  rules: [{ line: /^(?:(?:\/[\w/]*\/|-)?(?:ba|z|da)?sh|\(eval\)):(?: line \d+:| ?\d+:)? (?<message>.+)/ }],
};
