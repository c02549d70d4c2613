import { randomUUID } from "node:crypto";
import type { AssistantMessage, ToolCall, UserMessage } from "@earendil-works/pi-ai";
import type { CompactionEntry, SessionEntry, SessionMessageEntry } from "@earendil-works/pi-coding-agent";
import { STAND_IN_SUMMARY } from "../model/reply.ts";
import { DEFAULT_MODEL, type ModelSpec, withDefaults } from "../model/spec.ts";
import { fillerText } from "../tokens.ts";
import { branchTo } from "./branch.ts";
import { contentTokens, contextTokens, entryTokens } from "./context-size.ts";

type Draft<Entry> = Entry extends unknown ? Omit<Entry, "id" | "parentId" | "timestamp"> : never;

/** A tool call with its result. */
export interface ToolStep {
  name: string;
  args: ToolCall["arguments"];
  output: UserMessage["content"];
  isError?: boolean;
}

export interface AssistantOptions extends Partial<Pick<AssistantMessage, "stopReason" | "errorMessage">> {
  thinking?: string;
  /** The context size that this reply reports, in place of the counted one. */
  contextTokens?: number;
}

// In the past, because Pi compares the times of replies and compactions with those of new ones.
const START_TIME = Date.UTC(2025, 0, 6, 9);
const FILLER_EXCHANGE_TOKENS = 1000;
const NO_COST = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };

/**
 * Writes a version 3 session, one entry after another. Each reply reports the context up to and including itself,
 * without a system prompt and at no cost.
 */
export class SessionBuilder {
  /** Every entry, in file order. */
  readonly entries: SessionEntry[] = [];
  readonly #byId = new Map<string, SessionEntry>();
  #leafId: string | null = null;
  #tokens = 0;
  #time = START_TIME;

