import type { Reader } from "./reader.ts";

export const generic: Reader = {
  name: "generic",
  cues: [":"],
  rules: [
    { line: /^error: (?<message>(?:unrecognized|unexpected|unknown) .+)/i },
    { line: /^(?:error|fatal): (?<message>.+)/i, weak: true },
    { line: /^[\w.-]+: .*(?:No such file or directory|Permission denied|(?:illegal|invalid|unrecognized) option)/ },
  ],
};
