export interface Finding {
  /** A host's name, or `launcher`, `git`, `store`, `index` or `model`. */
  subject: string;
  /** An error keeps something from working. A warning may be no more than a step that is still to come. */
  status: "ok" | "warning" | "error";
  message: string;
  remedy?: string;
  /** `--fix` has applied the remedy. */
  fixed?: boolean;
}

/** A finding, with the repair that is safe to make unasked. */
export interface Check extends Finding {
  fix?: () => void;
}

export const FIX = "Run `carryover doctor --fix`.";
