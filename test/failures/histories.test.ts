import { expect, test } from "vitest";
import { replay, withThrowawayStore } from "../../src/lifecycle/replay.ts";
import { HISTORIES } from "./histories.ts";

test.each(HISTORIES)("$title", ({ sessions, expected }) => {
  for (const { event, spoke, warning, recall } of withThrowawayStore((store) => replay(store, sessions))) {
    const { stop, advise, recall: recalled, never = [] } = expected.get(event.callId ?? "") ?? {};
    expect(warning?.text, event.command).toEqual(stop && expect.stringContaining(stop));
    if (advise) expect(spoke, event.command).toContain(advise);
    if (recalled) expect(recall?.text, event.command).toContain(recalled);
    for (const words of never) expect(`${spoke} ${recall?.text}`, event.command).not.toContain(words);
  }
});
