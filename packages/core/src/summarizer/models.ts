import type { Api, Model } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { modelName } from "../host/user-text.ts";

/** The configured models that can be used, then the session's. No other provider ever gets the conversation. */
export function chooseModels(ctx: ExtensionContext, names: readonly string[]) {
  const models = new Map<string, Model<Api>>();
  const skipped: string[] = [];
  const known = names.length > 0 ? ctx.modelRegistry.getAll() : [];
  for (const name of names) {
    const model = known.find((candidate) => modelName(candidate).toLowerCase() === name.toLowerCase());
    if (!model) skipped.push(`${name}: not a known provider/model-id (summarizer.models)`);
    else if (!ctx.modelRegistry.hasConfiguredAuth(model)) skipped.push(`${name}: no credentials (see /login)`);
    else models.set(modelName(model), model);
  }
  if (ctx.model) models.set(modelName(ctx.model), ctx.model);
  return { models: [...models.values()], skipped };
}
