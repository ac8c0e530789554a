import type { Kind } from "../../src/memory/record.ts";

// Records that sound like the targets and answer none of the queries: ordinary statements about invented components.

const COMPONENTS =
  `berth planner, cargo manifest, tide forecaster, crane scheduler, customs broker, yard allocator, pilot roster,
fuel estimator, vessel registry, gate kiosk, weighbridge reader, reefer monitor, rail connector, tug dispatcher, hazmat checker,
demurrage calculator, stowage optimiser, radar bridge, mooring advisor, dredging planner, crew portal, chassis pool, seal scanner,
ballast reporter, quay simulator, lighthouse beacon, pallet tracer, ferry timetable, anchor watcher, buoy gateway, silo gauge,
barge matcher, lock keeper, harbour wiki, salvage desk, trawler census, regatta board, drydock calendar, manifest archiver, wake modeller`.split(
    /,\s+/,
  );

const STATEMENTS: [Kind, string][] = [
  ["fact", "The @ listens on port # and restarts when its config file changes."],
  ["fact", "The @ keeps # days of history in its own Postgres schema."],
  ["fact", "Integration tests for the @ need a running broker and take about # seconds."],
  ["fact", "The @ reads its settings from environment variables, not from the shared config."],
  ["fact", "Alerts from the @ page the platform team after # consecutive errors."],
  ["fact", "The @ publishes an event for each update, keyed by its record id."],
  ["fact", "Responses of the @ are cached in memory for # seconds."],
  ["fact", "The @ dashboard shows request latency and queue depth."],
  ["fact", "The old @ endpoint is deprecated but one partner still calls it."],
  ["fact", "The @ imports a vendor file every # minutes and skips duplicate rows."],
  ["fact", "The @ container runs as a non-root user with a read-only disk."],
  ["fact", "Only operators with the supervisor role can open the @ screen."],
  ["fact", "The @ client is generated from its OpenAPI document during the build."],
  ["fact", "A failed @ job goes to a dead-letter queue after # attempts."],
  ["fact", "The @ has its own service account, whose token expires after # hours."],
  ["constraint", "Do not change the wire format of the @ without a new version number."],
  ["constraint", "The @ must not write to tables that another service owns."],
  ["constraint", "Never run the @ load test against production."],
  ["constraint", "Changes to the @ need a review from its owning team before merge."],
  ["constraint", "The @ must answer within # milliseconds, so no blocking calls in its handler."],
  ["constraint", "Keep the @ free of third-party packages with copyleft licences."],
  ["constraint", "Batch size in the @ must stay below #, or the worker runs out of memory."],
  ["decision", "The @ polls instead of using websockets, because the firewall closes idle connections."],
  ["decision", "We kept the @ in the monolith; splitting it out added a network hop for little gain."],
  ["decision", "The @ stores documents as JSON columns, since their shape varies by country."],
  ["decision", "We rewrote the @ in Go to cut its start-up time."],
  ["decision", "The @ uses optimistic locking, as conflicts are rare and row locks caused deadlocks."],
  ["decision", "Validation for the @ happens at the edge, so inner functions trust their input."],
  ["decision", "The @ is deployed to one region only; replication was not worth the cost."],
  ["preference", "In the @ code, name booleans as questions and avoid abbreviations."],
  ["preference", "Mock only the clock in @ tests, and use the real database."],
  ["preference", "Document each @ option next to its default value."],
  ["preference", "Use structured log fields in the @, not formatted strings."],
  ["recipe", "To debug the @ locally, forward port # and replay a captured request."],
  ["recipe", "After upgrading the @ dependencies, delete the build folder and update the snapshots."],
  ["recipe", "To add a metric to the @, register it at start-up and add a panel."],
  ["recipe", "When the @ hangs, take a thread dump before restarting it."],
  ["recipe", "Release the @ by tagging main; the pipeline publishes the image and the notes."],
  ["recipe", "Profile a slow @ query with explain analyze on a copy of the data."],
  ["recipe", "To onboard a partner to the @, issue a certificate and add their address to the allow list."],
];

/** The same records on every run. Beyond the number of distinct pairs, components get a site number. */
export function distractors(count: number): { kind: Kind; text: string }[] {
  return Array.from({ length: count }, (_, index) => {
    const round = Math.floor(index / STATEMENTS.length);
    const [kind, statement] = STATEMENTS[index % STATEMENTS.length]!;
    const site = Math.floor(round / COMPONENTS.length);
    const component = COMPONENTS[(round + index * 7) % COMPONENTS.length] + (site > 0 ? ` at site${site}` : "");
    return { kind, text: statement.replace("@", component).replace("#", String(2 + ((index * 37) % 89))) };
  });
}
