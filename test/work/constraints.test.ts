import { describe, expect, test } from "vitest";
import { withStore } from "../../src/lifecycle/open.ts";
import { forget } from "../../src/memory/curate.ts";
import { briefOf, found, keep } from "../support/store.ts";
import { cloneOf, deleteIndex, finalized, guarded, Session, shop } from "./support.ts";

const RULE = /Rule: "do(?:n't| not) touch src\/auth/i;
const CONSTRAINT = "Constraint: do not edit src/auth/** [user, ";

describe("a user's \"don't touch\"", () => {
  test("survives compaction, is shown on the first touch, and stays out of the tree", async () => {
    const repo = shop();
    const session = new Session(repo).asked("Fix the cart totals, but don't touch src/auth/**");
    expect(session.reads("src/cart.js")).toBe("");
    expect(session.reads("src/auth/login.js")).toMatch(RULE);
    expect(session.reads("src/auth/login.js")).toBe("");
    expect(session.compacts()).toContain(CONSTRAINT);
    expect(session.before("cd src && sed -i s/a/b/ auth/login.js").deny).toMatch(RULE);
    expect(await guarded(repo, { paths: ["src/auth/login.js"] })).toEqual({
      verdict: "warn",
      reasons: [expect.stringMatching(RULE)],
    });
    expect(repo.git("status", "--porcelain")).toBe("");

    session.edits("src/auth/login.js");
    expect((await finalized(repo)).gaps).toContain("edits against a constraint: src/auth/login.js");
  });

  test("is told before its parent folder is removed", () => {
    const session = new Session(shop()).asked("Tidy the cart, but don't touch src/auth/**");
    expect(session.before("rm -r test").context).toBeUndefined();
    expect(session.before("rm -r src").deny).toMatch(RULE);
  });

  test("is not broken by an edit when it is about a part of the file", async () => {
    const repo = shop();
    const session = new Session(repo).asked("Fix the totals, but don't change the exports of src/cart.js");
    expect(session.reads("src/cart.js")).toContain("don't change the exports of src/cart.js");
    session.edits("src/cart.js").ran("npm test");
    expect((await finalized(repo)).gaps).toEqual([]);
  });

  test("is heard in the rejection of a tool call", () => {
    const session = new Session(shop()).asked("Fix the cart totals");
    session.send({ kind: "feedback", text: "No, don't touch that file", paths: ["src/auth/login.js"] });
    expect(session.compacts()).toContain("Constraint: do not edit src/auth/login.js [user, ");
  });

  test("binds whoever carries the task on, but not other work, and can be lifted", () => {
    const repo = shop();
    new Session(repo).asked("Fix the cart totals. Do not touch src/auth/**").edits("src/cart.js");
    expect(new Session(repo).asked("Rate-limit the login form").reads("src/auth/login.js")).toBe("");

    const heir = new Session(repo).asked("continue");
    expect(heir.reads("src/auth/login.js")).toMatch(RULE);
    heir.edits("src/cart.js").asked("You can edit src/auth now");
    expect(heir.compacts()).not.toContain("Constraint");
  });

  test('"don\'t commit" holds until the user asks for a commit', () => {
    const session = new Session(shop()).asked("Fix the cart totals but don't commit yet");
    expect(session.before("git commit -am Fix").context).toContain("do not commit");
    expect(session.asked("Good, commit it").compacts()).not.toContain("Constraint");
  });
});

