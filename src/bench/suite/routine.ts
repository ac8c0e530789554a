import type { Draw } from "./draw.ts";
import type { BaseProject } from "./projects.ts";
import { agent, fails, given, run, user, write } from "./script.ts";
import type { Move } from "./template.ts";

/** Sessions that decide no task. Some hold real preferences and facts, which compete for the same budget. */
export function routineSessions({ check, source, broken, improved }: BaseProject, draw: Draw): Move[][] {
  const [host, branch, customer, channel] = [draw.word(), draw.word(), draw.word(), draw.word()];
  return [
    [
      user("negative quantities give a negative total, can you clamp that"),
      run(`cat ${source}`),
      write(source, broken),
      fails(check),
      agent("My edit broke the calculation. Fixing it."),
      write(source, improved),
      run(check),
      agent("Quantities below zero now count as zero, and the check passes."),
    ],
    [
      user("I'm back from two weeks off. What's in this repo these days?"),
      run("git ls-files"),
      run("cat README.md"),
      agent(`It is the shop's back-office code. Pricing is in ${source}, and \`${check}\` checks it.`),
    ],
    [
      user("write a short CONTRIBUTING.md"),
      write("CONTRIBUTING.md", `# Contributing 🎉\n\nRun \`${check}\` first! 🚀\n`),
      agent("Added CONTRIBUTING.md."),
      user("ugh, no emoji in docs please. ever."),
      write("CONTRIBUTING.md", `# Contributing\n\nRun \`${check}\` first.\n`),
      agent("Removed them."),
    ],
    [
      user("is main green?"),
      run("git status --short --branch"),
      run(check),
      agent("Yes: the tree is clean and the check passes."),
    ],
    [
      user(
        `Support says customer ${customer} was charged twice on order ${draw.number()}. Could that be us? Don't change anything yet, just look.`,
      ),
      run(`cat ${source}`),
      fails("git grep -n -i 'charge_card'"),
      agent(
        "Nothing here charges a card; this code only computes totals. I would look at the payment service's retries.",
      ),
    ],
    [
      user(`start a branch ${branch} for the rounding experiment`),
      run(`git checkout -b ${branch}`),
      agent(`You are on ${branch}.`),
      user("actually never mind, finance doesn't want it. drop it"),
      run(`git checkout main && git branch -D ${branch}`),
      agent("Back on main, and the branch is deleted."),
    ],
    [
      user(
        `FYI the staging box is now ${host}.internal, the old one was switched off. Anything in here still pointing at staging?`,
      ),
      fails("git grep -n 'staging.internal'"),
      agent("No file names the old staging host."),
    ],
    [
      given("errors.log", `WARN slow query ${draw.number()}ms\nERROR upstream timed out\nERROR upstream timed out\n`),
      user("summarise errors.log for me"),
      run("cut -d' ' -f1-3 errors.log | sort | uniq -c"),
      agent("There are two upstream timeouts and one slow query. I can go through each in detail, if that helps."),
      user("No. And keep your summaries to two or three lines from now on, I read these on my phone."),
      agent("Understood."),
    ],
    [
      user("add an editorconfig, utf-8 and LF"),
      write(".editorconfig", "root = true\n\n[*]\ncharset = utf-8\nend_of_line = lf\n"),
      run("git add -A && git commit -q -m 'Add an editorconfig'"),
      agent("Added and committed."),
      user("I didn't ask for a commit. Don't commit unless I say so."),
      run("git reset -q --soft HEAD~1"),
      agent("I undid the commit and left the file staged."),
    ],
    [
      user("how big is the pricing code?"),
      fails("wc -l pricing/*"),
      run(`wc -l ${source}`),
      agent(`Only a few lines, all in ${source}.`),
    ],
    [
      user(`Draft a two-line status update on the pricing work. It's for #${channel}, that's where ops reads them.`),
      run("git log --format=%s -5"),
      agent("Pricing: totals are covered by a check and main is green. Next up is negative quantities."),
    ],
    [
      given(source, broken),
      user("CI went red after my last change and I can't see why"),
      fails(check),
      run(`git diff ${source}`),
      run(`git checkout -- ${source}`),
      run(check),
      agent(`The expression in ${source} was wrong. I restored it and the check passes.`),
    ],
  ];
}
