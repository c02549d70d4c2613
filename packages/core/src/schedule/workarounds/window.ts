import type { Api, Model } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Snapshot } from "../../context/snapshot.ts";

/**
 * Pi has no call that compacts inside a run. But between turns it compares the context with the model's window, which
 * it reads afresh each time. So for a moment the session's model is given another window.
 */
export function createWindow(pi: ExtensionAPI) {
  /** Pi's own model object is shared by every session of the process. */
  let copy: Model<Api> | undefined;
  let real: number | undefined;

  async function pretend(ctx: ExtensionContext, window: number): Promise<void> {
    // A virtual model is checked against the model that it routes to.
    if (!ctx.model || ctx.model.api === "pi-virtual") return;
    if (ctx.model !== copy) {
      const thinking = pi.getThinkingLevel();
      copy = { ...ctx.model };
      await pi.setModel(copy);
      pi.setThinkingLevel(thinking);
    }
    real ??= copy.contextWindow;
    copy.contextWindow = Math.round(window);
  }

  return {
    /** Makes Pi compact before its next request. Other extensions see the figure, so it is not much lower than needed. */
    lower(ctx: ExtensionContext, { tokens, source, scale, reserveTokens }: Snapshot): Promise<void> {
      return pretend(ctx, reserveTokens + (source === "reported" ? tokens * 0.98 : (tokens / scale) * 0.7));
    },

    /**
     * Until a reply has reported the size, Pi counts a seventh more than `estimateTokens` does when it sets the next
     * reply's length. In a nearly full window that leaves one token, although we know the size better.
     */
    async allowForEstimate(ctx: ExtensionContext, { tokens, source, scale, window, full }: Snapshot): Promise<void> {
      const piCounts = ((tokens / scale) * 8) / 7;
      if (source === "scaled" && piCounts > Math.max(full, tokens)) await pretend(ctx, window + piCounts - tokens);
    },

    restore(): void {
      if (copy && real !== undefined) copy.contextWindow = real;
      real = undefined;
    },
  };
}
