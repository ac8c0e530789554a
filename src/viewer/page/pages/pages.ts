import type { ComponentType } from "preact";
import type { ItemProps, ListProps } from "../route.ts";
import { FailurePage } from "./failure.tsx";
import { FailuresPage } from "./failures.tsx";
import { MemoryPage } from "./memory.tsx";
import { NowPage } from "./now.tsx";
import { RecordPage } from "./record.tsx";
import { RemarksPage } from "./remarks.tsx";
import { ReplayPage } from "./replay.tsx";
import { ReviewPage } from "./review.tsx";
import { SessionsPage } from "./sessions.tsx";
import { SkillPage } from "./skill.tsx";
import { SkillsPage } from "./skills.tsx";
import { TrendsPage } from "./trends.tsx";

interface Page {
  name: string;
  /** An SVG path on a grid of 16. */
  icon: string;
  List: ComponentType<ListProps>;
  Item?: ComponentType<ItemProps>;
}

export const PAGES: Page[] = [
  { name: "now", icon: "M3 2h10v12H3zM5.5 5.5h5M5.5 8h5M5.5 10.5h3", List: NowPage },
  { name: "sessions", icon: "M2 3h12v10H2zM5 6l2 2-2 2M9 10h2", List: SessionsPage, Item: ReplayPage },
  { name: "failures", icon: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1", List: FailuresPage, Item: FailurePage },
  { name: "memory", icon: "M4 2h8v12l-4-3-4 3z", List: MemoryPage, Item: RecordPage },
  { name: "remarks", icon: "M2 3h12v8H7l-3 3v-3H2z", List: RemarksPage, Item: RemarksPage },
  { name: "skills", icon: "M9 1.5L3 9h4.5L7 14.5 13 7H8.5z", List: SkillsPage, Item: SkillPage },
  { name: "trends", icon: "M2 2v12h12M5 11V5M8.5 11V7M12 11V9", List: TrendsPage },
  { name: "review", icon: "M2 2h12v12H2zM5 8l2.2 2.2L11 6", List: ReviewPage },
];