  /** The id of the entry that the next one will follow. After `tool`, that is the result. */
  get lastId(): string {
    if (!this.#leafId) throw new Error("The session has no entries yet.");
    return this.#leafId;
  }

  /** The entries from the root to `lastId`. */
  get branch(): SessionEntry[] {
    return branchTo(this.#leafId, this.#byId);
  }

  /** The size of the context, as Pi estimates it. */
  get tokens(): number {
    return this.#tokens;
  }

  user(content: UserMessage["content"]): this {
    return this.#message({ role: "user", content, timestamp: this.#time });
  }

  assistant(text: string, options: AssistantOptions = {}): this {
    return this.#reply(text, [], options);
  }

  /** A reply that calls one tool, then the result. `text` is what the reply says first. */
  tool(
    name: string,
    args: ToolStep["args"],
    output: ToolStep["output"],
    { isError, ...reply }: AssistantOptions & { isError?: boolean; text?: string } = {},
  ): this {
    return this.parallel([{ name, args, output, isError }], reply);
  }

  /** A reply that calls several tools, then each result. */
  parallel(steps: readonly ToolStep[], { text = "", ...reply }: AssistantOptions & { text?: string } = {}): this {
    const first = this.entries.length;
    const callId = (index: number) => `call_${first}_${index}`;
    const calls = steps.map(
      ({ name, args }, index): ToolCall => ({ type: "toolCall", id: callId(index), name, arguments: args }),
    );
    this.#reply(text, calls, { stopReason: "toolUse", ...reply });
    for (const [index, { name, output, isError = false }] of steps.entries()) {
      const content = typeof output === "string" ? [{ type: "text" as const, text: output }] : output;
      const toolCallId = callId(index);
      this.#message({ role: "toolResult", toolCallId, toolName: name, content, isError, timestamp: this.#time });
    }
    return this;
  }

  /** The user's `!command`, or `!!command` when `excluded`. */
  bash(command: string, output: string, { excluded = false, exitCode = 0 } = {}): this {
    const outcome = { exitCode, cancelled: false, truncated: false, excludeFromContext: excluded };
    return this.#message({ role: "bashExecution", command, output, ...outcome, timestamp: this.#time });
  }

  /** An extension's entry, which the model never sees. */
  custom(customType: string, data?: unknown): this {
    return this.append({ type: "custom", customType, data });
  }

  /** An extension's message, which the model does see. */
  customMessage(
    customType: string,
    content: UserMessage["content"],
    { display = true, details }: { display?: boolean; details?: unknown } = {},
  ): this {
    return this.append({ type: "custom_message", customType, content, display, details });
  }

  /** Replaces what the model sees of an entry; `null` hides it. */
  contextEdit(targetId: string, text: string | null): this {
    const replacement = text === null ? null : { content: [{ type: "text" as const, text }] };
    return this.append({ type: "context_edit", targetId: this.#known(targetId), replacement });
  }

  /** Without `firstKeptEntryId`, nothing before the compaction is kept. */
  compaction(fields: Partial<Omit<Draft<CompactionEntry>, "type">> = {}): this {
    const defaults = { summary: STAND_IN_SUMMARY, firstKeptEntryId: this.#nextId(), tokensBefore: this.#tokens };
    return this.append({ type: "compaction", ...defaults, ...fields });
  }

  /** Continues from an earlier entry. Pi opens a file at its last entry, so add at least one more. */
  branchFrom(entryId: string): this {
    this.#leafId = this.#known(entryId);
    this.#tokens = contextTokens(this.branch);
    return this;
  }

  /** After `branchFrom`: the summary of the branch that was left. */
  branchSummary(summary: string): this {
    return this.append({ type: "branch_summary", summary, fromId: this.entries.at(-1)?.id ?? this.lastId });
  }

  /** Grows the context by exactly `tokens`, in short prompts and long replies of up to 1,000 tokens a pair. */
  filler({ tokens }: { tokens: number }): this {
    for (const target = this.#tokens + tokens; this.#tokens < target; ) {
      const size = Math.min(FILLER_EXCHANGE_TOKENS, target - this.#tokens);
      const prompt = `Filler prompt ${this.entries.length}`;
      const promptTokens = contentTokens(prompt);
      if (size > promptTokens) this.user(prompt).assistant(fillerText(size - promptTokens));
      else this.assistant(fillerText(size));
    }
    return this;
  }

  /** Moves the clock, which otherwise advances a second per entry. */
  wait(milliseconds: number): this {
    this.#time += Math.round(milliseconds);
    return this;
  }

  /** Any other entry. */
  append(draft: Draft<SessionEntry>): this {
    const place = { id: this.#nextId(), parentId: this.#leafId, timestamp: new Date(this.#time).toISOString() };
    const entry: SessionEntry = { ...draft, ...place };
    this.entries.push(entry);
    this.#byId.set(entry.id, entry);
    this.#leafId = entry.id;
    const rewrites = entry.type === "compaction" || entry.type === "context_edit";
    this.#tokens = rewrites ? contextTokens(this.branch) : this.#tokens + entryTokens(entry);
    return this.wait(1000);
  }

  /** The session file's text. The builder's replies are credited to `model`, so that Pi resumes with it. */
  toJsonl({ cwd = process.cwd(), model = DEFAULT_MODEL }: { cwd?: string; model?: ModelSpec } = {}): string {
    const { provider, id, api } = withDefaults(model);
    const header = { type: "session", version: 3, id: randomUUID(), timestamp: new Date(START_TIME), cwd };
    const entries = this.entries.map((entry) => {
      if (entry.type !== "message" || entry.message.role !== "assistant") return entry;
      const own = entry.message.provider === DEFAULT_MODEL.provider && entry.message.model === DEFAULT_MODEL.id;
      return own ? { ...entry, message: { ...entry.message, provider, model: id, api } } : entry;
    });
    return [header, ...entries].map((line) => `${JSON.stringify(line)}\n`).join("");
  }

  #reply(text: string, calls: ToolCall[], { thinking, contextTokens, ...outcome }: AssistantOptions): this {
    const content: AssistantMessage["content"] = [];
    if (thinking) content.push({ type: "thinking", thinking, thinkingSignature: "reasoning_content" });
    if (text) content.push({ type: "text", text });
    content.push(...calls);
    const counted = contentTokens(content);
    const totalTokens = contextTokens ?? this.#tokens + counted;
    const output = Math.min(counted, totalTokens);
    const usage = { input: totalTokens - output, output, cacheRead: 0, cacheWrite: 0, totalTokens, cost: NO_COST };
    const origin = { api: "openai-completions", provider: DEFAULT_MODEL.provider, model: DEFAULT_MODEL.id };
    const timestamp = this.#time;
    return this.#message({ role: "assistant", content, ...origin, usage, stopReason: "stop", ...outcome, timestamp });
  }

  #message(message: SessionMessageEntry["message"]): this {
    return this.append({ type: "message", message });
  }

  #known(entryId: string): string {
    if (!this.#byId.has(entryId)) throw new Error(`The session has no entry "${entryId}".`);
    return entryId;
  }

  /** Multiplying by an odd number never repeats within 32 bits, and looks like Pi's random ids. */
  #nextId(): string {
    return (Math.imul(this.entries.length + 1, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0");
  }
}

/**
 * Starts an empty session.
 *
 * @example
 * const session = buildSession().user("Never touch main").assistant("Noted").filler({ tokens: 120_000 });
 * const pi = await box.rpc({ session });
 */
export function buildSession(): SessionBuilder {
  return new SessionBuilder();
}
