import type { AssistantMessage } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { modelName, notify } from "../../host/user-text.ts";
import { statedWindow } from "../context/stated-window.ts";
import type { Scheduler } from "./scheduler.ts";
import type { createWindow } from "./workarounds/window.ts";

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
      const declared = declaredWindow(ctx);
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