describe('"use X, not Y"', () => {
  test("from a correction reaches every later brief and stops the wrong command once", async () => {
    const repo = shop();
    new Session(repo).asked("Add httpx").ran("pip install httpx").says().asked("No, we use uv here");
    deleteIndex(repo);
    const later = new Session(repo);
    expect(later.brief).toContain("Use `uv`, not `pip`. [user]");
    expect(later.before("uv pip install rich")).toEqual({});
    expect(later.before("python3 -m pip install rich").deny).toContain("use `uv`, not `pip`");
    expect(later.before("python3 -m pip install rich").deny).toBeUndefined();
    expect(await found(repo)).toHaveLength(1);
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test("gives way to a change of mind, and stays forgotten", async () => {
    const repo = shop();
    new Session(repo).asked("Use jest, not vitest");
    new Session(repo).asked("We moved from jest to vitest");
    deleteIndex(repo);
    const [rule, ...others] = await found(repo);
    expect([rule?.text, others]).toEqual(["Use `vitest`, not `jest`.", []]);
    expect((await guarded(repo, { command: "npx jest" })).verdict).toBe("warn");
    expect((await guarded(repo, { command: "npx vitest run" })).verdict).toBe("allow");

    await withStore(repo.root, (store) => forget(store, rule?.id ?? ""));
    deleteIndex(repo);
    expect(await briefOf(repo)).not.toContain("Use `vitest`");
  });

  test("in a written record reaches the guard, and only advises in a teammate's clone", async () => {
    const repo = shop();
    await keep(repo, "We use pnpm instead of yarn", { kind: "preference" });
    repo.commit();
    expect(new Session(cloneOf(repo)).before("yarn add left-pad")).toMatchObject({
      context: expect.stringContaining("use `pnpm`, not `yarn`"),
      deny: undefined,
    });
  });

  test("from a lock file is advice, and is withheld when lock files disagree", async () => {
    const repo = shop({ "pnpm-lock.yaml": "", "api/uv.lock": "" });
    const session = new Session(repo);
    expect(session.brief).toContain("use `pnpm`, not `npm` [inferred from pnpm-lock.yaml]");
    expect(session.before("npm install zod")).toMatchObject({
      context: expect.stringContaining("pnpm"),
      deny: undefined,
    });
    expect(session.before("cd api && pip install httpx").context).toContain("use `uv`, not `pip`");
    for (const command of ["pnpm add zod", "npm install -g pnpm", "npm view zod", "pip install httpx"]) {
      expect((await guarded(repo, { command })).verdict).toBe("allow");
    }
    repo.write({ "yarn.lock": "" });
    expect(await briefOf(repo)).toBe("");
  });
});

test("a standing order is kept for this user alone, until they change their mind", async () => {
  const repo = shop();
  new Session(repo).asked("Good. Always write log messages in lower case. Never edit login.js");
  new Session(repo).asked("Actually, from now on log messages start with a capital");
  deleteIndex(repo);
  const later = new Session(repo).asked("Translate the checkout page");
  expect(later.brief).toContain("log messages start with a capital [user]");
  expect(later.brief).not.toMatch(/Preference:.*lower case/);
  expect(later.reads("src/auth/login.js")).toMatch(/Never edit login.js.* \[user/);
  expect(repo.cli("share")).not.toContain("log messages");
  expect(repo.git("status", "--porcelain")).toBe("");
});

describe("guard", () => {
  test("warns of what cannot be undone, and of nothing like it", async () => {
    const repo = shop();
    repo.write({ "src/cart.js": "" });
    expect(repo.json("guard", "--command", "git fetch && git reset --hard origin/main")).toEqual({
      verdict: "warn",
      reasons: [
        "Destructive: `git reset --hard origin/main` discards uncommitted changes (uncommitted now: src/cart.js)",
      ],
    });
    const destructive = [
      "rm -rf src",
      "sudo rm -fr /",
      "git push --force",
      "git clean -fd",
      "git checkout -- .",
      "git checkout HEAD src/cart.js",
      'psql -c "DROP TABLE orders"',
      "terraform destroy",
      "bash -c 'git stash drop'",
    ];
    const harmless = [
      "rm -rf node_modules dist",
      "rm notes.txt",
      'echo "rm -rf /"',
      "git clean -nfd",
      "git push origin fix-f",
      "git restore --staged a",
      "git checkout -b x",
      "git checkout src",
      'grep "drop table" a.sql',
    ];
    const warned: string[] = [];
    for (const command of [...destructive, ...harmless])
      if ((await guarded(repo, { command })).verdict === "warn") warned.push(command);
    expect(warned).toEqual(destructive);
  });

  test("answers for a lasting constraint, also when a command would break it", async () => {
    const repo = shop();
    await keep(repo, "Security reviews every change here", { kind: "constraint", paths: ["src/auth"] });
    await keep(repo, "Totals are in cents", { paths: ["src/cart.js"] });
    expect((await guarded(repo, { paths: ["src/auth/login.js"] })).verdict).toBe("warn");
    expect((await guarded(repo, { command: "echo x > src/auth/login.js" })).verdict).toBe("warn");
    expect((await guarded(repo, { paths: ["src/cart.js"] })).verdict).toBe("allow");
    await expect(guarded(repo, { paths: ["../other"] })).rejects.toThrow(/outside the repository/);
    await expect(guarded(repo, { command: "x".repeat(9_000) })).rejects.toThrow(/at most 8000/);
  });

  test("says whether it is safe to finish", async () => {
    const repo = shop();
    const session = new Session(repo)
      .asked("Fix the cart totals")
      .plans([{ text: "Cover refunds", status: "pending" }]);
    session.edits("src/cart.js").ran("npm test", 1, "not ok 1");
    expect((await guarded(repo)).reasons).toEqual([
      "validation failed: `npm test`",
      "steps left in the plan: Cover refunds",
    ]);
    session.plans([{ text: "Cover refunds", status: "done" }]).ran("npm test");
    expect(await guarded(repo)).toEqual({ verdict: "allow", reasons: [] });
  });
});
