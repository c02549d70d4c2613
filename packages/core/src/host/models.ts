/** What Pi's catalog does not say about a model. */
import { type Api, getPromptCacheTtlMs, type Model } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { modelName } from "./user-text.ts";

const PRIVATE_HOSTS = [
  // A name without a dot is found only by the machine's own network.
  /^[\w-]+\.?$/,
  /\.(localhost|local|localdomain|lan|home|internal|home\.arpa|fritz\.box|ts\.net)\.?$/,
  /^(0|10|127)(\.\d+){3}$/,
  /^(192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}$/,
  // Tailscale and other overlay networks.
  /^100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])(\.\d+){2}$/,
  /^\[(::1?\]|(f[cd]..|fe80):)/,
];

/** A free model on this machine or its network: a second request at the same time would slow the conversation down. */
export function isLocalModel(model: Model<Api>): boolean {
  const host = URL.parse(model.baseUrl)?.hostname ?? "";
  return !model.cost.input && !model.cost.output && PRIVATE_HOSTS.some((pattern) => pattern.test(host));
}

/**
 * Whether a hosted model is of a family, whoever serves it. Bedrock's profiles show that only in their name, and local
 * models are often named after the one that they were distilled from.
 */
export function isHosted(family: RegExp, model: Model<Api>): boolean {
  return family.test(`${model.id} ${model.name}`) && !isLocalModel(model);
}

export const CLAUDE = /claude|\b(opus|sonnet|haiku)\b/i;

/** In seconds. Only a few of the providers that serve Claude declare them. */
const CLAUDE_LIFETIMES = { short: 300, long: 3600 };
/** Few models declare a lifetime, and some caches last for hours. */
const UNDECLARED_LIFETIME_MS = 60 * 60_000;

/** How long after a request its prefix is still cached. */
export function cacheLifetimeMs(model: Model<Api>): number {
  const promptCache = model.promptCache ?? (isHosted(CLAUDE, model) ? CLAUDE_LIFETIMES : undefined);
  return getPromptCacheTtlMs({ ...model, promptCache }, {}) ?? UNDECLARED_LIFETIME_MS;
}

/** Pi takes this off the room that is left before it sets a reply's length. */
export const PI_MARGIN = 4096;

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
