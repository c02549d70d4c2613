import { contentText } from "@earendil-works/pi-ai";
import {
  type ExtensionAPI,
  type InputEvent,
  parseSkillBlock,
  type SessionEntry,
} from "@earendil-works/pi-coding-agent";
import { claim, followBranch, projectContext } from "../host/index.ts";
import { answeredCall, inputOrigin, place, readMarks, withdrawal } from "./marks.ts";

/**
 * Notes what Pi does not store, so that the record can give each text its true author: which user messages were not
 * typed, which results are the user's answers, where a run starts, and which extension messages have been withdrawn.
 * Call it in the extension's factory. Several extensions may call it.
 */
export function trackInput(pi: ExtensionAPI): void {
  if (!claim(pi, "track-input")) return;
  trackOrigins(pi);
  trackAnswers(pi);
  trackRuns(pi);
  trackWithdrawals(pi);
}

function trackOrigins(pi: ExtensionAPI): void {
  let waiting: InputEvent[] = [];

  const callsTemplate = ({ text }: InputEvent) =>
    text.startsWith("/") &&
    pi.getCommands().some(({ name, source }) => source === "prompt" && `/${name}` === text.split(/\s/, 1)[0]);

  const argumentsOf = ({ text }: InputEvent) => text.split(/[\s"']+/).slice(1);

  pi.on("input", (input) => {
    waiting.push(input);
  });

  // Pi stores the message right after this event.
  pi.on("message_end", ({ message }) => {
    if (message.role !== "user") return;
    const text = contentText(message.content, "");
    const mark = (typed?: string) =>
      pi.appendEntry(inputOrigin.type, inputOrigin.data({ at: message.timestamp, typed }));
    const take = (input: InputEvent) => {
      waiting = waiting.filter((one) => one !== input);
    };
    const asSent =
      waiting.find((one) => one.text === text) ??
      // Pi adds a hint to the text when it has resized an image.
      waiting.find((one) => one.images?.length && text.startsWith(one.text));
    if (asSent) take(asSent);
    if (asSent?.source === "extension") mark();
    const templates = asSent || parseSkillBlock(text) ? [] : waiting.filter(callsTemplate);
    // A queued call may have been taken back, or changed by a later extension. So it is quoted only if it is the one
    // whose arguments are all in the message. Otherwise the message stands as it was sent, and not as the user's.
    const [call, other] = templates.filter((one) => argumentsOf(one).every((word) => text.includes(word)));
    if (call && !other) take(call);
    if (templates.length > 0) mark(call && !other && call.source !== "extension" ? call.text : undefined);
  });

  // What is left was handled by an extension, or taken back out of the queue.
  pi.on("agent_settled", () => {
    waiting = [];
  });
}

/** A dialog alone may be a permission prompt. With a question among the call's arguments, the result is the answer. */
function trackAnswers(pi: ExtensionAPI): void {
  const asking = new Set<string>();
  const answered = new Set<string>();
  pi.on("tool_execution_start", ({ toolCallId, args }) => {
    if (["question", "questions", "options", "choices"].some((key) => args?.[key])) asking.add(toolCallId);
  });
  pi.on("ui_prompt_start", ({ kind }) => {
    if (kind !== "confirm") for (const callId of asking) answered.add(callId);
  });
  pi.on("message_end", ({ message }) => {
    if (message.role !== "toolResult") return;
    const callId = message.toolCallId;
    asking.delete(callId);
    if (answered.delete(callId)) pi.appendEntry(answeredCall.type, answeredCall.data({ callId }));
  });
}

function trackRuns(pi: ExtensionAPI): void {
  pi.on("before_agent_start", (_event, { sessionManager }) => {
    for (let entry = sessionManager.getLeafEntry(); entry; entry = sessionManager.getEntry(entry.parentId ?? "")) {
      if (entry.type !== "message" || (entry.message.role !== "assistant" && entry.message.role !== "user")) continue;
      // Pi may take a reply that failed or was cut short out of the context, and then nothing shows the run's end.
      const ended = entry.message.role === "assistant" && ["stop", "aborted"].includes(entry.message.stopReason);
      return ended ? undefined : pi.appendEntry(place.type, place.data({ of: "run" }));
    }
  });
}

/** This hook runs after every `context` hook, whatever the order of the extensions. */
function trackWithdrawals(pi: ExtensionAPI): void {
  const added = followBranch();
  let inContext: Extract<SessionEntry, { type: "custom_message" }>[] = [];
  let withdrawn = new Set<string>();
  const isMessage = (entry: SessionEntry) => entry.type === "custom_message";

  pi.on("context_with_system", ({ messages }, ctx) => {
    const entries = added(ctx);
    if (entries?.every(({ type }) => type !== "compaction" && type !== "context_edit")) {
      inContext.push(...entries.filter(isMessage));
    } else {
      const branch = ctx.sessionManager.getBranch();
      const projected = projectContext(branch).filter((entry) => entry.messages.length > 0);
      inContext = projected.map(({ sourceEntry }) => sourceEntry).filter(isMessage);
      withdrawn = readMarks(branch).withdrawn;
    }
    if (inContext.length === 0) return;
    const sent = new Set(
      messages.flatMap((one) => (one.role === "custom" ? `${one.customType} ${one.timestamp}` : [])),
    );
    const change = { out: [] as string[], back: [] as string[] };
    // A hook may also have made it a part of a user message.
    const isMerged = (text: string) =>
      messages.some((one) => one.role === "user" && contentText(one.content).includes(text));
    for (const { id, customType, timestamp, content } of inContext) {
      const isSent = sent.has(`${customType} ${Date.parse(timestamp)}`) || isMerged(contentText(content));
      if (isSent && withdrawn.delete(id)) change.back.push(id);
      if (!isSent && !withdrawn.has(id) && withdrawn.add(id)) change.out.push(id);
    }
    if (change.out.length + change.back.length > 0) pi.appendEntry(withdrawal.type, withdrawal.data(change));
  });
}
