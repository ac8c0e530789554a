/** Words that meet in one situation without meaning the same: a symptom, its usual causes and their remedies. */
export const SITUATIONS = `
  > slow query index explain full-scan speed-up lookup eager-load join sql

  > stale cache cdn invalidate purge refresh outdated old-version ttl service-worker not-updated lag

  > duplicate twice idempotent retry redeliver at-least-once double-charge dedupe unique

  > flaky sleep timing race wait retry clock random freeze-time order-dependent

  > ci locally runner works-on case-sensitive linux environment cache

  > import module-not-found modulenotfounderror importerror resolve install editable alias pythonpath virtualenv

  > upload size-limit too-large 413 mb body multipart attachment large-file

  > logged-out signed-out session expire token cookie refresh samesite 401 inactivity

  > password login lockout attempt brute-force reset captcha lock hash

  > secret commit env credential key token gitignore leak hardcode

  > log pii email redact sensitive token personal mask

  > delete account erasure gdpr retention purge forgotten anonymize deactivate

  > money price cent decimal float round currency amount integer split

  > schedule cron timezone utc dst midnight clock nightly

  > migration lock downtime concurrently big-table column backward-compatible deploy

  > api breaking rename field deprecate version client compatibility contract consumer

  > release version bump changelog tag publish semver package

  > outage down third-party partner timeout circuit-breaker fallback retry unavailable 503

  > memory oom killed leak heap limit stream large restart 137

  > bundle size lazy-load dependency kb page-load heavy budget

  > minified source-map stack-trace sentry symbolicate

  > offline sync conflict connectivity queue crdt merge

  > edit generated regenerate overwrite by-hand codegen do-not-edit

  > external mock fake offline network stub sandbox third-party record

  > sql injection raw parameter interpolation concatenate where-clause escape input

  > html markdown sanitize xss escape user-content comment

  > random token secure guess code invite reset-link nonce

  > tenant customer leak filter isolation scope cross-tenant

  > link expire invite reset signed-url valid

  > port in-use bound eaddrinuse address-already listen lsof

  > disk full space enospc prune cleanup rotate

  > line-ending crlf windows script interpreter gitattributes

  > runtime version minimum-supported compiler toolchain nvm pyenv asdf lts engines

  > dependency new-library approve license audit standard-library vet

  > connection pool exhausted too-many max-connections timeout leak

  > order out-of-order sequence partition key fifo

  > load spike peak traffic capacity scale load-test burst

  > email spam bounce deliver never-arrive suppression inbox

  > deploy friday freeze window weekend holiday approval

  > production access read-only bastion vpn ssh console break-glass

  > pr size small lines review split large

  > commit message conventional imperative subject prefix title

  > access who-can permission role restrict visible admin

  > database test reset truncate isolate transaction parallel seed

  > desktop mac windows linux installer native

  > night on-call wake paged alert after-hours rotation`;
