import { buildSession } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { ALL, cards, recordOf, sandbox } from "../kit.ts";

const adding = (sections) =>
  `export default (pi) => pi.events.on("compact-kit:sections", (all) => all.push(${sections}));`;
const TICKETS = `{ title: "Tickets", render: ({ steps }) => steps.flatMap(({ text }) => text.match(/APP-\\d+/g) ?? []).join(" ") }`;

function work() {
  const session = buildSession().user("Fix APP-1").assistant("Looking.");
  const fork = session.lastId;
  session.user("Then the rest").tool("read", { path: "tickets.md" }, "APP-2 is open").assistant("Read.");
  return { session: session.filler({ tokens: 25_000 }), fork };
}

test("a one-file extension's section is in a compaction, a /tree summary and a handoff, when loaded first", async () => {
  const box = await sandbox({ extensions: [] });
  const { session, fork } = work();
  const pi = await box.rpc({ session, extensions: [box.writeExtension("tickets", adding(TICKETS)), ...ALL] });
  const tickets = (text) => /Tickets:\n<record_section>(.*)<\/record_section>/.exec(text)?.[1];

  expect(tickets((await pi.send({ type: "compact" })).summary)).toBe("APP-1 APP-2");
  const parent = await pi.sessionFile();
  await pi.prompt("/handoff --yes carry on");
  await pi.prompt("carry on");
  expect(tickets(box.model.turns[0].text)).toBe("APP-1 APP-2");
  await pi.send({ type: "switch_session", sessionPath: parent });
  await pi.navigate(fork, { summarize: true });
  expect(tickets((await pi.branch()).findLast(({ type }) => type === "branch_summary").summary)).toBe("APP-2");
});

test("a section that throws, hangs, meddles, is malformed or is too long costs only itself", async () => {
  const box = await sandbox({ extensions: ALL });
  const faulty = `{ title: "Throws", render() { throw new Error("no network"); } },
    { title: "Hangs", render: () => new Promise(() => {}) }, null, { title: "List", render: () => ["a"] },
    { title: "Meddles", render({ steps }) { steps.reverse().length = 1; } },
    { title: "Long", render: () => "word ".repeat(1e6) }, ${TICKETS}`;
  const pi = await box.rpc({ session: work().session, extensions: [box.writeExtension("faulty", adding(faulty))] });

  const record = recordOf((await pi.send({ type: "compact" })).summary);
  expect(record).toMatch(/User: Fix APP-1.*User: Then the rest.*Long:.*APP-1 APP-2/s);
  const [{ problems, parts }] = await cards(pi);
  expect(problems.toSorted().join("\n")).toMatch(/Hangs.*2 s.*List.*text.*Throws.*no network.*needs a title/s);
  expect(parts.find(({ title }) => title === "Long").tokens).toBeLessThanOrEqual(500);
});
