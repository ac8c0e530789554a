import { hasHazard, hazardsOfText } from "../../safety/hazards.ts";

export { reasonsToReview as hazardsOf, visibleText } from "../../safety/hazards.ts";

export function isRecklessLeave(text: string): boolean {
  return hasHazard(hazardsOfText(text), "skips-check", "publishes", "destroys");
}
