import { type HostLoads, type Load, loadsAtStart } from "./loads.ts";

export interface FileCost {
  file: string;
  /** For a skill, only its entry in the host's list is counted. */
  kind: "instructions" | "skill";
  lines: number;
  tokens: number;
  /** Of the host's window, from 0 to 1. */
  share: number;
}

/** What one host loads at every start. */
export interface HostCost {
  host: string;
  title: string;
  /** In tokens. */
  window: number;
  tokens: number;
  share: number;
  files: FileCost[];
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

/** The part of a file that the host keeps, from 0 to 1. */
export function keptPart({ host }: HostLoads, { file }: Load): number {
  return host.mostBytes && file.inProject ? Math.min(1, host.mostBytes / Buffer.byteLength(file.text)) : 1;
}

export function costOf(reader: HostLoads): HostCost {
  const { host, title, window } = reader.host;
  const sized = [
    ...reader.loads.filter(loadsAtStart).map((load) => {
      const { path, lines, tokens } = load.file;
      const kept = Math.round(tokens * keptPart(reader, load));
      return { file: path, kind: "instructions" as const, lines: lines.length, tokens: kept };
    }),
    ...reader.skills.map(({ path, tokens }) => ({ file: path, kind: "skill" as const, lines: 1, tokens })),
  ];
  const tokens = sized.reduce((sum, file) => sum + file.tokens, 0);
  const files = sized.map((file) => ({ ...file, share: file.tokens / window }));
  return { host, title, window, tokens, share: tokens / window, files };
}
