import { execSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { standingSection } from "../src/compaction/record/index.ts";
import { history } from "./record-history.ts";

const standing = async (work) => (await work.record({ sections: [standingSection] })).text.split("\n").slice(1, -2);

function repository(script) {
  const root = mkdtempSync(join(tmpdir(), "standing-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const env = { PATH: process.env.PATH, HOME: root, EMAIL: "test@example.com", GIT_AUTHOR_NAME: "test" };
  const run = (commands) => execSync(commands, { cwd: root, env: { ...env, GIT_COMMITTER_NAME: "test" } });
  run(`git init -qb main && ${script}`);
  return { root, run };
}

test("in a repository, git says what has changed, by paths from the working directory", async () => {
  const { root, run } = repository(`mkdir app && touch app/gone.ts top.md && git add . &&
    GIT_COMMITTER_DATE=2020-01-01T00:00:00Z git commit -qm Old`);
  const work = history(join(root, "app"));
  work.tool("read", { path: "seen.ts" }, "text");
  work.tool("write", { path: "reverted.ts" }, "ok");
  work.tool("write", { path: "/etc/hosts" }, "ok");
  run(`touch 'app/né w.ts' && git add . && git commit -qm New && rm app/gone.ts && echo x > top.md`);
  expect(await standing(work)).toEqual([
    `Where things stood in ${root}/app when this record was made, from git: branch main.`,
    expect.stringMatching(/^Latest commits, newest first: \w+ New; \w+ Old$/),
    `Changed, not committed: ${root}/top.md`,
    "Deleted, not committed: gone.ts",
    "Changed by commits since the log began: né w.ts",
    "Written or edited outside the repository: /etc/hosts",
    "Read: seen.ts",
  ]);
  const deleted = { title: "Deleted", render: ({ files }) => files.find(({ state }) => state === "deleted").path };
  expect((await work.record({ sections: [deleted] })).text).toContain(">gone.ts<");
});

test("a repository with no commit yet has a branch and new files", async () => {
  const { root } = repository("touch a.ts");
  expect(await standing(history(root))).toEqual([expect.stringContaining("main"), "Changed, not committed: a.ts"]);
});

test("in a folder that git ignores or does not know, the calls give a partial list, and commands none", async () => {
  const { root } = repository("mkdir scratch && echo scratch > .gitignore");
  for (const cwd of [join(root, "scratch"), "/no/such/folder"]) {
    const work = history(cwd);
    work.tool("write", { path: `${cwd}/src/a.ts` }, "ok");
    work.tool("read", { path: "src/a.ts" }, "text");
    work.tool("edit", { path: "b.ts" }, "no match", true);
    work.tool("read", { path: "/skills/deploy/SKILL.md" }, "text");
    work.bash("rm c.ts && git commit -m x", "[main 1a2b3c4] x");
    expect(await standing(work)).toEqual([
      expect.stringContaining("Partial"),
      "Written or edited: src/a.ts",
      "Skills to read again before using them: /skills/deploy/SKILL.md",
    ]);
  }
});

test("the agent's files come before other changes, a stopped merge is named, and an untracked file is not deleted", async () => {
  const { root } = repository(`touch cfg.json && git add . && git commit -qm Base && git checkout -qb side &&
    git commit -q --allow-empty -m Side && git checkout -q main && git merge -q --no-ff --no-commit side 2>&1 &&
    git rm -q --cached cfg.json && for n in $(seq 900); do touch a$n.ts; done && touch z.ts`);
  const work = history(root);
  work.tool("write", { path: "z.ts" }, "ok");
  const text = (await work.record({ budgetTokens: 300, sections: [standingSection] })).text;
  expect(text).toMatch(/A merge is under way.*not committed: z\.ts; .* more/s);
  expect(text).not.toContain("Deleted");
});
