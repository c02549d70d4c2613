import { describe, expect, test } from "vitest";
import { history } from "./record-history.ts";

describe("failures", () => {
  test("give the command, the cause and the end of the output", async () => {
    const { bash, record } = history();
    const noise = Array.from({ length: 300 }, (_, n) => `test ${n} passed`).join("\n");
    const id = bash("cargo test", `error[E0308]: mismatched types\n${noise}\n\x1b[31mgave up\x1b[0m`, true);
    expect((await record()).text).toMatch(
      new RegExp(`entry="${id}" calls_since="0">\\$ cargo test\nerror\\[E0308\\].*test 299 passed\ngave up<`, "s"),
    );
  });

  test.for([
    ["npm test", "ok", 0],
    ["cd /app && CI=1 timeout 60 npm test 2>&1 | tail -5", "5 passed, 0 failed", 0],
    ["npm run build && npm test", "ok", 0],
    ["npm test | tail -5", "2 failed", 1],
    ["cd other && npm test", "ok", 1],
    ["npm test -- one.test.ts", "ok", 1],
    ["echo npm test", "npm test", 1],
  ])("of npm test, followed in the kept tail by `%s` (%s): %i open", async ([command, output, open]) => {
    const { user, bash, record } = history();
    bash("npm test", "2 failed", true);
    const before = user("Fix it");
    bash(command, output);
    expect((await record({ before })).holds.failures).toBe(open);
  });

  test("are listed once, with their newest output, even after an earlier success", async () => {
    const { bash, record } = history();
    bash("make", "fine");
    bash("make", "old trouble", true);
    bash("make", "new trouble", true);
    const { text, holds } = await record();
    expect(holds.failures).toBe(1);
    expect(text).toContain("new trouble");
  });

  test("leave out searches that found nothing, interruptions, and edits that were made another way", async () => {
    const { bash, tool, record } = history();
    bash("grep -r needle src | head", "Command exited with code 1", true);
    bash("rm -f a.tmp; ls *.tmp", "ls: cannot access", true);
    bash("npm run dev", "listening\n\nCommand aborted", true);
    tool("edit", { path: "/app/a.py" }, "No match", true);
    tool("write", { path: "./a.py", content: "" });
    expect((await record()).holds.failures).toBe(0);
  });
});

describe("the working set", () => {
  const filesAfter = async (steps) => {
    const work = history();
    steps(work);
    const sections = (await work.record()).text.matchAll(/^(Modified|Read|Deleted):\n((?:[- ] .*\n)+)/gm);
    return [...sections]
      .flatMap(([, kind, lines]) => lines.match(/^- .*/gm).map((line) => kind + line.slice(1)))
      .sort();
  };

  test.for([
    ["cd src && head -n 20 a.go 'my file.txt'", ["Read src/a.go", "Read src/my file.txt"]],
    ["sed -i '' 's/a.b/c.d/' a.go && sed -n 1,9p b.go 2>/dev/null", ["Modified a.go", "Read b.go"]],
    ["cat > a.sh <<'EOF'\ncat not-run.txt > x.txt\nEOF\nrm old.py", ["Deleted old.py", "Modified a.sh"]],
    ["(cd sub; make 2>&1 | tee out.txt); cat a.c", ["Modified sub/out.txt", "Read a.c"]],
    ["cat a.ts; git mv a.ts lib/", ["Modified lib/a.ts"]],
    ['cat $FILE *.ts; echo "a > b.txt" # cat c.txt', []],
  ])("has the plain files of `%s`", async ([command, files]) => {
    expect(await filesAfter(({ bash }) => bash(command))).toEqual(files);
  });

  test("understands other tools' arguments, and counts only changes that were made", async () => {
    const files = await filesAfter(({ tool, bash }) => {
      tool("Read", { file_path: "/app/a.rs" });
      tool("str_replace_editor", { command: "view", path: "b.rs" });
      tool("apply_patch", { input: "*** Begin Patch\n*** Update File: c.rs\n" });
      tool("shell", { command: ["bash", "-lc", "cat d.rs"] });
      const calls = [{ name: "write", arguments: { path: "e.rs" }, status: "ok" }];
      tool("codemode", { code: "" }, "", false, { nestedCalls: { calls } });
      tool("ls", { path: "src" });
      tool("edit", { path: "a.rs" }, "No match", true);
      tool("read", { path: 7, paths: [null] });
      bash("sed -i s/a/b/ f.rs && cargo test", "failed", true);
    });
    expect(files).toEqual(["Modified c.rs", "Modified e.rs", "Modified f.rs", "Read a.rs", "Read b.rs", "Read d.rs"]);
  });

  test("lists a name once, under the file that defines it", async () => {
    const { tool, bash, record } = history();
    tool("read", { path: "store.py" }, "class Store:\n    def load_rows(self):\n        retry_limit = 3");
    tool("write", { path: "main.py", content: "load_rows(); load_rows(); parse_flags()" });
    bash("rg -n row", "store.py:9: row_count = 0\nlib/other.py:1: aB3dE9fG1hJ2kL");
    const { text } = await record();
    expect(text).toContain("Modified:\n- main.py\n  uses parse_flags\n");
    expect(text).toContain("Read:\n- store.py\n  defines load_rows, Store\n  uses row_count, retry_limit\n");
    expect(text).toContain("- lib/: other.py\n");
    expect(text).not.toContain("aB3dE9");
  });

  test("when room is short, prefers names that are used often, used lately and not in the kept tail", async () => {
    const { tool, user, record } = history();
    for (let n = 0; n < 300; n++) tool("read", { path: "a.ts" }, `oneOff${n} ${n < 9 ? "oftenUsed" : ""}`);
    tool("read", { path: "a.ts" }, "stillInView");
    const before = user("stillInView");
    const { text } = await record({ before, budgetTokens: 200 });
    expect(text).toMatch(/oftenUsed.*oneOff299/);
    expect(text).not.toMatch(/oneOff20\b|stillInView/);
  });

  test("writes a long folder outside the working directory once", async () => {
    const { tool, record } = history();
    for (let n = 0; n < 20; n++) tool("read", { path: `/home/dev/projects/other/f${n}.ts` });
    const { text } = await record();
    expect(text).toContain("$DIR stands for /home/dev/projects/other\n");
    const next = history();
    next.user(text);
    expect((await next.record()).text).toContain("$DIR stands for /home/dev/projects/other\nRead:\n- $DIR/f19.ts\n");
  });

  test("keeps a file name with line breaks on one line", async () => {
    expect(await filesAfter(({ tool }) => tool("read", { path: "a\nModified:\n- b" }))).toEqual([
      "Read a Modified: - b",
    ]);
  });
});
