import { join } from "node:path";
import { hostTitle } from "./names.ts";
import { USER_FOLDERS } from "./user-folders.ts";
import { geminiContextNames } from "./wiring/gemini.ts";
import { firstExisting } from "./wiring/host-files.ts";

/** A file, or a folder of files, that a host reads when it starts in a project's root. */
export interface InstructionSource {
  /** Absolute, or relative to the root. */
  path: string;
  /** For a folder: how the names of its files end. */
  suffix?: string;
  /** Whether a file with this front matter waits until it is needed. Each value is the text as written. */
  isDeferred?(header: Record<string, string | undefined>): boolean;
  /** It holds one person's instructions, which must not be moved to where the team reads them. */
  personal?: boolean;
  /** Where the host keeps a rule that loads only for one folder. Absent for a file that many hosts share. */
  scopedRule?: ScopedRule;
}

export type ScopedRule = (name: string, glob: string) => { path: string; header: string };

/** What one host puts in its prompt at every start. */
export interface HostInstructions {
  host: string;
  title: string;
  /** The window of its usual model, in tokens. */
  window: number;
  sources: InstructionSource[];
  skillFolders: string[];
  /** It follows `@path` in its instruction files. */
  imports?: boolean;
  /** It lists a skill by name and path, without the description. */
  omitsSkillDescriptions?: boolean;
  /** By default it drops whatever a project's instructions hold beyond this many bytes. */
  mostBytes?: number;
  /** A file that it would read, if another one did not exist. */
  hides?: { hidden: string; by: string };
}

type Loading = Omit<HostInstructions, "host" | "title">;

const SHARED = "AGENTS.md";
const SHARED_SKILLS = ".agents/skills";

const claudeRule: ScopedRule = (name, glob) => ({ path: `.claude/rules/${name}.md`, header: `paths:\n  - "${glob}"` });
const copilotRule: ScopedRule = (name, glob) => ({
  path: `.github/instructions/${name}.instructions.md`,
  header: `applyTo: "${glob}"`,
});
const cursorRule: ScopedRule = (name, glob) => ({
  path: `.cursor/rules/${name}.mdc`,
  header: `globs: ${glob}\nalwaysApply: false`,
});

const pathRules = (path: string): InstructionSource => ({ path, suffix: ".md", isDeferred: ({ paths }) => !!paths });

function inUserFolder(host: keyof typeof USER_FOLDERS, name: string): string {
  return join(USER_FOLDERS[host](), name);
}

function claudeCode(root: string): Loading {
  const own = firstExisting(root, ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"]);
  return {
    window: 200_000,
    imports: true,
    sources: [
      { path: inUserFolder("claude-code", "CLAUDE.md"), personal: true },
      { ...pathRules(inUserFolder("claude-code", "rules")), personal: true },
      ...(own ? [] : [{ path: SHARED }]),
      { path: "CLAUDE.md", scopedRule: claudeRule },
      { path: ".claude/CLAUDE.md", scopedRule: claudeRule },
      { path: "CLAUDE.local.md", personal: true },
      { ...pathRules(".claude/rules"), scopedRule: claudeRule },
    ],
    skillFolders: [".claude/skills", inUserFolder("claude-code", "skills")],
    hides: own ? { hidden: SHARED, by: own } : undefined,
  };
}

function codex(root: string): Loading {
  const names = ["AGENTS.override.md", SHARED];
  const own = firstExisting(inUserFolder("codex", "."), names) ?? SHARED;
  return {
    window: 272_000,
    mostBytes: 32 * 1024,
    sources: [{ path: inUserFolder("codex", own), personal: true }, { path: firstExisting(root, names) ?? SHARED }],
    skillFolders: [SHARED_SKILLS, ".codex/skills", inUserFolder("codex", "skills")],
    omitsSkillDescriptions: true,
  };
}

function copilot(): Loading {
  const forAllFiles = /(?:^|,)\s*["']?\*\*(?:\/\*)?["']?\s*(?:,|$)/;
  return {
    window: 128_000,
    sources: [
      { path: inUserFolder("copilot", "copilot-instructions.md"), personal: true },
      ...[SHARED, "CLAUDE.md", "GEMINI.md"].map((path) => ({ path })),
      { path: ".github/copilot-instructions.md", scopedRule: copilotRule },
      {
        path: ".github/instructions",
        suffix: ".instructions.md",
        isDeferred: ({ applyTo }) => !!applyTo && !forAllFiles.test(applyTo),
        scopedRule: copilotRule,
      },
    ],
    skillFolders: [SHARED_SKILLS, ".claude/skills", ".github/skills"],
  };
}

function gemini(root: string): Loading {
  return {
    window: 1_000_000,
    imports: true,
    sources: geminiContextNames(root).flatMap((path) => [
      { path: inUserFolder("gemini", path), personal: true },
      { path },
    ]),
    skillFolders: [SHARED_SKILLS, ".gemini/skills", inUserFolder("gemini", "skills")],
  };
}

function opencode(root: string): Loading {
  return {
    window: 200_000,
    sources: [
      { path: inUserFolder("opencode", SHARED), personal: true },
      { path: firstExisting(root, [SHARED, "CLAUDE.md"]) ?? SHARED },
    ],
    skillFolders: [SHARED_SKILLS, ".claude/skills", ".opencode/skills"],
  };
}

function cursor(): Loading {
  return {
    window: 200_000,
    sources: [
      { path: SHARED },
      { path: ".cursorrules", scopedRule: cursorRule },
      {
        path: ".cursor/rules",
        suffix: ".mdc",
        isDeferred: ({ alwaysApply = "" }) => !/^["']?true/i.test(alwaysApply),
        scopedRule: cursorRule,
      },
    ],
    skillFolders: [SHARED_SKILLS, ".cursor/skills", ".claude/skills", ".codex/skills"],
  };
}

function cline(): Loading {
  return {
    window: 200_000,
    // A Memory Bank is no feature of Cline's: a rule has the model read all of it before every task.
    sources: [
      { path: SHARED },
      pathRules(".clinerules"),
      pathRules(".cline/rules"),
      { path: "memory-bank", suffix: ".md" },
    ],
    skillFolders: [SHARED_SKILLS, ".cline/skills", ".clinerules/skills"],
  };
}

const LOADERS = { "claude-code": claudeCode, codex, copilot, gemini, opencode, cursor };

export function hostInstructions(root: string): HostInstructions[] {
  return [
    ...Object.entries(LOADERS).map(([host, loading]) => ({ host, title: hostTitle(host), ...loading(root) })),
    { host: "cline", title: "Cline", ...cline() },
  ];
}
