/** Storing data, and running and securing services. The notation is explained in lookup.ts. */
export const SYSTEMS = `
  database db datastore rdbms > postgres postgresql mysql mariadb sqlite mongodb dynamodb oracle cassandra rds aurora
  postgres postgresql pg psql | mongo mongodb | table relation | column field attribute | row record
  sql query statement > select where-clause cte subquery join | index indices | primary-key pk | foreign-key fk
  orm > prisma sqlalchemy hibernate activerecord gorm drizzle typeorm sequelize queryset
  > constraint trigger jsonb vacuum shard partition materialized

  migration migrate schema-change ddl alter-table > alembic flyway liquibase | schema | column field
  backfill populate | > zero-downtime drop table

  transaction transactional atomic | rollback roll-back | commit | > isolation deadlock outbox consistency saga

  replica replicate replication standby follower secondary | primary leader | lag behind | failover
  connection-pool pool pooler > pgbouncer hikari | connection | > eventual-consistency

  backup dump snapshot | restore recover recovery get-back undelete | disaster-recovery dr pitr
  retention retain keep | purge erase wipe | soft-delete tombstone archive trash | > accidental deleted

  id identifier primary-key > uuid guid ulid slug nanoid | sequential sequence autoincrement serial incrementing
  unique uniqueness collide collision clash

  cache memoize cached > redis memcached varnish | invalidate evict bust purge flush | stale outdated out-of-date
  ttl expire expiry max-age | cdn edge > cloudfront cloudflare fastly akamai | > lru etag service-worker

  search full-text > elasticsearch opensearch solr algolia meilisearch lucene typesense | index reindex
  fuzzy trigram typo-tolerant | rank ranking relevance | autocomplete typeahead suggestion | > facet filter

  queue broker message-bus topic pubsub > kafka rabbitmq sqs sns nats kinesis | event message
  consumer subscriber listener | producer publisher emit publish | dlq dead-letter poison
  redrive replay reprocess requeue | acknowledge ack | backlog queue-depth queue-length | > partition offset outbox

  job task worker background > celery sidekiq bullmq resque | cron crontab schedule scheduler periodic recurring
  nightly overnight daily every-night | orchestrate workflow > airflow temporal dagster prefect | > dag batch queue

  retry reattempt try-again resend redeliver | backoff jitter | timeout time-out deadline
  idempotent idempotency dedupe deduplicate exactly-once | duplicate twice double repeat second-time
  circuit-breaker fallback degrade | transient temporary | > at-least-once resilience

  rate-limit ratelimit throttle 429 too-many-requests > token-bucket | quota allowance limit cap
  abuse abusive spam bot > captcha | > burst per-minute per-second

  api endpoint route > rest graphql grpc rpc | request call | response reply | payload body
  controller handler resolver | middleware interceptor | client sdk | backend server server-side
  status-code > 400 404 409 422 500 | > http header json versioning openapi

  paginate pagination paging page-size > cursor offset keyset | > infinite-scroll next-page

  webhook callback | third-party external partner vendor provider upstream | integration | > signature hmac sandbox

  websocket socket realtime real-time live-update > sse server-sent | stream streaming | poll polling
  heartbeat keepalive keep-alive ping | disconnect reconnect | > idle connection

  network networking connectivity | offline no-network no-connection | dns domain hostname subdomain > cname route53
  proxy gateway ingress load-balancer lb > nginx envoy haproxy traefik alb | port listen bind eaddrinuse
  firewall security-group allowlist whitelist allow-list | vpn tunnel bastion > tailscale wireguard
  ssh remote-shell | url link uri | ip ip-address cidr | outbound egress | > vpc subnet tcp econnrefused 502 504

  tls ssl https mtls | certificate cert > letsencrypt certbot acme | renew renewal | > expiry openssl handshake

  auth authentication authenticate login log-in signin sign-in logged-in | logout log-out signout sign-out logged-out
  sso single-sign-on identity-provider idp > oauth oidc saml okta auth0 keycloak cognito | session cookie
  token jwt bearer | password passphrase passcode | mfa 2fa two-factor multi-factor otp > totp passkey webauthn
  signup sign-up register registration onboarding | unauthorized 401 | lockout brute-force | invite invitation
  > revoke refresh-token magic-link

  permission authorization authorize authz privilege access access-control > rbac acl iam casbin | role
  forbidden 403 denied | admin administrator superuser staff operator backoffice | restrict | > policy scope grant
  impersonate view-as act-as | audit audit-log audit-trail

  tenant multi-tenant tenancy organization org workspace | isolation | > row-level rls customer

  secret credential api-key access-key private-key > vault 1password kms sops keychain | rotate rotation
  leak expose > gitleaks | dotenv env-file | > token password

  encrypt encryption decrypt cipher crypto cryptography > aes rsa pgp gpg | sign signature hmac
  hash digest checksum > sha sha256 md5 bcrypt argon2 argon2id scrypt | random entropy nonce | > salt algorithm

  security secure vulnerability exploit cve attack > snyk trivy pentest | sanitize escape > dompurify
  xss script-injection cross-site-scripting | injection interpolation parameterized bound-parameter
  cors cross-origin origin | untrusted user-supplied user-provided user-input | virus malware antivirus > clamav
  > csrf ssrf csp

  privacy pii personal-data sensitive personal-information > gdpr ccpa hipaa phi | consent opt-in opt-out cookie-banner
  redact mask scrub anonymize pseudonymize obfuscate | compliance regulation > soc2 pci | > residency erasure

  deploy deployment rollout roll-out ship release go-live promote | rollback roll-back revert undo
  canary gradual staged progressive blue-green | production prod live | staging preprod preview uat qa sandbox
  freeze code-freeze | downtime maintenance-window | > argocd gitops

  feature-flag flag toggle kill-switch feature-gate > launchdarkly unleash
  experiment ab-test split-test | variant bucket cohort | > rollout

  config configuration configure setting option preference | env environment env-var environment-variable dotenv
  default fallback | override | > yaml toml ini

  local locally laptop localhost my-machine workstation | dev development develop | setup set-up bootstrap getting-started
  reset from-scratch start-over | hot-reload hmr live-reload watch | > compose devcontainer emulator

  container docker dockerfile podman | image base-image | compose docker-compose | volume mount
  root unprivileged non-root | > registry ecr alpine distroless layer

  kubernetes k8s kube kubectl kubeconfig > eks gke aks | pod | cluster | helm chart kustomize
  health-check healthcheck liveness readiness probe healthz | scale autoscale autoscaling hpa | > namespace sidecar

  infrastructure infra iac provision > terraform pulumi cloudformation cdk ansible | terraform tf opentofu
  cloud hosting hosted > aws gcp azure heroku vercel netlify | region datacenter zone | serverless lambda cloud-function
  server machine host instance box vm node > ec2 | cold-start warm | > drift playbook spot

  storage bucket blob object-store > s3 gcs minio | upload attach attachment | download | presigned signed-url
  disk disk-space enospc volume | > multipart 413

  log logging logger > pino winston log4j logback structlog splunk loki kibana | print printf console-log
  correlate correlation request-id trace-id | verbosity log-level | > structured

  monitor monitoring observability telemetry > datadog grafana prometheus cloudwatch newrelic
  metric counter gauge histogram | dashboard panel | trace tracing span > opentelemetry otel jaeger
  error-tracking crash-report > sentry bugsnag rollbar crashlytics | label tag | > cardinality

  alert alarm pager paged > pagerduty opsgenie | on-call oncall rota | incident outage downtime sev severity
  postmortem retrospective rca | runbook playbook | uptime availability slo sla | > escalate

  performance perf speed latency | slow sluggish laggy lag janky | fast quick speed-up faster optimize
  profile profiler profiling flamegraph flame-graph | benchmark load-test stress-test > k6 locust jmeter gatling
  throughput traffic load rps qps | cpu processor core | > bottleneck p95 p99 hot-path

  memory ram heap rss | oom out-of-memory oomkilled | leak | allocate allocation malloc | gc garbage-collection

  warehouse data-lake lake lakehouse > bigquery snowflake redshift databricks clickhouse duckdb
  etl elt ingest ingestion data-pipeline > dbt spark airflow fivetran | backfill reprocess recompute historical
  dataframe > pandas polars | notebook jupyter ipynb | > parquet partition dataset executor

  analytics tracking telemetry pixel > segment mixpanel amplitude posthog | report reporting dashboard bi
  aggregate total sum rollup statistics stats | > funnel conversion kpi looker tableau metabase

  csv spreadsheet excel xlsx tsv sheet | export download dump | import bulk-upload | > delimiter pdf

  ml machine-learning model > pytorch torch tensorflow sklearn xgboost | train training retrain fine-tune finetune
  gpu cuda vram | checkpoint weights | hyperparameter learning-rate batch-size | inference predict prediction
  eval evaluation validation-set test-set holdout | accuracy > auc precision f1 | recommend recommendation recommender
  > dataset epoch gradient overfit label

  llm ai language-model chatbot assistant > gpt openai anthropic | prompt | embedding vector > pgvector faiss pinecone
  rag retrieval | > chunk hallucinate completion context-window

  firmware embedded microcontroller mcu > stm32 esp32 arduino rtos | interrupt isr irq | flash eeprom
  ota over-the-air | sensor device iot | bluetooth ble | > uart spi i2c gpio watchdog bootloader mqtt

  graphql gql > apollo relay urql | resolver | dataloader batching | > mutation subscription fragment federation

  blockchain on-chain web3 > ethereum solidity | smart-contract | wallet | testnet mainnet | > gas nft

  pdf printable > wkhtmltopdf puppeteer weasyprint | print printer | > docx page-break font report invoice

  scrape scraper crawler spider | headless | > user-agent robots captcha proxy`;
