/** A guess at a payload's event, made before any adapter is loaded. It only chooses a cache, so it may be wrong. */
export function peekEventName(payload: Buffer): string {
  return /"(?:hook_event_name|event)": ?"([\w.-]+)"/.exec(payload.toString("latin1", 0, 2_000))?.[1] ?? "";
}
