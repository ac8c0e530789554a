/** Words that belong to no one subject. The notation is explained in lookup.ts. */
export const GENERAL = `
  delete remove drop purge erase wipe destroy prune discard get-rid strip | add create introduce insert
  change modify edit alter update touch tweak adjust | fix repair patch resolve mend workaround
  start launch boot startup start-up spin-up initialize init begin | stop halt shutdown shut-down terminate kill exit quit
  restart reboot reload relaunch | run execute invoke trigger fire | check verify confirm ensure make-sure
  store save persist write | read load fetch retrieve | send post dispatch deliver transmit
  receive incoming inbound arrive | show display render visible appear | hide conceal invisible hidden
  find search lookup look-up locate | copy clone duplicate | move relocate transfer | split divide separate break-up
  combine merge join concatenate stack | convert transform turn-into | compute calculate derive work-out
  compare diff match | sort order ordering sequence | filter exclude narrow | group batch bulk chunk mass
  replace swap switch substitute migrate | overwrite clobber override | refresh renew reload | sync synchronize
  reuse share shared common | wait sleep delay pause | resume continue | cancel abort | finish complete
  choose pick select adopt opt | reject abandon give-up rule-out ditch | prefer favor | avoid prevent protect guard
  allow permit allowed | enable turn-on activate | disable turn-off deactivate switch-off
  forbid ban prohibit disallow block refuse reject deny | require mandatory compulsory obligatory enforce
  ask confirm approval permission consent | explain describe | summary summarize recap overview | answer reply respond
  fail break broken | hang stall stuck freeze unresponsive | wrong incorrect mismatch inconsistent
  missing absent lost disappear vanish gone not-found | corrupt damaged mangled poisoned | empty blank
  skip omit bypass ignore miss | truncate cut-off trim shorten | grow increase raise rise | shrink reduce decrease lower
  limit cap maximum max ceiling at-most exceed upper-bound | minimum min at-least floor
  expire expiry expiration ttl lifetime lapse valid | keep retain preserve | permanent forever durable persistent
  duration how-long > second minute hour day week month year
  frequency how-often interval cadence > hourly daily nightly weekly monthly yearly
  weekday > monday tuesday wednesday thursday friday | weekend > saturday sunday
  week weekly | month monthly | day daily | hour hourly | year yearly annual | night nightly overnight
  size how-big large big huge oversized > kb mb gb megabyte gigabyte | small tiny little
  short brief concise terse succinct | verbose wordy lengthy chatty | count how-many number
  old legacy obsolete deprecated outdated | latest newest recent fresh | previous earlier prior former
  manual by-hand hand-written manually | automatic auto automate | immediate instant right-away at-once straight-away
  random arbitrary | deterministic reproducible repeatable stable | identical same equal | different differ vary
  public external exposed | private internal | read-only readonly immutable frozen | safe harmless | dangerous risky unsafe
  string text | list array slice | dictionary dict hashmap map | object entity | property attribute field prop
  number numeric digit | application app | service daemon | team teammate colleague coworker
  rule policy | step procedure process how-to | plan proposal | reason rationale | status state | problem issue trouble
  warn warning | info information | spec specification | repo repository | admin administration
  behind delayed late overdue | early ahead-of-time in-advance upfront beforehand | pending waiting queued outstanding
  own ownership responsible in-charge | contact reach-out talk-to | track record capture | notify tell inform announce
  location place where-is live reside | configure set-up wire hook-up | connect reach talk-to communicate
  log-into connect-to | enter type fill-in submit | attach link associate | assign allocate hand-out
  scan inspect examine | estimate approximate rough | exact precise accurate | cause lead-to result-in
  support compatible work-with | offer provide expose serve | contain include hold | return give-back respond
  accept take admit | deny turn-down decline | revoke withdraw invalidate | grant give-access | suspend deactivate ban
  reset clear | extend prolong lengthen | postpone defer put-off | repeat again redo rerun re-run
  multiple several many-times | single one-at-a-time individually | each-other mutual | partial incomplete half
  temporary transient ephemeral short-lived | long-running long-lived | idle inactive dormant unused
  rare seldom occasional | constant always-on continuous | sudden unexpected | silent quiet unnoticed
  heavy bloated | lightweight lean | complex complicated | easy straightforward trivial | custom bespoke home-grown in-house
  alternative option substitute | standard official canonical | example sample template | draft wip work-in-progress
  foreign international abroad overseas | nation country | business company firm enterprise b2b
  office-hours business-hours working-hours daytime | after-hours out-of-hours off-peak evening
  employee staff | newcomer new-hire new-joiner | guest anonymous unauthenticated logged-out
  exhaust run-out used-up deplete | overflow overrun | slow-down degrade | crash fall-over blow-up
  hardcode hard-code inline literal magic-number | wrap wrapper adapter facade | outside external | history past historical`;

/** Words that nearly any request holds, so that sharing one with a record means little. */
export const EVERYDAY = `
  add new create make change update fix remove use run write get set put need want help look see check try work file
  code function test error bug issue problem project app thing way instead still already like good better right wrong
  first last next one two show find go keep move take give implement support handle case small simple always never ok
  okay happen something anything someone everything nothing every each many really actually anymore yet even come tell
  know think seem able suppose doesn didn isn aren won cannot vs three four five six seven eight nine ten between
  across inside outside without within since rather whether either both another others around against along among
  behind beside above below away back down ahead often sometimes usually soon later today else anyone nobody everyone
  somewhere anywhere everywhere lot few less enough quite almost well bad best say mean turn leave stay end part kind
  whole full real actual specific particular certain possible current currently exist via per though unless during
  apart further anyway sure whenever whatever myself itself yourself may etc fail line option plan step clear`;
