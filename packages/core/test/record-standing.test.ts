import { expect, test } from "vitest";
import { standingSection } from "../src/compaction/record/index.ts";
import { history } from "./record-history.ts";

async function standingAfter(steps, cwd) {
  const work = history(cwd);
  steps(work);
  return (await work.record({ sections: [standingSection] })).text.split("\n").slice(2, -2);
}

test.for([
  ["cd src && head -n 20 a.go 'my file.txt'", ["Read: src/my file.txt; src/a.go"]],
  ["sed -i '' 's/a.b/c.d/' a.go && sed -n 1,9p b.go 2>/dev/null", ["Changed: a.go", "Read: b.go"]],
  ["cat > a.sh <<'EOF'\ncat not-run.txt > x.txt\nEOF\nrm old.py", ["Changed: a.sh", "Deleted: old.py"]],
  ["(cd sub; make 2>&1 | tee out.txt); cat a.c", ["Changed: sub/out.txt", "Read: a.c"]],
  ["cat a.ts; git mv a.ts lib/", ["Changed: lib/a.ts"]],
  ["touch ui/a.ts old/b.ts; mv ui views; rm -rf old", ["Changed: views/a.ts", "Deleted: old/b.ts"]],
  ["rg -n parseInt -g '!pnpm-lock.yaml' > /tmp/found.txt", []],
  ['cat $FILE *.ts; echo "a > b.txt" # cat c.txt', []],
])("has the plain files of `%s`", async ([command, lines]) => {
  expect(await standingAfter(({ bash }) => bash(command))).toEqual(lines);
});

test("understands other tools' arguments, and counts only changes that were made", async () => {
  const lines = await standingAfter(({ tool, bash }) => {
    tool("Read", { file_path: "/app/@types/global.d.ts" });
    tool("read", { path: "@types/global.d.ts" });
    tool("str_replace_editor", { command: "view", path: "b.rs" });
    tool("apply_patch", { input: "*** Begin Patch\n*** Update File: c.rs\n+pub fn parse() {\n" });
    tool("shell", { command: ["bash", "-lc", "cat d.rs"] });
    tool("edit", { path: "a.rs" }, "No match", true);
    tool("read", { path: 7, paths: [null] });
    bash("sed -i s/a/b/ f.rs && cargo test", "failed", true);
    bash("cargo test");
  });
  expect(lines).toEqual(["Changed: f.rs; c.rs (parse)", "Read: d.rs; b.rs; @types/global.d.ts"]);
});

test("reads PowerShell's paths and cmdlets", async () => {
  const lines = await standingAfter(({ tool }) => {
    tool("powershell", { command: "Get-Content .\\src\\app.ts; Set-Content -Path src\\b.ts -Value x.y" });
    tool("read", { path: "C:\\work\\src\\app.ts" });
    tool("write", { path: ".\\src\\b.ts", content: "" });
  }, "C:\\work");
  expect(lines).toEqual(["Changed: src/b.ts", "Read: src/app.ts"]);
});

test("has a script's large write, and the log has its failure", async () => {
  const { tool, record } = history();
  const code = 'await tools.write({ path: "big.ts", content }); await tools.bash({ command: "make" }).catch(() => {})';
  const calls = [
    { name: "write", argumentsBytes: 9000, status: "ok" },
    { name: "bash", arguments: { command: "make" }, status: "error", error: "make: no rule for all" },
  ];
  tool("codemode", { code }, "Script completed", false, { nestedCalls: { calls, complete: false } });
  expect((await record()).text).toMatch(/\$ make => FAILED make: no rule for all\n.*Changed: big\.ts\n/s);
});

test("has the names that the agent defined and still exist, the skills, the branch and the commits", async () => {
  const lines = await standingAfter(({ user, tool, bash }) => {
    user('<skill name="review" location="/app/skills/review/SKILL.md">\nBody\n</skill>\n\nthe parser');
    tool("write", { path: "a.py", content: "class Store:\n  def load(self):\n    return parseInt('3fa9c2e')" });
    tool("edit", { path: "a.py", oldText: "def load(self):", newText: "def load_rows(self):" });
    bash("git commit -m Stor", "[fix/store 1111111] Stor");
    bash("git commit --amend -m Store", "[fix/store 2222222] Store");
  });
  expect(lines).toEqual([
    "Skills to read again before using them: skills/review/SKILL.md",
    "Changed: a.py (Store, load_rows)",
    "Branch when last shown: fix/store",
    "Commits, newest first: 2222222 Store",
  ]);
});
