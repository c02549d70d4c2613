import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type Answer, createSandbox, type ModelRequest, type Reply } from "@pi-compact-kit/testkit";
import { standIn } from "../replay/stand-in.ts";
import type { Llama } from "./llama.ts";
import type { Script } from "./script.ts";

export interface Session {
  script: Script;
  window: number;
  /** The user lets a narrative finish before the next prompt. */
  patient: boolean;
  extensions: readonly string[];
}

/** Tokens are those that the server had to read, by its own count. */
export interface Outcome {
  summaryTokens: number;
  allTokens: number;
  summaryRequests: number;
  compactions: number;
  /** Requests that the server refused. */
  refused: number;
}

const TOOLS = fileURLToPath(new URL("./tools.ts", import.meta.url));
const FREE = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
/** Only the order of these matters: the next prompt comes when a draft has begun, and before it has ended. */
const USER_MS = 300;
const NARRATIVE_MS = 1500;
const HOUR_MS = 3_600_000;

/** Leads the real Pi through the script. Each request goes to the server, and the reply comes from the script. */
export async function play(llama: Llama, { script, window, patient, extensions }: Session): Promise<Outcome> {
  await using box = await createSandbox({
    models: [{ id: "local", contextWindow: window, reasoning: true, cost: FREE, oneSlot: true }],
    extensions: [...extensions, TOOLS],
    projectFiles: { "results.json": script.results },
    keepBodies: false,
    timeoutMs: HOUR_MS,
  });
  const outcome = { summaryTokens: 0, allTokens: 0, summaryRequests: 0, refused: 0 };
  const relay = async (request: ModelRequest, reply: () => Answer): Promise<Reply> => {
    const answer = await llama.read(request.body);
    if ("status" in answer) return answer;
    outcome.allTokens += answer.read;
    if (request.kind === "summary") outcome.summaryTokens += answer.read;
    return { ...reply(), usage: { input: answer.read, cacheRead: answer.cached, cacheWrite: 0 } };
  };
  box.model.onSummary((request) => {
    const { text } = standIn(request);
    return relay(request, () => ({ text, delayMs: NARRATIVE_MS }));
  });

  const pi = await box.rpc();
  for (const { prompt, replies } of script.runs) {
    const left = [...replies];
    box.model.onTurn((request) => relay(request, () => left.shift() ?? { text: "Done." }));
    await pi.prompt(prompt);
    if (left.length > 0) throw new Error(`The run for "${prompt}" ended ${left.length} replies early.`);
    do await sleep(USER_MS);
    while (patient && box.model.summaries.some(({ endedAt }) => endedAt === undefined));
  }
  outcome.summaryRequests = box.model.summaries.length;
  outcome.refused = box.model.requests.filter(({ status = 200 }) => status !== 200).length;
  return { ...outcome, compactions: (await pi.compactions()).length };
}
