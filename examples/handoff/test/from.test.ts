import { appendFileSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSession, createSandbox } from "@pi-compact-kit/testkit";
import { expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 60_000 });

const extensions = [fileURLToPath(new URL("..", import.meta.url))];
const about = (topic) => buildSession().user(`Work on ${topic}`).assistant("Done for today.");
const said = ({ notices }) => notices.map(({ message }) => message).join("\n");
const headerOf = (file) => JSON.parse(readFileSync(file, "utf8").split("\n")[0]);

test("it starts from the last session, which is only read, and leaves its secrets and hidden text behind", async () => {
  await using box = await createSandbox({ extensions });
  const secret = "Zq81vLm40xTe";
  utimesSync(box.addSession(about("OLDER")), 1000, 1000);
  const session = about("the parser").tool("read", { path: ".env" }, `DB_PASSWORD=${secret}`);
  session.assistant(`Logged in with ${secret}.`).bash("env", "EXCLUDED", { excluded: true }).user("HIDDEN");
  const file = box.addSession(session.contextEdit(session.lastId, null));
  // Pi would end this line if it opened the file.
  appendFileSync(file, '{"type":"mess');
  const before = readFileSync(file, "utf8");
  box.model.onSummary(`Stand-in briefing that repeats ${secret}.`);

  const pi = await box.rpc();
  expect(said(await pi.prompt("/handoff add tests"))).toContain("/handoff --from last");
  expect(said(await pi.prompt("/handoff --from LAST add tests"))).toMatch(/cannot be read.*No new session/s);
  await pi.prompt("/handoff --yes");
  await pi.prompt("add tests");

  expect(box.model.requests.map(({ kind }) => kind)).toEqual(["summary", "turn"]);
  for (const { text } of box.model.requests) expect(text).toContain("Work on the parser");
  const everything = JSON.stringify([box.model.requests.map(({ text }) => text), await pi.entries()]);
  expect(everything).not.toMatch(new RegExp(`${secret}|HIDDEN|EXCLUDED|OLDER`));
  expect(readFileSync(file, "utf8")).toBe(before);
  expect(headerOf(await pi.sessionFile()).parentSession).toBe(file);
  expect((await pi.entries()).filter(({ type }) => type === "usage")).toMatchObject([{ kind: "handoff" }]);
});

test("a session is named by either end of its id or by its file, and a mistake names its cause", async () => {
  await using box = await createSandbox({ extensions });
  const [file] = ["aaaa1111-0000-bbbb2222", "aaaa1111-0000-cccc3333"].map((id) => {
    const path = box.addSession(about(id));
    writeFileSync(path, readFileSync(path, "utf8").replace(headerOf(path).id, id));
    return path;
  });
  writeFileSync(join(box.home, "my copy.jsonl"), `\ufeff${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`);
  writeFileSync(join(box.cwd, "notes.jsonl"), '{"a":1}\n');

  const good = ["BBBB2222", "aaaa1111-0000-b", basename(file), file, '"~/my copy.jsonl"'];
  const bad = {
    "aaaa1111 go": /fits 2 sessions/,
    "add tests": /no session "add"/,
    "./gone.jsonl go": /no such file/,
    "notes.jsonl go": /not a Pi session/,
    "./ go": /not a file/,
    cccc3333: /Say what the new session is for/,
  };
  const commands = [...good.map((one) => `${one} go`), ...Object.keys(bad)].map((one) => `/handoff --from ${one}`);
  const { stdout, stderr } = await box.print(commands);
  expect(stdout.match(/User: Work on .*/g)).toEqual(good.map(() => "User: Work on aaaa1111-0000-bbbb2222"));
  for (const cause of Object.values(bad)) expect(stderr).toMatch(cause);
  expect(box.sessionFiles()).toHaveLength(2);
});

test("a session that used only local models reaches no remote one, not even the summarizer", async () => {
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  await using box = await createSandbox({
    extensions,
    models: [
      { id: "mine", cost },
      { id: "hosted", provider: "far" },
    ],
    agentFiles: { "compact-kit.json": { summarizer: { models: ["far/hosted"] } } },
  });
  box.addSession(about("the diary"));
  const pi = await box.rpc({ args: ["--model", "far/hosted"] });
  expect(said(await pi.prompt("/handoff --yes --from last go on"))).toMatch(/only local models.*far\/hosted/);
  await pi.send({ type: "set_model", provider: "loopback", modelId: "mine" });
  await pi.prompt("/handoff --yes --from last go on");
  expect(box.model.requests).toMatchObject([{ model: "mine", text: expect.stringContaining("the diary") }]);
});
