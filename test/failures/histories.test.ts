import { expect, test } from "vitest";
import { replay, withThrowawayStore } from "../../src/lifecycle/replay.ts";
import { HISTORIES } from "./histories.ts";

test.each(HISTORIES)("$title", ({ sessions, expected }) => {
  for (const { event, warning, recall } of withThrowawayStore((store) => replay(store, sessions))) {
    const { stop, recall: recalled, never = [] } = expected.get(event.callId ?? "") ?? {};
    expect(warning?.text, event.command).toEqual(stop && expect.stringContaining(stop));
    if (recalled) expect(recall?.text, event.command).toContain(recalled);
    for (const words of never) expect(`${warning?.text} ${recall?.text}`, event.command).not.toContain(words);
  }
});
