import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { contentText } from "@earendil-works/pi-ai";
import { buildSessionContext, convertToLlm, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { errorText } from "@pi-compact-kit/core/host";
import { createSandbox, type ModelRequest, type Sandbox, STAND_IN_SUMMARY } from "@pi-compact-kit/testkit";
import type { Ask } from "./exchange.ts";
import { cutIndex, type History } from "./history.ts";
import type { Side } from "./sides.ts";

export interface Compacted {
  /** What the next request carries before the kept tail. */
  summary: string;
  compactions: number;
  /** What Pi or the kit warned of on the way. */
  warnings: string[];
}

const NEXT_PROMPT = "Carry on with the work.";
const UNWRITTEN = "[this reply has not been written yet]";
const TIMEOUT_SECONDS = 1800;

/** Runs `/compact` on the real pi at each cut in turn. Gives undefined while a summary request has no reply. */
export async function compactAt(history: History, side: Side, cuts: number[], ask: Ask) {
  await using box = await createBox(side);
  const { cwd, moveIn, moveOut } = standInFolder(history, side);
  let waiting = false;
  let failure: unknown;
  box.model.onSummary(async ({ system, messages, text }) => {
    const message = moveOut(messages.map((one) => one.text).join("\n\n"));
    try {
      const reply = text.includes(UNWRITTEN) ? undefined : await ask({ role: "summarize", system, message }, moveIn);
      waiting ||= reply === undefined;
      // A stand-in lets the compaction go on to its other requests, such as Pi's second for a split turn.
      return reply ?? `${UNWRITTEN}\n${STAND_IN_SUMMARY}`;
    } catch (error) {
      failure ??= error;
      return { status: 400 };
    }
  });

  // The model only ever answers a prompt with "ok", so no tool runs.
  const pi = await box.rpc();
  const entries: SessionEntry[] = JSON.parse(JSON.stringify(history.entries), (_key, value) =>
    typeof value === "string" ? moveIn(value) : value,
  );
  let branch: SessionEntry[] = [];
  let fed = 0;
  for (const end of new Set(cuts.map((tokens) => cutIndex(history, tokens)))) {
    const sessionPath = writeSession(box, cwd, [...branch, ...entries.slice(fed, end)]);
    await pi.send({ type: "switch_session", sessionPath });
    await pi.send({ type: "compact" }).catch((error) => {
      // After one very large result, a cut can have nothing new before its tail.
      if (!errorText(error).includes("Nothing to compact")) failure ??= error;
    });
    if (failure) throw failure;
    if (waiting) return undefined;
    branch = await pi.branch();
    fed = end;
  }

  const compactions = branch.filter(({ type }) => type === "compaction").length;
  if (compactions === 0) throw new Error("Pi found nothing to compact");
  await pi.prompt(NEXT_PROMPT);
  const [request] = box.model.turns;
  if (!request || request.refused) throw new Error(`the next request failed: ${request?.refused ?? pi.stderr}`);
  const notices = pi.notices.filter(({ level }) => level !== "info").map(({ message }) => message);
  const warnings = [...new Set([...notices, ...pi.errors.map(({ error }) => error)])];
  return { summary: moveOut(beforeTail(request, branch)), compactions, warnings } satisfies Compacted;
}

/** With Pi's automatic compaction off, nothing drafts or compacts unasked, however full the window is. */
function createBox({ extensions, config }: Side): Promise<Sandbox> {
  const compaction = { ...config?.compaction, background: false };
  return createSandbox({
    models: [{ id: "main", contextWindow: 200_000 }],
    extensions,
    settings: { compaction: { enabled: false }, httpIdleTimeoutMs: 0 },
    agentFiles: { "compact-kit.json": { ...config, compaction, summarizer: { timeoutSeconds: TIMEOUT_SECONDS } } },
    timeoutMs: TIMEOUT_SECONDS * 1000,
  });
}

/**
 * The record shortens paths inside the session's folder, and Pi opens a session only in a folder that exists. So the
 * recording moves to an empty one, and what comes out is moved back. Its name is fixed, and padded to the same length,
 * so that text is clipped at the same places in every run.
 */
function standInFolder({ cwd: recorded = "" }: History, { extensions }: Side) {
  const cwd = join(tmpdir(), "pi-probes").padEnd(Math.min(recorded.length, 200), "-folder");
  mkdirSync(cwd, { recursive: true });
  const moves = extensions.length > 0 && /[\\/].+[\\/]./.test(recorded);
  const move = (from: string, to: string) => (text: string) => (moves ? text.split(from).join(to) : text);
  return { cwd, moveIn: move(recorded, cwd), moveOut: move(cwd, recorded) };
}

function writeSession(box: Sandbox, cwd: string, entries: readonly SessionEntry[]): string {
  const header = { type: "session", version: 3, id: randomUUID(), timestamp: new Date(), cwd };
  const chained = entries.map((entry, index) => ({ ...entry, parentId: entries[index - 1]?.id ?? null }));
  const file = join(box.home, `${header.id}.jsonl`);
  writeFileSync(file, [header, ...chained].map((line) => `${JSON.stringify(line)}\n`).join(""));
  return file;
}

/** An extension can add messages after the summary. The tail starts at a reply, or at its own first user message. */
function beforeTail({ messages }: ModelRequest, branch: SessionEntry[]): string {
  const [, firstKept] = convertToLlm(buildSessionContext(branch).messages).filter(({ role }) => role === "user");
  const squeeze = (text: string) => text.replace(/\s/g, "");
  const opening = squeeze(firstKept ? contentText(firstKept.content) : NEXT_PROMPT);
  const end = messages.findIndex(({ role, text }) => role !== "user" || squeeze(text) === opening);
  return messages
    .slice(0, end)
    .map(({ text }) => text)
    .join("\n\n");
}
