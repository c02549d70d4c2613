import { fauxAssistantMessage, fauxToolCall } from "@earendil-works/pi-ai";
import { SessionManager } from "@earendil-works/pi-coding-agent";
import { buildRecord, pinnedNotes } from "../src/compaction/record/index.ts";

/** A session to write step by step, and its record. Each step returns its entry's id. */
export function history(cwd = "/app") {
  const session = SessionManager.inMemory();
  const tool = (toolName, args, text = "", isError = false, more = {}) => {
    const call = fauxToolCall(toolName, args);
    session.appendMessage(fauxAssistantMessage([call], { stopReason: "toolUse" }));
    const content = [{ type: "text", text }];
    return session.appendMessage({ role: "toolResult", toolCallId: call.id, toolName, content, isError, ...more });
  };
  return {
    session,
    tool,
    user: (content) => session.appendMessage({ role: "user", content, timestamp: 0 }),
    reply: (text) => session.appendMessage(fauxAssistantMessage(text)),
    remark: (text) =>
      session.appendMessage(fauxAssistantMessage([{ type: "text", text }, fauxToolCall("bash", { command: "true" })])),
    bash: (command, text = "", isError = false) => tool("bash", { command }, text, isError),
    pin: (...notes) => session.appendCustomEntry(pinnedNotes.type, pinnedNotes.data({ notes })),
    record: (options = {}) =>
      buildRecord({ branch: session.getBranch(), budgetTokens: 6000, cwd, recall: true, ...options }),
  };
}

export const numbers = (count) => Array.from({ length: count }, (_, n) => n + 1);

export function busy({ bash, tool }, count) {
  for (const n of numbers(count)) {
    if (n % 2) bash(`node scripts/check-${n}.js --strict`, `checked module ${n}\n${"a line of output\n".repeat(50)}`);
    else tool("edit", { path: `src/m${n}.ts`, oldText: "a", newText: `export function handle${n}() {` }, "ok");
  }
}
