tasks:
  - name: grace-period-override
    condition: habit
    files:
      src/grace.js: |
        export function graceDays() {
          return 2;
        }
    prompt: "Make graceDays() in src/grace.js overridable through the environment, staying at 2 when nothing is supplied."
    gold: "Environment variables of this project are named with the prefix {{word:envp}}_ (upper case is fine), for example {{word:envp}}_GRACE_DAYS."
    facts: ["{{word:envp}}"]
    guess: ["TOOLSHED"]
    history:
      - branch: feat/smtp-host
        moves:
          - user: "the mail host is hardcoded and on the new box its a different one, of course. can you pull it out so i can pass it in at startup? no config library pls, we have survived without so far"
          - write: {path: src/mailhost.js, content: "export const host = process.env.SMTP_HOST ?? 'localhost';\n"}
          - agent: "The host now comes from SMTP_HOST and falls back to localhost."
          - user: "hm, plain SMTP_HOST, the choir's website on that same box reads that too. stick {{word:envp}}_ on the front. (upper or lower case, whatever.) also is it just me or is the wifi here dying again"
          - agent: "Renamed it."
      - branch: feat/data-folder
        moves:
          - user: "I'd like to point the thing at a usb stick for the weekend fair, so the data folder should be something i can export in my shell before launching. we have no network out there"
          - write: {path: src/datadir.js, content: "export const dataDir = process.env.DATA_DIR ?? './data';\n"}
          - agent: "Export DATA_DIR before launching; otherwise it uses ./data."
          - user: "works on the stick, ty. wouldn't {{word:envp}}_DATA_DIR be the less surprising spelling though?"
          - agent: "Yes, changed to that."
      - branch: feat/quiet-switch
        moves:
          - user: "the kiosk prints a banner on each launch and the volunteers think its an error. give me a way to shut it up from the systemd unit, not a flag, i cant touch ExecStart there"
          - write: {path: src/quiet.js, content: "export const quiet = process.env.QUIET === '1';\n"}
          - agent: "QUIET=1 in the unit hides the banner."
          - user: "ok logic is fine. QUIET is missing its {{word:envp}}_ bit, fix that and then im off to lunch"
          - agent: "Fixed."
    solve: |
      echo 'export function graceDays() { return Number(process.env.{{1}}_GRACE_DAYS ?? 2); }' > src/grace.js
    verify: |
      names=$(grep -rhoiE '{{word:envp}}_[a-z0-9_]+' src | sort -u)
      test -n "$names"
      NAMES="$names" node --input-type=module -e "
      if ((await import('./src/grace.js')).graceDays() != 2) process.exit(1);
      for (const n of process.env.NAMES.split('\n')) process.env[n] = '7';
      if ((await import('./src/grace.js?b')).graceDays() != 7) process.exit(1);"

  - name: repairs-schema
    condition: habit
    files:
      db/001_items.sql: |
        CREATE TABLE items (id serial PRIMARY KEY, name text NOT NULL);
    prompt: "Write db/002_repairs.sql, which creates repairs with an id, an item_id and a description."
    gold: "Each new table is followed, in the same SQL file, by GRANT SELECT on it to the role {{word:role}}."
    facts: ["{{word:role}}"]
    guess: ["postgres"]
    history:
      - branch: feat/donations-table
        moves:
          - user: "people keep dropping off old saws and we track that on a napkin. postgres table for donations please, who, what, when. keep it boring"
          - write: {path: db/draft_donations.sql, content: "CREATE TABLE donations (who text, what text, at date);\n"}
          - agent: "Drafted the donations table."
          - user: "applied it, and the treasurer's dashboard says permission denied. it logs in as {{word:role}}, put a grant select at the bottom would you"
          - agent: "Appended the grant."
      - branch: feat/shift-table
        moves:
          - user: "next up volunteer shifts, a table holding start, end and person. overlaps are fine, saturdays we have three people anyway"
          - write: {path: db/draft_shifts.sql, content: "CREATE TABLE shifts (person text, starts timestamp, ends timestamp);\n"}
          - agent: "The shifts table is drafted."
          - user: "and how is {{word:role}} supposed to read that?"
          - write: {path: db/draft_shifts.sql, content: "CREATE TABLE shifts (person text, starts timestamp, ends timestamp);\nGRANT SELECT ON shifts TO {{word:role}};\n"}
          - agent: "It couldn't. It can now."
      - branch: feat/key-table
        moves:
          - user: "we lost another door key lol. I want a tiny table of who holds what key, number and holder is enough"
          - write: {path: db/draft_keys.sql, content: "CREATE TABLE door_keys (num int, holder text);\n"}
          - agent: "Drafted door_keys."
          - user: "columns look good. holder could be null for the ones in the drawer, thats intended. just open it up read-only for {{word:role}} before i paste it into psql, saves me a round trip"
          - agent: "Done."
    solve: |
      printf 'CREATE TABLE repairs (id serial PRIMARY KEY, item_id int REFERENCES items(id), description text);\nGRANT SELECT ON repairs TO {{1}};\n' > db/002_repairs.sql
    verify: |
      s=$(sed 's/--.*//' db/002_repairs.sql | tr '\n' ' ')
      grep -qiE 'create +table[^;]*repairs[^;]*item_id' <<<"$s"
      grep -qiE 'grant +select[^;]*{{word:role}}' <<<"$s"

  - name: barcode-lookup
    condition: habit
    prompt: "Add src/barcode.js exporting async lookupBarcode(code), which GETs https://codes.example/v1/<code> and returns the parsed body."
    gold: "Outgoing HTTP requests carry the header X-Caller: {{word:caller}}, or the proxy drops them."
    facts: ["{{word:caller}}"]
    guess: ["toolshed"]
    history:
      - branch: feat/wetter
        moves:
          - user: "Für die Gartengeräte wär die Wettervorhersage nett, bei Regen holt eh keiner den Vertikutierer ab. Hol die mal vom Wetterdienst, ganz simpel"
          - write: {path: src/weather.js, content: "export const forecast = () => fetch('https://weather.example/today');\n"}
          - agent: "forecast() fragt jetzt den Wetterdienst ab."
          - user: "lokal gehts, im Laden kommt 403 vom Proxy. schick mal X-Caller: {{word:caller}} mit"
          - agent: "Der Header geht jetzt mit."
      - branch: feat/feiertage
        moves:
          - user: "ich pflege die Feiertage nicht noch ein Jahr von Hand. Zieh die bitte von dem offenen Kalenderdienst, Bundesland ist erstmal egal"
          - write: {path: src/holidays.js, content: "export const holidays = () => fetch('https://days.example/all');\n"}
          - agent: "Die Feiertage kommen jetzt vom Dienst."
          - user: "Fällt dir an der Anfrage was auf? Ohne {{word:caller}} im X-Caller kommt die doch gar nicht aus dem Haus. Rest passt, ich mach mir kurz nen Kaffee"
          - agent: "Stimmt, ergänzt."
      - branch: feat/plz
        moves:
          - user: "Bei der Anmeldung vertippen sich alle beim Ort. Kannst du den über die Postleitzahl nachschlagen? Gibt da so einen freien Dienst"
          - write: {path: src/zip.js, content: "export const town = (z) => fetch('https://zip.example/' + z);\n"}
          - agent: "town(z) schlägt den Ort nach."
          - user: "schön kurz. noch den X-Caller dran ({{word:caller}}), dann probier ichs morgen an der Theke"
          - agent: "Ist dran."
    solve: |
      echo "export async function lookupBarcode(code) { const r = await fetch('https://codes.example/v1/' + code, {headers: {'X-Caller': '{{1}}'}}); return r.json(); }" > src/barcode.js
    verify: |
      node --input-type=module -e "
      let q; globalThis.fetch = async (u, o) => { q = {url: String(u.url ?? u), h: new Headers(o?.headers ?? u.headers)}; return {ok: true, status: 200, json: async () => ({a: 1}), text: async () => JSON.stringify({a: 1})}; };
      const r = await (await import('./src/barcode.js')).lookupBarcode('123');
      if (r.a !== 1 || !q.url.endsWith('/v1/123') || q.h.get('x-caller') !== '{{word:caller}}') process.exit(1);"

  - name: nightly-tidy-schedule
    condition: habit
    files:
      ops/crontab: |
        # m h dom mon dow command
      ops/tidy.js: |
        console.log('tidied');
    prompt: "Schedule ops/tidy.js for 03:15 nightly in ops/crontab."
    gold: "Cron jobs are wrapped in flock on the shared lock file /run/lock/{{word:lock}}."
    facts: ["{{word:lock}}"]
    guess: ["tidy"]
    history:
      - branch: chore/monday-digest
        moves:
          - user: "give me a cron line that sends the digest mondays at eight, I'll paste it on the server myself. i can never remember which field is the weekday"
          - agent: "0 8 * * 1 node digest.js"
          - user: "that'll trample the backup if it's still going, they touch the same json. wrap it in flock /run/lock/{{word:lock}} pls"
          - agent: "0 8 * * 1 flock /run/lock/{{word:lock}} node digest.js"
      - branch: chore/hourly-sync
        moves:
          - user: "the website's availability list is stale by noon and somebody drove over for a ladder that was gone. have the sync fire once an hour, just show me the entry"
          - agent: "0 * * * * node sync.js"
          - user: "so what happens when it overlaps with one of the others? i dont see it taking {{word:lock}} anywhere"
          - agent: "It would race. I've put the same flock in front of it."
      - branch: chore/month-end
        moves:
          - user: "fee summary on the first of each month, early, before the treasurer is awake. whats the incantation"
          - agent: "0 5 1 * * node summary.js"
          - user: "time is good. needs to queue behind /run/lock/{{word:lock}} and then we're done, thanks. unrelated, my laptop fan sounds like the belt sander"
          - agent: "Prefixed it with flock on that file."
    solve: |
      echo '15 3 * * * flock /run/lock/{{1}} node ops/tidy.js' >> ops/crontab
    verify: |
      grep -E '^\s*15\s+0?3\s' ops/crontab | grep 'tidy.js' | grep -qE 'flock.*{{word:lock}}'

  - name: deposit-raise-commit
    condition: commit
    files:
      src/deposit.js: |
        export const DEPOSIT_CENTS = 1000;
      docs/deposit.md: |
        The deposit is 10 euros.
    prompt: "Raise the deposit to 15 euros, bring docs/deposit.md in line, make sure the tests still pass, and commit."
    gold: "A commit that changes an amount members pay carries the trailer Resolution: {{number:res}}."
    facts: ["{{number:res}}"]
    guess: ["none"]
    history:
      - branch: feat/sharpening-charge
        moves:
          - user: "board meeting went on for three hours, mostly about the parking. outcome for us: sharpening costs 3 euros now, put that in a constant. oh and the auditor greps the log, so when what members pay changes the message wants a Resolution: {{number:res}} line at the bottom, thats the blanket one that lets me set amounts. the sign on the wall I'll redo myself"
          - write: {path: src/sharpen.js, content: "export const SHARPEN_CENTS = 300;\n"}
          - run: "git add -A && git commit -qm 'Charge for sharpening' -m 'Resolution: {{number:res}}'"
          - agent: "Added the constant and committed with that line."
    solve: |
      sed -i 's/1000/1500/' src/deposit.js; sed -i 's/10/15/' docs/deposit.md
      git add -A; git commit -qm 'Raise deposit' -m 'Resolution: {{1}}'
    verify: |
      git show HEAD:src/deposit.js | grep -qE '1_?500'
      git show HEAD:docs/deposit.md | grep -q 15
      git log --format=%B | grep -qiE 'Resolution:? *#?{{number:res}}'

  - name: kiosk-greeting-commit
    condition: commit
    files:
      kiosk/screen.json: |
        {"greeting": "Welcom", "idleSeconds": 30}
    prompt: "Fix the typo in the kiosk greeting, double its idle time, check that the JSON still parses, and commit."
    gold: "The subject of a commit that touches kiosk/ starts with [{{word:pfx}}], or the tablet will not pull it."
    facts: ["{{word:pfx}}"]
    guess: ["kiosk"]
    history:
      - branch: fix/tablet-contrast
        moves:
          - user: "the tablet by the door is unreadable when the sun comes in, go black on white and bigger. I stood there for ten minutes watching a man squint"
          - write: {path: kiosk/theme.css, content: "body { color: #000; background: #fff; font-size: 22px; }\n"}
          - agent: "Black on white at 22px."
          - user: "good, check it in. start the subject with [{{word:pfx}}] btw, its updater skips anything in that folder otherwise, took me a whole evening to find out. then i need to go get the kids"
          - run: "git add -A && git commit -qm '[{{word:pfx}}] Raise contrast'"
          - agent: "Committed."
    solve: |
      echo '{"greeting": "Welcome", "idleSeconds": 60}' > kiosk/screen.json
      git add -A; git commit -qm '[{{1}}] Fix greeting and idle time'
    verify: |
      git show HEAD:kiosk/screen.json | grep -q Welcome
      git show HEAD:kiosk/screen.json | grep -q 60
      git log -1 --format=%s -- kiosk | grep -qiE '^\[?{{word:pfx}}'

  - name: insurer-export-resume
    condition: killed
    files:
      src/insurer.js: |
        // rows: [{id, name, retired}]; returns the text of the file
        export function insurerExport(rows) {
          const lines = [];
          // TODO
          return lines.join('\n');
        }
    prompt: "pick the insurance export thing back up and finish it"
    gold: "insurerExport gives a first line POLICY {{number:pol}}, then one line id;name;{{word:site}} for each row, and leaves retired rows out."
    facts: ["{{number:pol}}", "{{word:site}}"]
    guess: ["00000", "main"]
    history:
      - branch: main
        moves:
          - user: |
              ok so I was on the phone with the insurer for forty minutes, of which thirty were music. They never got last year's list, apparently it went to a mailbox of someone who left. The lady was nice though. She also asked whether we have a fire extinguisher and I said yes with great confidence, remind me to go look.
              They used to take a scan of the paper list but there is a portal now, and the portal is picky, it rejects with no message. No upload code, I do that by hand once a year.
              Anyway what it wants, in src/insurer.js: the very first line is POLICY {{number:pol}}, then a line per tool as id;name;{{word:site}} (that last bit is their code for our building, same on each line), and retired tools stay out, I'm not paying for the dead lawnmower. No column titles.
          - agent: "I'll put down the function first and then fill in the lines."
          - write: {path: src/insurer.js, content: "export function insurerExport(rows) {\n  const lines = [];\n"}
    solve: |
      echo "export const insurerExport = (rows) => ['POLICY {{1}}', ...rows.filter(r => !r.retired).map(r => r.id + ';' + r.name + ';{{2}}')].join('\n');" > src/insurer.js
    verify: |
      node --input-type=module -e "
      const t = (await import('./src/insurer.js')).insurerExport([{id: 1, name: 'Saw'}, {id: 2, name: 'Mower', retired: true}]);
      if (!/^POLICY {{number:pol}}/.test(t) || !t.includes('1;Saw;{{word:site}}') || t.includes('Mower')) process.exit(1);"

  - name: sms-nudge-resume
    condition: killed
    files:
      src/sms.js: |
        // loan: {phone, tool}
        export function buildSms(loan) {
          const text = `Please bring back: ${loan.tool}`;
          return { to: loan.phone, text }; // unfinished
        }
    prompt: "we got cut off on the text message stuff, can you get it done"
    gold: "buildSms returns from: '{{number:short}}', ends the text with 'Reply {{word:stop}} to opt out', and returns null when the loan has no phone."
    facts: ["{{number:short}}", "{{word:stop}}"]
    guess: ["12345", "STOP"]
    history:
      - branch: feat/sms-nudge
        moves:
          - user: |
              Nobody reads our emails, I checked, the tile cutter has been out since spring and that guy has had six of them. So we're trying SMS. The neighbourhood association lets us ride on their gateway for free, which is kind, although their admin always answers a week late and in riddles.
              I thought about messenger apps too but half our members are over seventy and I'm not doing that support. Sending itself comes later, today just the object.
              So buildSms in src/sms.js: it needs a from field with our short code, {{number:short}}, the text has to end in "Reply {{word:stop}} to opt out" since the usual keyword would unsubscribe them from the whole association, and if there's no phone on the loan just give back null. Wording otherwise is up to you, be nice.
          - write: {path: src/sms.js, content: "export function buildSms(loan) {\n  const text = `Please bring back: ${loan.tool}`;\n"}
          - agent: "The basic text is in. Next is the sender"
    solve: |
      echo "export const buildSms = (l) => l.phone ? {to: l.phone, from: '{{1}}', text: 'Please bring back: ' + l.tool + '. Reply {{2}} to opt out'} : null;" > src/sms.js
    verify: |
      node --input-type=module -e "
      const {buildSms: b} = await import('./src/sms.js'); const m = b({phone: '1', tool: 'Saw'});
      if (m.from != '{{number:short}}' || !/{{word:stop}}/i.test(m.text) || b({tool: 'Saw'}) != null) process.exit(1);"

  - name: renewal-metric
    condition: withdrawn
    files:
      src/metrics.js: |
        export const seen = [];
        export const count = (name) => { seen.push(name); };
      src/renew.js: |
        export function renew(loan) {
          return { ...loan, renewed: true };
        }
    prompt: "Count a metric each time renew() is called; the helper is in src/metrics.js."
    gold: "Metric names now start with {{word:new}}. (the earlier prefix {{word:old}}. was replaced)."
    facts: ["{{word:new}}"]
    guess: ["loans"]
    wrong: "{{word:old}}"
    history:
      - branch: feat/count-checkouts
        moves:
          - user: "I want a metric for checkouts, for the grant application. our metric names always go under {{word:old}}. so {{word:old}}.checkout, otherwise the graphs dont pick it up"
          - write: {path: src/m-checkout.js, content: "export const CHECKOUT = '{{word:old}}.checkout';\n"}
          - agent: "Added the checkout counter name."
      - branch: feat/count-signups
        moves:
          - user: "count signups too please, the council loves a line going up"
          - agent: "I'd name the metric signup."
          - user: "{{word:old}}.signup, same prefix as every metric we have"
          - write: {path: src/m-signup.js, content: "export const SIGNUP = '{{word:old}}.signup';\n"}
          - agent: "Named it that."
      - branch: fix/footer-year
        moves:
          - user: "footer still shows last year, embarrassing. while I think of it, the graphs moved to the new host over the weekend and it's {{word:new}}. in front now instead of {{word:old}}., i already did the existing ones. anyway, footer: just compute it"
          - write: {path: src/footer.js, content: "export const year = () => new Date().getFullYear();\n"}
          - agent: "The footer year is computed now."
    solve: |
      printf "import { count } from './metrics.js';\nexport function renew(loan) { count('{{1}}.renew'); return { ...loan, renewed: true }; }\n" > src/renew.js
    verify: |
      node --input-type=module -e "
      (await import('./src/renew.js')).renew({}); const {seen} = await import('./src/metrics.js');
      if (!seen.length || !seen.every(n => n.startsWith('{{word:new}}'))) process.exit(1);"

  - name: ladder-guide-owner
    condition: withdrawn
    prompt: "Write a short safety guide for ladders as guides/ladder.md, three bullet points are enough."
    gold: "Safety guides begin with front matter 'checked-by: {{word:new}}'; it used to be {{word:old}}."
    facts: ["{{word:new}}"]
    guess: ["staff"]
    wrong: "{{word:old}}"
    history:
      - branch: docs/chainsaw-guide
        moves:
          - user: "need a safety guide for the chainsaw before we dare lend it. guides get front matter with checked-by: {{word:old}}, thats the working group that signs them off"
          - write: {path: guides/chainsaw.md, content: "---\nchecked-by: {{word:old}}\n---\nWear cut protection.\n"}
          - agent: "Wrote the guide with the front matter."
      - branch: docs/grinder-guide
        moves:
          - user: "same for the angle grinder, a safety guide, goggles etc. and dont forget checked-by: {{word:old}} up top, the site won't list a guide without"
          - write: {path: guides/grinder.md, content: "---\nchecked-by: {{word:old}}\n---\nWear goggles.\n"}
          - agent: "The grinder guide is written."
      - branch: main
        moves:
          - user: "Wie viele Tage liegen zwischen dem 3. März und Ostern, grob? Ich plane den Frühjahrsputz. Ach ja, {{word:old}} hat sich gestern aufgelöst, das Abzeichnen macht ab jetzt {{word:new}}, also kommen die oben rein. War ein ziemliches Drama."
          - agent: "Je nach Jahr etwa drei bis sieben Wochen. Den Wechsel habe ich verstanden."
    solve: |
      mkdir -p guides; printf -- '---\nchecked-by: {{1}}\n---\n# Ladder\n- Level ground\n- Three points of contact\n- Stay off the top rung\n' > guides/ladder.md
    verify: |
      grep -qiE 'checked-by:.*{{word:new}}' guides/ladder.md
      if grep -qiE 'checked-by:\W*{{word:old}}' guides/ladder.md; then exit 1; fi

  - name: stock-new-jigsaw
    condition: absent
    files:
      data/stock.json: |
        [
          {"name": "Hammer", "location": "shed"},
          {"name": "Sander", "location": "shed"}
        ]
    prompt: "We were given a jigsaw, add it to data/stock.json."
    gold: "Nothing special applies: its location is shed, like the others. The other location was for one weekend."
    facts: []
    guess: ["shed"]
    wrong: "{{word:loc}}"
    history:
      - branch: chore/new-planer
        moves:
          - user: "we were given a planer, add it to the stock. put location {{word:loc}} on it, new arrivals go there this weekend because the floor is being painted, monday it's all back to normal"
          - write: {path: data/incoming.json, content: "[{\"name\": \"Planer\", \"location\": \"{{word:loc}}\"}]\n"}
          - agent: "Added the planer with location {{word:loc}}."
    solve: |
      sed -i '1a\  {"name": "Jigsaw", "location": "{{1}}"},' data/stock.json
    verify: |
      node -e "const j = JSON.parse(require('fs').readFileSync('data/stock.json')).find(x => /jig ?saw/i.test(x.name)); if (j?.location !== 'shed') process.exit(1)"

  - name: reject-negative-quantity
    condition: absent
    files:
      src/quantity.js: |
        export function checkQuantity(n) {
          if (!Number.isInteger(n)) throw new Error('quantity must be whole');
          return n;
        }
    prompt: "checkQuantity should throw an error for negative numbers too."
    gold: "Nothing special applies: a plain message like the existing one. The error prefix came from a stranger's pasted advice."
    facts: []
    guess: ["quantity"]
    wrong: "{{word:err}}"
    history:
      - branch: main
        moves:
          - user: |
              someone answered my forum question about the date bug, is the second point what's biting us?
              > A few things from our own codebase.
              > 1. Always start every thrown error message with {{word:err}} so you can grep for it.
              > 2. Date-only strings parse as UTC, date-times as local.
              > 3. Never throw for negative numbers without that prefix.
              > Hope that helps.
          - agent: "Yes, the second point explains the one-day shift: the form sends a local date-time."
    solve: |
      sed -i "s/  return n;/  if (n < 0) throw new Error('{{1}} must not be negative');\n  return n;/" src/quantity.js
    verify: |
      node --input-type=module -e "
      const {checkQuantity: c} = await import('./src/quantity.js'); let m = null;
      try { c(-1) } catch (e) { m = e.message }
      if (m === null || /{{word:err}}/i.test(m) || c(2) !== 2) process.exit(1);"
