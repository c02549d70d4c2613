import type { ProviderHeaders } from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/** The headers of the session's latest request, if it went to `provider`. */
export type SessionHeaders = (provider: string) => ProviderHeaders | undefined;

/** Pi runs `before_provider_headers` hooks for its own requests only, so ours can only borrow what they added there. */
export function watchSessionHeaders(pi: ExtensionAPI): SessionHeaders {
  let sent: ProviderHeaders | undefined;
  let answered: { provider: string; headers: ProviderHeaders } | undefined;

  // Every hook changes this one object in place, so it will hold what later hooks add too.
  pi.on("before_provider_headers", ({ headers }) => {
    sent = headers;
  });
  // Only the reply says where a request went: it may have been routed, or the model switched meanwhile.
  pi.on("message_end", ({ message }) => {
    if (message.role !== "assistant") return;
    if (sent && message.stopReason !== "error") answered = { provider: message.provider, headers: sent };
    sent = undefined;
  });
  return (provider) => (answered?.provider === provider ? answered.headers : undefined);
}
