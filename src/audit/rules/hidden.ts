import { join, posix } from "node:path";
import { withoutLinks } from "../../project/project.ts";
import type { AuditFinding } from "../finding.ts";
import { filesOf, type HostLoads, type InstructionFile, loadsAtStart } from "../loads.ts";

function usersText({ lines }: InstructionFile): string {
  return lines.flatMap(({ kind, text }) => (kind === "ours" || !text ? [] : text)).join("\n");
}

/** A host's own file that keeps it from reading the shared one, and neither imports, links to nor copies it. */
export function findHidden(root: string, hosts: readonly HostLoads[]): AuditFinding[] {
  return hosts.flatMap((reader) => {
    if (!reader.host.hides) return [];
    const { hidden, by } = reader.host.hides;
    const target = withoutLinks(join(root, hidden));
    const shared = filesOf(hosts).find(({ file }) => file === target);
    const text = shared && usersText(shared);
    if (!text || filesOf([reader], loadsAtStart).some((file) => usersText(file).includes(text))) return [];
    const line = `@${posix.relative(posix.dirname(by), hidden)}`;
    const message = `${reader.host.title} does not read ${hidden} while ${by} exists. Add the line \`${line}\` to ${by}.`;
    return { file: by, line: 1, rule: "hidden-file", message };
  });
}
