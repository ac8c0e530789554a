export type AuditRule =
  "too-long" | "unreadable" | "contradicted" | "hidden-file" | "missing-path" | "missing-script" | "repeated-text";

export interface AuditFinding {
  /** Relative to the root, or else to `~`. */
  file: string;
  line: number;
  rule: AuditRule;
  message: string;
}
