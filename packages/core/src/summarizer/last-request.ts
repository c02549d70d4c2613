import type { AssistantMessage, ProviderHeaders } from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/** The newest request of the session's own that was answered. */
export interface LastRequest {
  /** Only this says where the request went: it may have been routed, or the model switched meanwhile. */
  reply: AssistantMessage;
  answeredAt: number;
  headers?: ProviderHeaders;
  /** Gone once a summary request has taken its place in the server's cache. */
  body?: { payload: unknown; leafId: string | null };
}

/** Carries the provider that has been sent a request with a prefix of its own, by any extension's summarizer. */
export const EVICTED = "compact-kit:evicted";

/** Pi runs the hooks that shape a request for its own requests only, so ours can only borrow what they did there. */
export function watchLastRequest(pi: ExtensionAPI): () => LastRequest | undefined {
  let sent: Pick<LastRequest, "headers" | "body"> = {};
  let last: LastRequest | undefined;

  // Every hook changes this one object in place, so it will hold what later hooks add too.
  pi.on("before_provider_headers", ({ headers }) => {
    sent.headers = headers;
  });
  pi.on("before_provider_request", ({ payload }, { model, sessionManager }) => {
    // A model with a price is not local, so its body would only take up memory.
    if (!model?.cost.input) sent.body = { payload, leafId: sessionManager.getLeafId() };
  });
  pi.on("message_end", ({ message: reply }) => {
    if (reply.role !== "assistant") return;
    if (reply.stopReason !== "error" && reply.stopReason !== "aborted")
      last = { ...sent, reply, answeredAt: Date.now() };
    sent = {};
  });
  pi.events.on(EVICTED, (provider) => {
    if (last && last.reply.provider === provider) last.body = undefined;
  });
  return () => last;
}
