import type { Api, AssistantMessage, Model } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { modelName, notify } from "../../../host/index.ts";
import { statedWindow } from "../../context/overflow.ts";
import type { Snapshot } from "../../context/snapshot.ts";
import type { Scheduler } from "../scheduler.ts";

const SHORT_REPLY = 500;

/**
 * Pi has no call that compacts inside a run. But before each request it compares the context with the model's window, which
 * it reads afresh each time. So for a moment the session's model is given another window.
 */
export function createWindow(pi: ExtensionAPI) {
  /** Pi's own model object is shared by every session of the process. */
  let copy: Model<Api> | undefined;
  let real: number | undefined;

  async function ownCopy(ctx: ExtensionContext): Promise<Model<Api> | undefined> {
    // A virtual model is checked against the model that it routes to.
    if (!ctx.model || ctx.model.api === "pi-virtual") return undefined;
    if (ctx.model !== copy) {
      const thinking = pi.getThinkingLevel();
      copy = { ...ctx.model };
      await pi.setModel(copy);
      pi.setThinkingLevel(thinking);
    }
    return copy;
  }

  async function pretend(ctx: ExtensionContext, window: number): Promise<void> {
    const model = await ownCopy(ctx);
    if (!model) return;
    real ??= model.contextWindow;
    model.contextWindow = Math.round(window);
  }

  return {
    /** Makes Pi compact before its next request. Other extensions see the figure, so it is no lower than needed. */
    lower: (ctx: ExtensionContext, { piTokens, reserveTokens }: Snapshot) => pretend(ctx, piTokens + reserveTokens - 1),

    /**
     * Until a reply has reported the size, Pi counts a seventh more than `estimateTokens` does when it sets the next
     * reply's length. In a nearly full window that leaves one token. Where we only guess too, a short reply is allowed for.
     */
    async allowForEstimate(ctx: ExtensionContext, { tokens, source, scale, window, full }: Snapshot): Promise<void> {
      const piCounts = ((tokens / scale) * 8) / 7;
      const overcount = Math.min(piCounts - tokens, source === "scaled" ? Infinity : piCounts - full - SHORT_REPLY);
      if (source !== "reported" && piCounts > full && overcount > 0) await pretend(ctx, window + overcount);
    },

    /** Gives the session's model its true window for good, so that Pi's own limit and output cap follow it too. */
    async correct(ctx: ExtensionContext, window: number): Promise<void> {
      const model = await ownCopy(ctx);
      if (model) model.contextWindow = window;
    },

    restore(): void {
      if (copy && real !== undefined) copy.contextWindow = real;
      real = undefined;
    },
  };
}

/** A server is often started with a smaller window than its model declares, and says so only when it refuses a request. */
export function createTrueWindow(scheduler: Scheduler, window: ReturnType<typeof createWindow>) {
  /** Call it while no other window is being pretended. */
  async function apply(ctx: ExtensionContext): Promise<void> {
    const { model } = ctx;
    scheduler.readJournal(ctx);
    const learned = scheduler.state().window;
    if (!model || learned?.model !== modelName(model) || learned.declared !== declaredWindow(ctx)) return;
    if (model.contextWindow !== learned.tokens) await window.correct(ctx, learned.tokens);
  }

  return {
    apply,

    async learn(ctx: ExtensionContext, reply: AssistantMessage): Promise<void> {
      const tokens = statedWindow(reply);
      const declared = tokens && declaredWindow(ctx);
      if (!ctx.model || !tokens || !declared || tokens >= ctx.model.contextWindow) return;
      const model = modelName(ctx.model);
      scheduler.record(ctx, { event: "window", model, declared, tokens });
      await apply(ctx);
      const [stated, listed] = [tokens, declared].map((size) => size.toLocaleString("en-US"));
      const news = `The server takes ${stated} tokens, but ${model} declares ${listed}. This session now keeps to ${stated}.`;
      notify(ctx, `${news} Set the model's contextWindow in models.json to what the server takes.`, "warning");
    },
  };
}

function declaredWindow({ model, modelRegistry }: ExtensionContext): number | undefined {
  return model && model.api !== "pi-virtual" ? modelRegistry.find(model.provider, model.id)?.contextWindow : undefined;
}
