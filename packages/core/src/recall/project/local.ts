import type { ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { isLocalModel } from "../../host/models.ts";
import type { RecallOptions } from "../request.ts";

type Registry = Pick<ExtensionContext, "modelRegistry">;

/** Whether the reader of a recall must not get a session. */
export function isWithheld({ ctx, reader }: RecallOptions, entries: readonly SessionEntry[]): boolean {
  return reader === "model" && isWithheldFrom(ctx, entries, ctx.model);
}

export function isWithheldFrom(ctx: Registry, entries: readonly SessionEntry[], model: ExtensionContext["model"]) {
  return !(model && isLocalModel(model)) && usedOnlyLocalModels(ctx, entries);
}

export function usedOnlyLocalModels({ modelRegistry }: Registry, entries: readonly SessionEntry[]): boolean {
  const models = modelsUsed(entries);
  const isLocal = ({ provider, id, paid }: ModelUse) => {
    const model = modelRegistry.find(provider, id);
    if (model) return isLocalModel(model);
    // Local models come and go. One that Pi no longer knows is taken for local, unless its bill or provider says not.
    const others = modelRegistry.getAll().filter((other) => other.provider === provider);
    return !paid && (others.length === 0 || others.some(isLocalModel));
  };
  return models.length > 0 && models.every(isLocal);
}

interface ModelUse {
  provider: string;
  id: string;
  paid: boolean;
}

/** Replies count, and not a model that was only chosen: a session often opens on a remote default and leaves it. */
function modelsUsed(entries: readonly SessionEntry[]): ModelUse[] {
  const used = new Map<string, ModelUse>();
  for (const entry of entries) {
    if (entry.type !== "message" || entry.message.role !== "assistant") continue;
    const { provider, model: id, usage, stopReason } = entry.message;
    // Such a request may never have arrived.
    if (stopReason === "error" || stopReason === "aborted") continue;
    const key = `${provider}/${id}`;
    used.set(key, { provider, id, paid: used.get(key)?.paid || usage?.cost?.total > 0 });
  }
  const chosen = entries.findLast((entry) => entry.type === "model_change");
  return used.size === 0 && chosen
    ? [{ provider: chosen.provider, id: chosen.modelId, paid: false }]
    : [...used.values()];
}
