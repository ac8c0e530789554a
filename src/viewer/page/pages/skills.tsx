import type { JSX } from "preact";
import { TRUST_LEVELS } from "../../../learning/skills/skill.ts";
import type { ListedSkill, SkillsView } from "../../views/skills.ts";
import { Badge, TrustMeter } from "../parts/badges.tsx";
import { Field, Select, Tabs } from "../parts/filters.tsx";
import { Await, BrokenFiles, Empty, Header, NoMatch, Row } from "../parts/layout.tsx";
import { Prose } from "../parts/text.tsx";
import { href, type ListProps } from "../route.ts";
import { useView } from "../server.ts";

function matches(skill: ListedSkill, { q = "", status, trust }: ListProps["query"]): boolean {
  const text = `${skill.name} ${skill.description}`.toLowerCase();
  const words = q.toLowerCase().split(/\s+/);
  return (
    (!status || skill.status === status) &&
    (!trust || skill.trust === trust) &&
    words.every((word) => text.includes(word))
  );
}

function SkillRow({ skill: { name, description, status, trust, basis, reason } }: { skill: ListedSkill }): JSX.Element {
  const meta = (
    <>
      <Badge>{status}</Badge>
      {basis && <span>{basis}</span>}
      {reason && <span>{reason}</span>}
    </>
  );
  return (
    <Row to={href("skills", name)} meta={meta} end={<TrustMeter trust={trust} />}>
      <strong class="mono">{name}</strong>
      <Prose text={description} />
    </Row>
  );
}

function Skills({ view: { skills }, query }: ListProps & { view: SkillsView }): JSX.Element {
  if (skills.length === 0) {
    return (
      <Empty title="No skills yet">
        `carryover learn` turns sessions that went badly into skills. It works without a model, too.
      </Empty>
    );
  }
  const listed = skills.filter((skill) => matches(skill, query));
  if (listed.length === 0) return <NoMatch />;
  return (
    <ul class="list card">
      {listed.map((skill) => (
        <SkillRow key={`${skill.status} ${skill.name}`} skill={skill} />
      ))}
    </ul>
  );
}

export function SkillsPage({ query }: ListProps): JSX.Element {
  const loaded = useView<SkillsView>("skills");
  return (
    <>
      <Header title="Skills">Lessons that agents load when they need them, and how far each has been tested.</Header>
      <div class="filters">
        <Field query={query} name="q" label="Search skills" />
        <Select query={query} name="trust" label="Trust level" options={TRUST_LEVELS} />
        <Tabs query={query} name="status" label="All" options={["active", "pending", "retired"]} />
      </div>
      <Await loaded={loaded}>
        {(view) => (
          <>
            <BrokenFiles broken={view.broken} />
            <Skills view={view} query={query} />
          </>
        )}
      </Await>
    </>
  );
}
