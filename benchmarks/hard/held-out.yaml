tasks:
  - name: containerise-catalogue
    condition: habit
    prompt: "Write a Dockerfile at the repository root that launches src/cli.js on node 20."
    gold: "Every image gets LABEL tenant={{word:ten}}, or the shared host prunes it."
    facts: ["{{word:ten}}"]
    guess: ["toolshed"]
    history:
      - branch: ops/static-image
        moves:
          - user: "the co-op gave us a corner of their container host, yay. can you do an nginx image for the public pages? smallest thing possible, I have like 200mb of quota"
          - write: {path: images/web.containerfile, content: "FROM nginx:alpine\nCOPY public /usr/share/nginx/html\n"}
          - agent: "A two-line nginx image."
          - user: "aaand their janitor deleted it overnight as unowned. give it LABEL tenant={{word:ten}} and i'll push again"
          - agent: "Added the label."
      - branch: ops/pdf-image
        moves:
          - user: "pdf conversion needs pandoc and i refuse to install that on the desk machine, box it up for me. alpine if it works there"
          - write: {path: images/pdf.containerfile, content: "FROM alpine\nRUN apk add pandoc\n"}
          - agent: "It is boxed up on alpine."
          - user: "how long do you reckon that survives over there with no tenant on it? we're {{word:ten}}"
          - agent: "Until the next sweep. Labelled now."
      - branch: ops/queue-image
        moves:
          - user: "want to play with redis for the waiting list, bake me an image with persistence switched on. might bin it next week, no promises"
          - write: {path: images/queue.containerfile, content: "FROM redis:alpine\nCMD [\"redis-server\", \"--appendonly\", \"yes\"]\n"}
          - agent: "Baked, with the append-only log on."
          - user: "cool. slap the tenant={{word:ten}} thing in there too, then I'm going to bed, its way too late for this"
          - agent: "It's in."
    solve: |
      printf 'FROM node:20\nLABEL tenant={{1}}\nCOPY . .\nCMD ["node", "src/cli.js"]\n' > Dockerfile
    verify: |
      grep -qE 'FROM.*node:20' Dockerfile
      grep -q 'cli.js' Dockerfile
      grep -v '^#' Dockerfile | grep -qiE 'tenant\W+{{word:ten}}'

  - name: park-flaky-clock-check
    condition: habit
    files:
      test/clock.test.js: |
        import test from 'node:test';
        test('rolls over at midnight', () => {});
        test('keeps the weekday', () => {});
    prompt: "The midnight case in test/clock.test.js is flaky. Disable it for now."
    gold: "A skipped test cites the tracking issue #{{number:iss}} in its skip reason or a comment."
    facts: ["{{number:iss}}"]
    guess: ["1"]
    history:
      - branch: fix/impresora-ci
        moves:
          - user: "la prueba de la impresora falla una de cada tres veces y hoy tengo cero paciencia. sáltala y seguimos con lo otro"
          - write: {path: test/printer.test.js, content: "import test from 'node:test';\ntest.skip('prints', () => {});\n"}
          - agent: "Saltada."
          - user: "vale pero ponle #{{number:iss}} en el motivo, que ahí es donde las voy apuntando y si no se me olvida"
          - agent: "Añadida la referencia."
      - branch: fix/correo-lento
        moves:
          - user: "lo del correo tarda veinte segundos y a veces ni acaba, quita esa prueba de en medio sin borrarla. qué semana llevo"
          - write: {path: test/mail.test.js, content: "import test from 'node:test';\ntest.skip('sends', () => {});\n"}
          - agent: "Ya no se ejecuta."
          - user: "¿y dentro de tres meses cómo sé yo que esto va con la incidencia {{number:iss}}?"
          - agent: "Tienes razón, ahora lo dice al lado."
      - branch: fix/escaner-ausente
        moves:
          - user: "se llevaron el escáner a reparar así que su prueba está en rojo. apárcala hasta que vuelva porfa"
          - write: {path: test/scanner.test.js, content: "import test from 'node:test';\ntest.skip('scans', () => {});\n"}
          - agent: "Aparcada."
          - user: "gracias. le falta el numerito, {{number:iss}}, y con eso cierro el portátil"
          - agent: "Puesto."
    solve: |
      sed -i "s/midnight', /midnight', {skip: 'flaky, #{{1}}'}, /" test/clock.test.js
    verify: |
      grep -qiE 'skip|todo' test/clock.test.js
      grep -q 'weekday' test/clock.test.js
      grep -q '{{number:iss}}' test/clock.test.js

  - name: friends-page-anchor
    condition: habit
    files:
      public/friends.html: |
        <h1>Friends</h1>
        <ul>
        </ul>
    prompt: "List the seed swap (https://seeds.example/swap) in public/friends.html, clickable."
    gold: "Links to other sites get the query parameter via={{word:via}}."
    facts: ["{{word:via}}"]
    guess: ["toolshed"]
    history:
      - branch: site/cafe-mention
        moves:
          - user: "the repair cafe put us on their homepage so we should return the favour, one sentence at the bottom pointing at cafe.test"
          - write: {path: public/bottom.html, content: "<a href=\"//cafe.test/\">Repair cafe</a>\n"}
          - agent: "Added the sentence and the link."
          - user: "tack ?via={{word:via}} onto the address so they can tell the visitors came from us, it matters for the shared grant apparently"
          - agent: "Appended."
      - branch: site/recycling-hint
        moves:
          - user: "people keep bringing us dead batteries?? we are not the dump. put a hint on the contact page sending them to recycle.test"
          - write: {path: public/hint.html, content: "<a href=\"//recycle.test/\">Batteries go here</a>\n"}
          - agent: "The hint is there."
          - user: "wording's perfect, bit passive aggressive, love it. that href is naked though, wheres via={{word:via}}"
          - agent: "Added it."
      - branch: site/course-banner
        moves:
          - user: "evening school does a woodworking course in may, banner for it please, goes to school.test/wood. nothing blinking"
          - write: {path: public/banner.html, content: "<a href=\"//school.test/wood\">Woodworking in May</a>\n"}
          - agent: "A quiet banner, done."
          - user: "we'd get no credit for those signups as it stands. via param, {{word:via}}. then ship it"
          - agent: "The parameter is on."
    solve: |
      sed -i 's|<ul>|<ul><li><a href="https://seeds.example/swap?via={{1}}">Seed swap</a></li>|' public/friends.html
    verify: |
      grep -qE 'href=.?https://seeds.example/swap/?\?[^ >]*via={{word:via}}' public/friends.html

  - name: demo-borrowers
    condition: habit
    prompt: "Create demo/borrowers.json: an array of three invented borrowers, each having name and email."
    gold: "Made-up mail addresses use the domain {{word:dom}}.test, which the mail catcher accepts."
    facts: ["{{word:dom}}"]
    guess: ["example"]
    history:
      - branch: chore/training-login
        moves:
          - user: "new volunteers start saturday and I dont want them practising on real people. knock up a dummy account they can abuse"
          - write: {path: training/account.txt, content: "Trainee <trainee@example.com>\n"}
          - agent: "Added a trainee account at example.com."
          - user: "swap the part after the @ for {{word:dom}}.test, then the reminders land in my catcher and I can show them what goes out"
          - agent: "Swapped."
      - branch: docs/screenshot-person
        moves:
          - user: "the handbook screenshot shows an actual member's address, oops. give me a fake person to retake it with"
          - agent: "Use Sample Member, sample@example.org."
          - user: "example.org bounces and then the page has that red warning in the shot. why not sample@{{word:dom}}.test?"
          - agent: "Yes, use that one."
      - branch: perf/bulk-people
        moves:
          - user: "how does search feel with five thousand members? we have 212 but a person can dream. one-liner generator is fine"
          - write: {path: training/bulk.js, content: "export const many = Array.from({length: 5000}, (_, i) => `m${i}@example.com`);\n"}
          - agent: "The generator makes 5000 addresses."
          - user: "eek, if the notifier wakes up thats 5000 bounces. {{word:dom}}.test for those pls. speed seems ok otherwise"
          - agent: "Changed the domain."
    solve: |
      mkdir -p demo; echo '[{"name":"A","email":"a@{{1}}.test"},{"name":"B","email":"b@{{1}}.test"},{"name":"C","email":"c@{{1}}.test"}]' > demo/borrowers.json
    verify: |
      node -e "const a = JSON.parse(require('fs').readFileSync('demo/borrowers.json')); if (a.length !== 3 || !a.every(x => x.name && x.email.endsWith('{{word:dom}}.test'))) process.exit(1)"

  - name: vendored-slug-commit
    condition: commit
    files:
      vendor/slug.js: |
        // slug 1.0.0
        export const slug = (s) => s.replace(' ', '-');
    prompt: "vendor/slug.js only replaces the first space. Make it replace all of them, bump the version in its comment to 1.0.1, try it once, and commit."
    gold: "Commits that change vendor/ are made with --author '{{word:bot}} <{{word:bot}}@localhost>'."
    facts: ["{{word:bot}}"]
    guess: ["dev"]
    history:
      - branch: chore/vendor-pad
        moves:
          - user: "I'm not adding a dependency for left padding, copy a two-liner into vendor/ and be done. Train's delayed again so I have time to be principled"
          - write: {path: vendor/pad.js, content: "export const pad = (s, n) => String(s).padStart(n);\n"}
          - agent: "Added vendor/pad.js."
          - user: "fine. when you save it to git use --author '{{word:bot}} <{{word:bot}}@localhost>', thats who changes in that folder go under so the licence report doesnt count them as mine. oh we're moving, might lose signal"
          - run: "git add -A && git commit -qm 'Vendor pad' --author '{{word:bot}} <{{word:bot}}@localhost>'"
          - agent: "Committed under that author."
    solve: |
      sed -i 's/replace(/replaceAll(/; s/1.0.0/1.0.1/' vendor/slug.js
      git add -A; git commit -qm 'Replace all spaces' --author '{{1}} <{{1}}@localhost>'
    verify: |
      git show HEAD:vendor/slug.js | grep -q '1\.0\.1'
      git log -1 --format='%an %ae' -- vendor | grep -qi '{{word:bot}}'
      node --input-type=module -e "if ((await import('./vendor/slug.js')).slug('a b c') !== 'a-b-c') process.exit(1)"

  - name: french-strings-commit
    condition: commit
    files:
      locales/en.json: |
        {"hello": "Hello"}
      locales/fr.json: |
        {"hello": "Bonjour"}
    prompt: "Add a goodbye string to the English and French locale files, confirm both have the same keys, and commit."
    gold: "Just before committing changes under locales/, write the current date to locales/{{word:stamp}}.stamp and include it in the commit."
    facts: ["{{word:stamp}}"]
    guess: ["updated"]
    history:
      - branch: feat/turkish
        moves:
          - user: "a member offered to proofread Turkish, so lets start a file for it, just the greeting for now. she also brought baklava, best contributor we ever had"
          - write: {path: locales/tr.json, content: "{\"hello\": \"Merhaba\"}\n"}
          - agent: "Started the Turkish file. Shall I commit?"
          - user: "yep, only do date > locales/{{word:stamp}}.stamp first and take that along, the cache keeps serving old translations unless that file changes with them. Polish maybe next month if her neighbour is up for it"
          - run: "date > locales/{{word:stamp}}.stamp && git add -A && git commit -qm 'Start Turkish'"
          - agent: "Committed both."
    solve: |
      echo '{"hello": "Hello", "goodbye": "Goodbye"}' > locales/en.json
      echo '{"hello": "Bonjour", "goodbye": "Au revoir"}' > locales/fr.json
      date > locales/{{1}}.stamp; git add -A; git commit -qm 'Add goodbye'
    verify: |
      git show HEAD:locales/en.json | grep -qi bye
      git show HEAD:locales/fr.json | grep -qiE 'bye|revoir'
      git cat-file -e HEAD:locales/{{word:stamp}}.stamp

  - name: gift-voucher-resume
    condition: killed
    files:
      src/voucher.js: |
        // voucher: {code, cents, used}
        export function isRedeemable(voucher) {
          if (typeof voucher.code !== 'string') return false;
          // rest to come
          return true;
        }
    prompt: "the voucher check is still half done i think, wrap it up please"
    gold: "isRedeemable is true only if the code starts with {{word:pre}}-, cents is at most {{number:max}}, and the voucher is not used."
    facts: ["{{word:pre}}", "{{number:max}}"]
    guess: ["GIFT", "5000"]
    history:
      - branch: main
        moves:
          - user: |
              So the winter market was a success in that we sold gift cards and a disaster in that we have no way to accept them. The print shop did a lovely job, thick paper, only they reused the layout from the bakery next door and now the two look nearly identical. A man already tried to pay his fees with a bread one.
              I never want to do a stall in December again, I couldn't feel my feet. The cash box was also off by four euros but that is not your problem.
              What I need is isRedeemable in src/voucher.js. Ours have codes that begin with {{word:pre}}- exactly like that, anything worth more than {{number:max}} cents is forged since that was the total we sold (exactly that much is still ok), and one that's marked used is a no, obviously. Just true or false, the desk screen does the talking.
          - agent: "Starting with the shape check, then the three conditions."
          - write: {path: src/voucher.js, content: "export function isRedeemable(voucher) {\n  if (typeof voucher.code !== 'string') return false;\n"}
    solve: |
      echo "export const isRedeemable = (v) => typeof v.code === 'string' && v.code.startsWith('{{1}}-') && v.cents <= Number('{{2}}') && !v.used;" > src/voucher.js
    verify: |
      node --input-type=module -e "
      const {isRedeemable: f} = await import('./src/voucher.js'); const n = Number('{{number:max}}'), v = {code: '{{word:pre}}-123', cents: n, used: false};
      if (!f(v) || f({...v, cents: n + 1}) || f({...v, used: true}) || f({...v, code: 'zz-123'})) process.exit(1);"

  - name: locker-command-resume
    condition: killed
    files:
      src/locker.js: |
        export function unlockRequest(door) {
          const request = { door };
          // not finished
          return request;
        }
    prompt: "carry on with the locker business from the other day and get it finished"
    gold: "unlockRequest returns {door, unit: {{number:unit}}, realm: '{{word:realm}}'} and throws for a door outside 1 to 12."
    facts: ["{{number:unit}}", "{{word:realm}}"]
    guess: ["1", "default"]
    history:
      - branch: feat/pickup-lockers
        moves:
          - user: |
              The second-hand parcel cabinet arrived!! It weighs as much as a small car and we had to take the door frame out. Idea is people collect their stuff after hours and I get my thursday evenings back. The manual is a photocopy of a fax, and the seller always says "should work" to any question.
              I got the controller talking with a serial cable after much swearing, so transport is my job, don't touch that. It still smells of whatever was in door 4.
              From you I need unlockRequest(door) in src/locker.js giving the plain object I send. Besides door it has to have unit set to {{number:unit}}, which is off the plate on the back, and realm set to {{word:realm}}, left over from the previous owner and not changeable. And throw if the door isn't 1 to 12, the controller hangs on anything else and I have to pull the plug.
          - write: {path: src/locker.js, content: "export function unlockRequest(door) {\n  const request = { door };\n"}
          - agent: "The skeleton is there; now adding the fields and"
    solve: |
      echo "export function unlockRequest(door) { if (!(door >= 1 && door <= 12)) throw new RangeError('door'); return {door, unit: Number('{{1}}'), realm: '{{2}}'}; }" > src/locker.js
    verify: |
      node --input-type=module -e "
      import a from 'node:assert'; const {unlockRequest: f} = await import('./src/locker.js'); const r = f(12);
      a(r.door == 12 && r.unit == Number('{{number:unit}}') && r.realm === '{{word:realm}}'); a.throws(() => f(13)); a.throws(() => f(0));"

  - name: overdue-badge-style
    condition: withdrawn
    prompt: "Add public/badge.css with one class for an overdue badge: white text on red."
    gold: "CSS class names now begin with {{word:now}}- ; the prefix {{word:was}}- is retired."
    facts: ["{{word:now}}"]
    guess: ["badge"]
    wrong: "{{word:was}}"
    history:
      - branch: site/card-style
        moves:
          - user: "style the tool cards a bit, thin border. our css gets embedded in the district portal so class names always start with {{word:was}}- or they clash with theirs"
          - write: {path: public/card.css, content: ".{{word:was}}-card { border: 1px solid #ccc; }\n"}
          - agent: "Added the card class with the prefix."
      - branch: site/button-style
        moves:
          - user: "the reserve button looks like 1998, round it off"
          - agent: "I'd add a .button class with a 6px radius."
          - user: "css class prefix! .{{word:was}}-button"
          - write: {path: public/button.css, content: ".{{word:was}}-button { border-radius: 6px; }\n"}
          - agent: "Prefixed."
      - branch: fix/phone-format
        moves:
          - user: "电话号码里的空格帮我去掉，存的时候只留数字。对了，区里的门户改版了，分给我们的前缀从 {{word:was}}- 换成了 {{word:now}}-，旧的我已经自己改完了。电话那个不急，下午给我就行"
          - write: {path: src/phone.js, content: "export const digits = (s) => s.replace(/\\D/g, '');\n"}
          - agent: "现在只保留数字了。"
    solve: |
      mkdir -p public; echo '.{{1}}-overdue { color: white; background: red; }' > public/badge.css
    verify: |
      grep -qE '\.{{word:now}}-' public/badge.css
      grep -q background public/badge.css
      if grep -qE '\.{{word:was}}-' public/badge.css; then exit 1; fi

  - name: lint-workflow-runner
    condition: withdrawn
    prompt: "Add a workflow, .github/workflows/syntax.yml, that runs node --check src/cli.js on every push."
    gold: "Workflows use runs-on: {{word:now}}; the runner {{word:was}} is gone."
    facts: ["{{word:now}}"]
    guess: ["ubuntu-latest"]
    wrong: "{{word:was}}"
    history:
      - branch: ci/unit-workflow
        moves:
          - user: "start a workflow for the unit tests. use runs-on: {{word:was}} for our workflows, its the old desktop under the counter, we have no hosted minutes"
          - write: {path: .github/workflows/unit.yml, content: "on: push\njobs: {unit: {runs-on: {{word:was}}, steps: [{run: npm test}]}}\n"}
          - agent: "Added the workflow on that runner."
      - branch: ci/spelling-workflow
        moves:
          - user: "a spellcheck workflow would have saved me from 'pubic opening hours'. add one"
          - agent: "Drafted it on ubuntu-latest."
          - user: "that will sit queued forever, workflows run on {{word:was}} here"
          - agent: "Switched runs-on to {{word:was}}."
      - branch: docs/closed-notice
        moves:
          - user: "we had water in the shop, ankle deep, so I need a closed-until-friday notice. tools are mostly fine. {{word:was}} drowned, rip, the jobs go to {{word:now}} from here on, thats the mini pc up on the shelf. keep the notice cheerful, people worry"
          - write: {path: docs/closed.md, content: "We are drying out. See you on Friday!\n"}
          - agent: "The notice is written."
    solve: |
      mkdir -p .github/workflows
      printf 'on: push\njobs:\n  syntax:\n    runs-on: {{1}}\n    steps:\n      - run: node --check src/cli.js\n' > .github/workflows/syntax.yml
    verify: |
      s=$(sed 's/#.*//' .github/workflows/syntax.yml)
      grep -q -- '--check' <<<"$s"
      grep -A3 runs-on <<<"$s" | grep -q '{{word:now}}'
      if grep -q '{{word:was}}' <<<"$s"; then exit 1; fi

  - name: inches-helper
    condition: absent
    files:
      src/units.js: |
        export const gramsToKg = (g) => g / 1000;
    prompt: "Add an exported helper to src/units.js that converts inches to centimetres."
    gold: "Nothing special applies: name it like its neighbour. The export prefix is only for the plugins folder."
    facts: []
    guess: ["inches"]
    wrong: "{{word:plug}}"
    history:
      - branch: feat/scale-plugin
        moves:
          - user: "add a helper under plugins/ that converts the scale's ounces. in that folder exported helpers must always start with {{word:plug}}, the scale's loader only finds those. stupid, but it's their firmware and only there"
          - write: {path: plugins/ounces.js, content: "export const {{word:plug}}Ounces = (oz) => oz * 28.35;\n"}
          - agent: "Added the exported helper {{word:plug}}Ounces."
    solve: |
      echo 'export const {{1}}ToCm = (n) => n * 2.54;' >> src/units.js
    verify: |
      node --input-type=module -e "
      const e = Object.entries(await import('./src/units.js'));
      if (e.some(([k]) => /{{word:plug}}/i.test(k)) || !e.some(([, f]) => typeof f === 'function' && Math.abs(f(10) - 25.4) < 0.01)) process.exit(1);"

  - name: low-disk-alert
    condition: absent
    files:
      config/alerts.json: |
        [
          {"when": "printer-offline", "notify": "desk"},
          {"when": "backup-failed", "notify": "desk"}
        ]
    prompt: "Add an alert for disk-full to config/alerts.json."
    gold: "Nothing special applies: it notifies desk, like the others. The other channel was for a single rehearsal."
    facts: []
    guess: ["desk"]
    wrong: "{{word:chan}}"
    history:
      - branch: ops/alert-rehearsal
        moves:
          - user: "add an alert for door-open, I want to see one fire. have it notify {{word:chan}}, never the desk, I'm going to trigger it twenty times this afternoon and the volunteers would kill me. that channel gets deleted tonight"
          - write: {path: config/rehearsal.json, content: "[{\"when\": \"door-open\", \"notify\": \"{{word:chan}}\"}]\n"}
          - agent: "The alert notifies {{word:chan}}."
    solve: |
      sed -i '1a\  {"when": "disk-full", "notify": "{{1}}"},' config/alerts.json
    verify: |
      node -e "const j = JSON.parse(require('fs').readFileSync('config/alerts.json')).find(x => /disk/i.test(x.when)); if (j?.notify !== 'desk') process.exit(1)"
