import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, emitTool, fillerText, sessionControl } from "@pi-compact-kit/testkit";
import { expect, onTestFinished } from "vitest";

const folder = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const AUTO = folder("packages/auto-compact");
export const CUSTOM = folder("examples/custom-compaction");
export const ALL = [
  AUTO,
  CUSTOM,
  ...["handoff", "summarize", "message-renderer", "context"].map((name) => folder(`examples/${name}`)),
];

export const DRAFT_STATUS = "compact-kit:summary";

/** A sandbox that ends with the test. `config` is the global compact-kit.json. */
export async function sandbox({ extensions = [AUTO, CUSTOM], config, window, ...options } = {}) {
  const box = await createSandbox({
    models: [{ id: "main", contextWindow: window }],
    extensions: [...extensions, emitTool, sessionControl],
    agentFiles: config ? { "compact-kit.json": config } : {},
    ...options,
  });
  onTestFinished(() => box.dispose());
  return box;
}

/**
 * Starts Pi over RPC, by default with both compaction extensions, on a session with `tokens` of history.
 * `summaries` is scripted first, since a session that is opened above the threshold is drafted for at once.
 * `neighbours` are the bodies of other extensions' factories.
 */
export async function start({
  tokens,
  session = tokens && history(tokens),
  args,
  summaries,
  neighbours = [],
  ...options
} = {}) {
  const box = await sandbox(options);
  if (summaries) box.model.onSummary(summaries);
  const extensions = neighbours.map((body, index) =>
    box.writeExtension(`neighbour-${index}`, `export default (pi) => { ${body} };`),
  );
  const pi = await box.rpc({ session, args, extensions });
  return { box, model: box.model, pi };
}

export const OLDEST_PI = realpathSync(folder("tests/node_modules/pi-oldest-supported"));

export const history = (tokens) =>
  buildSession().user("Never touch the vendor folder.").assistant("Agreed.").filler({ tokens });

/** A stand-in narrative that is long enough to be accepted. */
export const narrative = (mark) => `Stand-in narrative ${mark}. ${"It describes no real work. ".repeat(8)}`.trim();

export const say = async (pi, command) => (await pi.prompt(command)).notices.map(({ message }) => message).join("\n");

export const cards = async (pi) =>
  (await pi.branch()).filter(({ customType }) => customType === "compact-kit:card").map(({ data }) => data);

export const nextCard = (pi, since = 0) =>
  pi.waitFor((event) => event.entry?.customType === "compact-kit:card", { since });

export const draftReady = (pi, since = 0) => pi.waitFor((event) => event.statusText === "[summary ready]", { since });

export const draftRequest = (model, index = 0) =>
  model.waitForRequest((request) => request.kind === "summary" && request.index === index);

/** Lets no turn run while a draft is in flight, as if the summarizer were much faster than the agent. */
export const paced = (pi, replies) =>
  replies.map((reply) => async () => {
    await written(pi);
    return reply;
  });

/** Waits until no narrative is being written. */
export async function written(pi) {
  await pi.send({ type: "get_state" });
  const writing = (text) => text?.startsWith("[drafting");
  const since = pi.events.length;
  if (writing(pi.statuses[DRAFT_STATUS]))
    await pi.waitFor((event) => event.statusKey === DRAFT_STATUS && !writing(event.statusText), { since });
}

export const lastAnswer = async (pi) => (await pi.send({ type: "get_last_assistant_text" })).text;

export const billed = (requests) => {
  const sum = (key) => requests.reduce((total, { usage }) => total + (usage?.[key] ?? 0), 0);
  return { input: sum("input"), output: sum("output"), cacheRead: sum("cacheRead"), cacheWrite: sum("cacheWrite") };
};

/** For a session that was built by `buildSession`: what it has cost since is what the server billed. */
export async function expectUsageOnce(pi, model) {
  const entries = await pi.entries();
  const costOf = (some) => some.reduce((sum, one) => sum + ((one.usage ?? one.message?.usage)?.cost.total ?? 0), 0);
  // The server bills nothing that it has not reported.
  const cost = costOf(entries.filter(({ note }) => note !== "estimated"));
  const { input, output, cacheRead, cacheWrite } = billed(model.requests);
  expect(cost).toBeCloseTo((input * 3 + output * 15 + cacheRead * 0.3 + cacheWrite * 3.75) / 1e6, 8);
  expect((await pi.stats()).cost).toBeCloseTo(costOf(entries), 8);
}

export function expectClean(pi, model) {
  expect(pi.errors).toEqual([]);
  expect(model.requests.map(({ refused }) => refused).filter(Boolean)).toEqual([]);
}

export const numbered = (count, line) => Array.from({ length: count }, (_, n) => line(n + 1)).join("\n");

/** Adds calls of 1K tokens each to a session's run. */
export function steps(session, count) {
  for (let n = 0; n < count; n++) session.tool("bash", { command: `make part${n}` }, fillerText(1000, `built ${n}`));
  return session;
}

export const recordOf = (text) => /<session_record>\n.*\n<\/session_record>/s.exec(text)[0];
export const inHand = (text) => /<work_in_hand>.*<\/work_in_hand>/s.exec(text)[0];

/** The first request after a session has been compacted in the middle of its last run. */
export async function afterCompacting(session, options) {
  const { pi, model } = await start({ session, extensions: [CUSTOM], ...options });
  await pi.send({ type: "compact" });
  await pi.prompt("Go on");
  return model.turns[0].text;
}
