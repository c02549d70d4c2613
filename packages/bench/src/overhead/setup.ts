import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generateSession, type RpcPi, type Sandbox, type SessionBuilder } from "@pi-compact-kit/testkit";
import { elapsed } from "./figure.ts";

export const PATIENT = { timeoutMs: 180_000, keepBodies: false };
export const WITH_NOTE = { projectFiles: { "note.txt": "A short note.\n" } };
export const READ_NOTE = { toolCalls: [{ name: "read", arguments: { path: "note.txt" } }] };
export const WITH_GAUGE = { NODE_OPTIONS: `--import=${new URL("./gauge.js", import.meta.url)}` };

interface Gauge {
  /** From the start of the process until the terminal UI was ready. */
  titleMs: number;
  /** Each time that one of the texts in GAUGE_TEXTS was written to the terminal. */
  drawn: { text: string; at: number }[];
  /** When Pi could not have taken a key. Kept only with GAUGE_TEXTS. */
  pauses: { from: number; to: number }[];
  /** The main thread's CPU time so far, in milliseconds, at each request. */
  cpuAtRequests: number[];
  peakMb: number;
}

/** Of the sandbox's Pi that exited last. */
export function readGauge({ cwd }: Sandbox): Gauge {
  return JSON.parse(readFileSync(join(cwd, "gauge.json"), "utf8"));
}

/** A generated history that has been compacted many times, and then `context` tokens more. */
export function longSession(entries: number, { context = 40_000, tokensPerEntry = 250 } = {}): SessionBuilder {
  const history = generateSession({ entries, tokens: entries * tokensPerEntry, compactAt: 100_000 });
  return history.compaction().filler({ tokens: context });
}

/** Paths that the session's tool calls name, from all over it. */
export function recallQueries({ entries }: SessionBuilder, count: number): string[] {
  const blocks = entries.flatMap((entry) =>
    entry.type === "message" && entry.message.role === "assistant" ? entry.message.content : [],
  );
  const paths = blocks.flatMap((block) =>
    block.type === "toolCall" && block.arguments.path ? `${block.arguments.path}` : [],
  );
  return Array.from({ length: count }, (_, index) => paths[Math.floor((index * paths.length) / count)] ?? "test");
}

/** A command that fails is quick, and must not pass for a fast one. */
export async function timeCommand(pi: RpcPi, command: string): Promise<number> {
  const ms = await elapsed(() => pi.prompt(command));
  const failure = pi.errors[0]?.error ?? pi.notices.find(({ level }) => level === "error")?.message;
  if (failure) throw new Error(`${command} failed: ${failure}`);
  return ms;
}

export const count = (entries: number) => `${entries.toLocaleString("en-US")} entries`;
