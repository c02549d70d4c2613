import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { createSandbox, type ModelRequest, type RpcPi, type Sandbox } from "@pi-compact-kit/testkit";

const CUSTOM_COMPACTION = fileURLToPath(new URL("../../../../examples/custom-compaction", import.meta.url));

/** The window is so large that only the benchmark starts a compaction. The record's budget is the same as at 200K. */
export function createBox(side: "pi" | "kit", settings = {}): Promise<Sandbox> {
  return createSandbox({
    models: [{ id: "main", contextWindow: 10_000_000 }],
    extensions: side === "kit" ? [CUSTOM_COMPACTION] : [],
    settings,
    timeoutMs: 120_000,
  });
}

/** Opens `entries` as one branch. The model only ever answers "ok", so no tool runs. */
export function openEntries(box: Sandbox, entries: readonly SessionEntry[]): Promise<RpcPi> {
  const header = { type: "session", version: 3, id: randomUUID(), timestamp: new Date(), cwd: box.cwd };
  const chained = entries.map((entry, index) => ({ ...entry, parentId: entries[index - 1]?.id ?? null }));
  const file = join(box.home, `${header.id}.jsonl`);
  writeFileSync(file, [header, ...chained].map((line) => `${JSON.stringify(line)}\n`).join(""));
  return box.rpc({ resume: file, args: ["--model", "loopback/main"] });
}

/** What the model is sent for the next prompt. */
export async function nextRequest(box: Sandbox, pi: RpcPi): Promise<ModelRequest> {
  await pi.prompt("Continue.");
  const request = box.model.turns.at(-1);
  if (!request) throw new Error(`Pi sent no request after the compaction. ${pi.stderr}`);
  return request;
}

/** Runs `/compact` on the real pi, with `summaries` as the model's replies or else the stand-in. */
export async function compact(side: "pi" | "kit", entries: readonly SessionEntry[], summaries: readonly string[]) {
  await using box = await createBox(side);
  box.model.onSummary(summaries);
  const pi = await openEntries(box, entries);
  await pi.send({ type: "compact" });
  const branch = await pi.branch();
  return { branch, request: await nextRequest(box, pi), summaryRequests: box.model.summaries.length };
}
